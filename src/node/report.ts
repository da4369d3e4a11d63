// Writes the reports on builds and language models. Plot and linkedom are slow to load, so they wait until one is asked for.
import type { Evaluation } from "../lm/evaluate.ts";
import type { TextModel } from "../lm/text-model.ts";
import type { Findings, ModelComparison, UnitStudy } from "../pack/findings.ts";
import { writeAtomically } from "./output.ts";

const blankDocument = async () => (await import("linkedom")).parseHTML("<!doctype html><html></html>").document;

/** Writes a build's report to `path` as one self-contained HTML file. */
export async function writeReport(path: string, findings: Findings, studies: UnitStudy[]): Promise<void> {
  const { renderReport } = await import("../pack/report/report.ts");
  await writeAtomically(path, renderReport(findings, studies, await blankDocument()));
}

/** Writes what `compareModels` found. */
export async function writeComparisonReport(path: string, comparison: ModelComparison): Promise<void> {
  const { renderModelComparison } = await import("../pack/report/architectures.ts");
  await writeAtomically(path, renderModelComparison(comparison, await blankDocument()));
}

/** Writes a model's components and loss curves, with its figures if it has been measured. */
export async function writeModelReport(path: string, model: TextModel, evaluation?: Evaluation): Promise<void> {
  const { renderModelReport } = await import("../pack/report/model.ts");
  await writeAtomically(path, renderModelReport(model, await blankDocument(), evaluation));
}
