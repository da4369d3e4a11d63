import { IzwiError, requireInteger } from "../core/errors.ts";
import type { Model } from "../core/model.ts";
import { MorfessorSegmenter } from "./morfessor/model.ts";
import { type ListedSignature, SignatureSegmenter } from "./signatures/model.ts";
import { SlotSegmenter, type SlotSummary } from "./slots/model.ts";

export type Listing =
  | { kind: "morfessor"; morphs: { morph: string; count: number }[] }
  | { kind: "signatures"; signatures: ListedSignature[] }
  | { kind: "slots"; slots: SlotSummary[] };

const EVERYTHING = 1e9;

/** What a segmenter has learned of a language: its `top` morphs, signatures, or morphs of each slot. */
export function listSegmenter(model: Model, top = EVERYTHING): Listing {
  requireInteger("the number to list", top, 1, EVERYTHING);
  if (model instanceof MorfessorSegmenter) return { kind: model.kind, morphs: model.morphs().slice(0, top) };
  if (model instanceof SignatureSegmenter) return { kind: model.kind, signatures: model.signatures().slice(0, top) };
  if (model instanceof SlotSegmenter) return { kind: model.kind, slots: model.template(top) };
  throw new IzwiError(
    `only morfessor, signatures and slots models list their morphs, and this is a ${model.kind} model; "izwi info" describes any model`,
  );
}
