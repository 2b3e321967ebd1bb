import { isSettled } from "../ledger/rows.ts";
import { decideStep } from "../ledger/next_step.ts";
import type { TestCase } from "../runners/test_report.ts";
import { shellQuote } from "../shell.ts";
import type { DecisionResult } from "./result.ts";

/** One `--affects` of a decision, or one `--waive`. */
export interface Waiver {
  /** An item, `FILE` or `FILE::TEST`. */
  target: string;
  /** Who granted it, and why. */
  grant: string;
}

export interface Waivers {
  all: Waiver[];
  /** What to run to waive `targets`. */
  howTo(question: string, targets: readonly string[]): string;
}

const clean = (target: string): string =>
  target.replace(/^[^:]*/, (path) => path.replaceAll("\\", "/")).replace(/^\.\//, "");

export function waiversByDecision(decisions: readonly DecisionResult[]): Waivers {
  return {
    all: decisions.filter(isSettled).flatMap(({ id, resolution, affects }) =>
      affects.map((target) => ({ target: clean(target), grant: `${id || "a decision"}: ${resolution}` }))
    ),
    howTo: decideStep,
  };
}

export function waiversByFlag(targets: readonly string[]): Waivers {
  return {
    all: targets.map((target) => ({ target: clean(target), grant: "--waive" })),
    howTo: (_question, wanted) => wanted.map((target) => `--waive ${shellQuote(target)}`).join(" "),
  };
}

/** A runner may give a file from a package's folder, or from the repository's top. */
export function sameFile(a: string, b: string): boolean {
  return a === b || a.endsWith(`/${b}`) || b.endsWith(`/${a}`);
}

/** Whether `target` names this test's file, or the test in it, with or without its class and parameters. */
export function covers({ target }: Waiver, test: TestCase): boolean {
  const [file = "", ...rest] = target.split("::");
  if (test.file === undefined ? rest.length === 0 : !sameFile(file, test.file)) return false;
  const wanted = rest.join("::");
  const paths = [test.name, test.name.replace(/\s*[[(].*/s, "")].map((name) => [...test.parents, name]);
  const spellings = paths.flatMap((path) => [
    ...path.map((_, from) => path.slice(from)),
    ...path.map((_, to) => path.slice(0, to + 1)),
  ]);
  return wanted === "" ||
    spellings.some((parts) => ["::", ".", " > ", " ", "/"].some((joint) => parts.join(joint) === wanted));
}
