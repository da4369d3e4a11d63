import type { Text } from "../../text/lines.ts";
import type { BudgetOptions } from "../budget.ts";

/** By default each of the numbers suits the size of the text and the budget. */
export interface NeuralOptions extends BudgetOptions {
  /** The cells in each layer. */
  hidden?: number;
  embedding?: number;
  layers?: number;
  dropout?: number;
  learningRate?: number;
  /** Add to each unit's embedding those of its factors, as a factored model has them. */
  factored?: boolean;
  /** Texts in related languages, which a network learns from before it is fine-tuned on the main text. */
  related?: readonly Text[];
}
