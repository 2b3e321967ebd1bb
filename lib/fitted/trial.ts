import type { Shortcut } from "../proof/hooked_run.ts";
import type { TestReport } from "../runners/test_report.ts";
import type { ProvenItem, Work } from "./work.ts";
import type { Program } from "../code/program.ts";
import { edited, type TextEdit } from "../code/syntax/code.ts";

/** Code that is broken on purpose. */
export interface Breakage {
  program: Program;
  edits: TextEdit[];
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

/** Of an item's named tests, only those that did not pass on base can speak for its work. */
function resultOfNamed({ redReport }: ProvenItem, report: TestReport): MutantResult {
  const old = new Set(redReport.tests.filter(({ status }) => status === "passed").map(({ id }) => id));
  const own = report.tests.filter(({ id }) => !old.has(id));
  if (own.some(({ status, loadError }) => status === "failed" && !loadError)) return "killed";
  return own.length > 0 && own.every(({ status }) => status === "passed") ? "survived" : "did-not-load";
}

/** The text of each file that `breakages` touch. */
export function brokenFiles(breakages: readonly Breakage[]): Map<string, string> {
  const byProgram = Map.groupBy(breakages, ({ program }) => program);
  return new Map(
    Array.from(byProgram, ([{ path, text }, group]) => [path, edited(text, group.flatMap(({ edits }) => edits))]),
  );
}

export async function runBroken(
  work: Work,
  item: ProvenItem,
  files: Map<string, string>,
  shortcut?: Shortcut,
): Promise<MutantResult> {
  const { passed, timedOut, report } = await work.runWith(item, files, shortcut);
  if (item.isNamed) return resultOfNamed(item, report);
  if (passed) return "survived";
  return !timedOut && await didNotLoad(work, item, report) ? "did-not-load" : "killed";
}
