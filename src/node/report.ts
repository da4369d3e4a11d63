import type { Findings, UnitStudy } from "../pack/findings.ts";
import { writeAtomically } from "./output.ts";

/** Writes a build's report to `path` as one self-contained HTML file. */
export async function writeReport(path: string, findings: Findings, studies: UnitStudy[]): Promise<void> {
  // Plot and linkedom are slow to load, and nothing else needs them.
  const [{ parseHTML }, { renderReport }] = await Promise.all([import("linkedom"), import("../pack/report/report.ts")]);
  const { document } = parseHTML("<!doctype html><html></html>");
  await writeAtomically(path, renderReport(findings, studies, document));
}
