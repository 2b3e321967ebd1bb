// A waiver accepts a finding in one place. It comes from a decision in a job, or from a trailer or flag on a branch.
import { splitLocation } from "./finding.ts";
import { decideStep } from "./ledger/next_step.ts";
import { type DecisionResult, isSettled } from "./ledger/rows.ts";
import type { TestCase } from "./runners/test_report.ts";
import { sameFile } from "./system/paths.ts";

/** Where a finding lies, as a waiver may name it. */
export type Place = { item: string } | { path: string; name?: string } | { test: TestCase };

/** A rule, as far as waivers go. */
export interface Waivable {
  code: string;
  /**
   * Which waivers answer it: one that names its `code`, one with no code that names its `path`, and a decision
   * from before decisions named codes that affects its `item`. A warning can always be waived by its code.
   */
  waivedBy?: readonly ("code" | "path" | "item")[];
}

/** One `--affects` of a decision, or one trailer or `--waive` of a branch. */
export interface Waiver {
  /** The one kind of finding that it answers, where it names one. */
  code?: string;
  /** An item, `FILE` or `FILE::NAME`. */
  target: string;
  /** Who granted it, and why. */
  grant: string;
  /** The id of its decision. */
  decision?: string;
  /** It was stored before decisions named codes, when one that affected an item waived question 4 for it. */
  coversItem?: boolean;
  /** Why it answers nothing, whatever it names, and what to do about that. */
  flaw?: { problem: string; hint: string };
}

/** Says how to waive `targets`, with what has to be typed in backticks. */
type HowTo = (question: string, targets: readonly string[], code?: string) => string;

/** Whether `target` names this test's file, or the test in it, with or without its class and parameters. */
function namesTest(target: string, test: TestCase): boolean {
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

function names({ target }: Waiver, place: Place): boolean {
  if ("item" in place) return target === place.item;
  if ("test" in place) return namesTest(target, place.test);
  return target === place.path || (place.name !== undefined && target === `${place.path}::${place.name}`);
}

function answers(waiver: Waiver, { code, waivedBy = [] }: Waivable, place: Place): boolean {
  if (waiver.flaw) return false;
  if (waiver.code !== undefined) return waiver.code === code;
  return "item" in place ? waiver.coversItem === true && waivedBy.includes("item") : waivedBy.includes("path");
}

/** A location as a waiver may name it: its file, its line, or the function or test there. */
export function placesAt(location: string, name?: string): Place[] {
  return [{ path: splitLocation(location).path, name }, { path: location }];
}

/** The waivers of one run, and the only place that matches them. */
export class Waivers {
  readonly all: readonly Waiver[];
  /** Undefined where nothing can be waived, as on a plain ledger. */
  readonly howTo: HowTo | undefined;

  constructor(all: readonly Waiver[] = [], howTo?: HowTo) {
    const clean = (target: string): string =>
      target.replace(/^[^:]*/, (path) => path.replaceAll("\\", "/")).replace(/^\.\//, "");
    this.all = all.map((waiver) => ({ ...waiver, target: clean(waiver.target) }));
    this.howTo = howTo;
  }

  /** The first waiver that answers a rule at any of these places, and comes from none of the decisions in `except`. */
  find(rule: Waivable, places: readonly Place[], except: readonly (string | undefined)[] = []): Waiver | undefined {
    return this.all.find((waiver) =>
      !except.includes(waiver.decision) && places.some((place) => answers(waiver, rule, place) && names(waiver, place))
    );
  }
}

export function waiversByDecision(decisions: readonly DecisionResult[]): Waivers {
  const all = decisions.filter(isSettled).flatMap(({ id, resolution, affects, waives }) =>
    (waives?.length ? waives : [undefined]).flatMap((code) =>
      affects.map((target) => ({
        code,
        target,
        decision: id,
        grant: `${id || "a decision"}: ${resolution}`,
        coversItem: !waives,
      }))
    )
  );
  return new Waivers(all, (...terms) => `\`${decideStep(...terms)}\``);
}
