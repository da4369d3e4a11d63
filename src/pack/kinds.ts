// The table of model kinds: the one place that knows them all.
import { IzwiError } from "../core/errors.ts";
import { type Loader, type Model, partOf, type Stored } from "../core/model.ts";
import { NgramModel } from "../lm/ngram/model.ts";
import { TextModel } from "../lm/text-model.ts";
import { isSegmenterKind, loadSegmenter } from "../segment/methods.ts";
import type { Segmenter } from "../segment/segmenter.ts";
import { Pack } from "./pack.ts";

const KINDS = new Map<string, (stored: Stored, load: Loader) => Model>([
  ["ngram", NgramModel.load],
  ["text-model", TextModel.load],
  ["pack", Pack.load],
]);

/** Revives a stored model of any kind. */
export function loadModel(stored: Stored): Model {
  const load = isSegmenterKind(stored.kind) ? loadSegmenter : KINDS.get(stored.kind);
  if (!load) throw new IzwiError(`this izwi does not know models of kind "${stored.kind}"; upgrade izwi`);
  return load(stored, loadModel);
}

const textModelIn = (stored: Stored) => (stored.kind === "pack" ? partOf(stored, "text") : stored);

/** A text model, or the one in a pack. */
export function loadTextModel(stored: Stored): TextModel {
  const model = textModelIn(stored);
  if (model.kind === "text-model") return TextModel.load(model, loadModel);
  throw new IzwiError(
    `this is a model of kind "${stored.kind}", not a language model; make one with "izwi build" or "izwi lm train"`,
  );
}

/** A segmenter, or the first in a text model or a pack. `build` puts the weightiest component first. */
export function loadSegmenterIn(stored: Stored): Segmenter {
  const components = Object.values(textModelIn(stored).parts ?? {});
  return loadSegmenter(components.find(({ parts }) => parts?.segmenter)?.parts?.segmenter ?? stored);
}
