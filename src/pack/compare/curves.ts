import * as v from "valibot";
import { CurvePoint } from "../../lm/neural/model.ts";
import type { TextModel } from "../../lm/text-model.ts";
import type { LossCurve } from "../findings.ts";

const Curve = v.pipe(v.array(CurvePoint), v.minLength(1));

/** The curve of each component that recorded one as it was trained. */
export function lossCurves({ components }: TextModel): LossCurve[] {
  return components.flatMap(({ unit, unitModel }) => {
    const { curve } = unitModel.store().settings;
    return v.is(Curve, curve) ? [{ unit, points: curve }] : [];
  });
}
