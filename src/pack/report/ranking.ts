import type { Choice, Findings, Trial } from "../findings.ts";

/** Each unit's best trial, from the best unit to the worst. */
export function rankUnits({ trials }: Findings): Trial[] {
  const ranked = trials.toSorted((a, b) => a.bitsPerCharacter - b.bitsPerCharacter);
  return ranked.filter((trial) => trial === ranked.find(({ unit }) => unit === trial.unit));
}

/** Whether the chosen model is this trial, or a mixture that holds it. */
export const isChosen = ({ components }: Choice, trial: Trial): boolean =>
  components.some(({ unit, order }) => unit === trial.unit && order === trial.order);

export const isMixture = ({ components }: Choice): boolean => components.length > 1;
