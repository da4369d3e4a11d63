// The table of model kinds: the one place that knows them all.
import { EditModel } from "../channel/edit-model.ts";
import { IzwiError } from "../core/errors.ts";
import { type Loader, type Model, partOf, type Stored } from "../core/model.ts";
import { ClassModel } from "../lm/classes/model.ts";
import { FactoredModel } from "../lm/factored/model.ts";
import { NeuralModel } from "../lm/neural/model.ts";
import { NgramModel } from "../lm/ngram/model.ts";
import { TextModel } from "../lm/text-model.ts";
import { WordModel } from "../lm/words/model.ts";
import { type AnySegmenter, isSegmenterKind, loadAnySegmenter } from "../segment/methods.ts";
import { requireSurface, type Segmenter } from "../segment/segmenter.ts";
import { TranslationModel } from "../translate/model.ts";
import { Pack } from "./pack.ts";

const KINDS = new Map<string, (stored: Stored, load: Loader) => Model>([
  ["ngram", NgramModel.load],
  ["class", ClassModel.load],
  ["factored", FactoredModel.load],
  ["neural", NeuralModel.load],
  ["text-model", TextModel.load],
  ["pack", Pack.load],
  ["words", WordModel.load],
  ["channel", EditModel.load],
  ["translation", TranslationModel.load],
]);

/** Revives a stored model of any kind. */
export function loadModel(stored: Stored): Model {
  const load = isSegmenterKind(stored.kind) ? loadAnySegmenter : KINDS.get(stored.kind);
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

export function loadPack(stored: Stored): Pack {
  if (stored.kind === "pack") return Pack.load(stored, loadModel);
  throw new IzwiError(`this is a model of kind "${stored.kind}", not a pack; make one with "izwi build"`);
}

export function loadTranslationModel(stored: Stored): TranslationModel {
  if (stored.kind === "translation") return TranslationModel.load(stored, loadModel);
  throw new IzwiError(
    `this is a model of kind "${stored.kind}", not a translation model; make one with "izwi mt train"`,
  );
}

/** A segmenter, or the first in a text model or a pack. `build` puts the weightiest component first. */
export function loadAnySegmenterIn(stored: Stored): AnySegmenter {
  const components = Object.values(textModelIn(stored).parts ?? {});
  return loadAnySegmenter(components.find(({ parts }) => parts?.segmenter)?.parts?.segmenter ?? stored);
}

/** The same, but a canonical model is refused. */
export const loadSegmenterIn = (stored: Stored): Segmenter => requireSurface(loadAnySegmenterIn(stored));
