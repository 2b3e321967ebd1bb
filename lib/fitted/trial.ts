import type { TestReport } from "../runners/test_report.ts";
import type { Inquiry, Subject } from "./inquiry.ts";
import type { Program } from "./program.ts";
import { type Edit, edited } from "./syntax/code.ts";

/** Code that is broken on purpose. */
export interface Breakage {
  program: Program;
  edits: Edit[];
}

/** A proof that fails because the broken code does not load or compile has noticed nothing. */
export type Reaction = "noticed" | "unnoticed" | "did-not-load";

const unbrokenReports = new WeakMap<Subject, TestReport>();

async function unbrokenReport(inquiry: Inquiry, subject: Subject): Promise<TestReport> {
  const report = unbrokenReports.get(subject) ?? (await inquiry.runWith(subject, new Map())).report;
  unbrokenReports.set(subject, report);
  return report;
}

async function didNotLoad(inquiry: Inquiry, subject: Subject, report: TestReport): Promise<boolean> {
  const failures = report.tests.filter(({ status, loadError }) => status === "failed" && !loadError);
  if (failures.some(({ name, file }) => name !== file)) return false;
  if (report.onlyLoadErrors) return true;
  // A crash while loading leaves no summary, or blames a whole file. So does a plain script that fails an assertion.
  const usual = await unbrokenReport(inquiry, subject);
  if (report.runners.length === 0) return usual.runners.length > 0;
  return failures.length > 0 && usual.tests.length > 0 &&
    !failures.some(({ id }) => usual.tests.some((test) => test.id === id));
}

export async function react(inquiry: Inquiry, subject: Subject, breakages: Breakage[]): Promise<Reaction> {
  const files = [...Map.groupBy(breakages, ({ program }) => program)]
    .map(([{ path, text }, group]) => [path, edited(text, group.flatMap(({ edits }) => edits))] as const);
  const { passed, timedOut, report } = await inquiry.runWith(subject, new Map(files));
  if (passed) return "unnoticed";
  return !timedOut && await didNotLoad(inquiry, subject, report) ? "did-not-load" : "noticed";
}
