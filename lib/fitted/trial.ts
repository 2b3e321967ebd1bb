import type { TestReport } from "../runners/test_report.ts";
import type { ProvenItem, Work } from "./work.ts";
import type { Program } from "../code/program.ts";
import { type Edit, edited } from "../code/syntax/code.ts";

/** Code that is broken on purpose. */
export interface Breakage {
  program: Program;
  edits: Edit[];
}

/** A proof that fails because the broken code does not load or compile has noticed nothing. */
export type MutantResult = "killed" | "survived" | "did-not-load";

const unbrokenReports = new WeakMap<ProvenItem, TestReport>();

async function unbrokenReport(work: Work, item: ProvenItem): Promise<TestReport> {
  const report = unbrokenReports.get(item) ?? (await work.runWith(item, new Map())).report;
  unbrokenReports.set(item, report);
  return report;
}

async function didNotLoad(work: Work, item: ProvenItem, report: TestReport): Promise<boolean> {
  const failures = report.tests.filter(({ status, loadError }) => status === "failed" && !loadError);
  if (failures.some(({ name, file }) => name !== file)) return false;
  if (report.onlyLoadErrors) return true;
  // A crash while loading leaves no summary, or blames a whole file. So does a plain script that fails an assertion.
  const usual = await unbrokenReport(work, item);
  if (report.runners.length === 0) return usual.runners.length > 0;
  return failures.length > 0 && usual.tests.length > 0 &&
    !failures.some(({ id }) => usual.tests.some((test) => test.id === id));
}

export async function runBroken(work: Work, item: ProvenItem, breakages: Breakage[]): Promise<MutantResult> {
  const files = [...Map.groupBy(breakages, ({ program }) => program)]
    .map(([{ path, text }, group]) => [path, edited(text, group.flatMap(({ edits }) => edits))] as const);
  const { passed, timedOut, report } = await work.runWith(item, new Map(files));
  if (passed) return "survived";
  return !timedOut && await didNotLoad(work, item, report) ? "did-not-load" : "killed";
}
