import type { VerdictOptions } from "../lib/steps/record_verdict.ts";
import type { Step } from "../lib/steps/step.ts";
import { InvalidArgumentError, Option, repeated, someText } from "./command.ts";
import type { Io } from "./io.ts";

/** Flags and output that the commands on a job share. */

export const jobFlag = (): Option<"--job <name>"> =>
  new Option("--job <name>", "the job's name or folder (default: LOOP_JOB, or the only one under way)");

export const jsonFlag = (): Option<"--json"> => new Option("--json", "print one JSON object on stdout");

export const roleFlag = (): Option<"--as <role>", undefined, undefined, string> =>
  new Option("--as <role>", "your role on the board").argParser((text) => someText(text).trim());

export const seenFlag = (): Option<"--seen <bulletin...>"> =>
  new Option("--seen <bulletin...>", "bulletins that you took into account");

export const noteFlag = (): Option<"--note <text>"> => new Option("--note <text>", "a remark for the report");

export const lensFlag = (): Option<"--lens <name=verdict>", undefined, undefined, string[]> =>
  new Option("--lens <name=verdict>", "the verdict of one lens of a panel (repeatable)").argParser(
    (text, earlier: string[] | undefined) => {
      if (!/^[^=]+=\w+$/.test(text)) {
        throw new InvalidArgumentError("Expected NAME=VERDICT, such as security=PASS.");
      }
      return repeated(text, earlier);
    },
  );

export const agreementFlag = (): Option<
  "--agreement <a/k>",
  undefined,
  undefined,
  { agreed: number; of: number }
> =>
  new Option("--agreement <a/k>", "of k repeats of one question, a agreed").argParser((text) => {
    const [agreed = 1, of = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
    if (of === 0 || agreed > of) {
      throw new InvalidArgumentError("Expected A/K with A at most K, such as 3/3.");
    }
    return { agreed, of };
  });

/** Ids that were given one by one, or with commas between them. */
export function splitIds(given: readonly string[]): string[] {
  return given.flatMap((ids) => ids.split(",")).map((id) => id.trim()).filter(Boolean);
}

interface VerdictFlags {
  job?: string;
  as?: string;
  seen?: string[];
  note?: string;
  lens?: string[];
  agreement?: { agreed: number; of: number };
}

export function verdictOptions(
  id: string,
  { job, as: role, seen, note, lens = [], agreement }: VerdictFlags,
  io: Io,
): VerdictOptions {
  const lenses = Object.fromEntries(lens.map((pair) => pair.split("=")));
  return { id, job, role, seen: seen && splitIds(seen), note, lenses, agreement, progress: io.progress };
}

export function printWarnings(warnings: readonly string[], io: Io): void {
  for (const warning of warnings) io.err(`warning: ${warning}`, "yellow");
}

export function printStep(
  step: Step,
  json: boolean | undefined,
  io: Io,
  details: readonly string[] = [],
): void {
  if (step.output) io.err(step.output.replace(/^/gm, "    | "), "dim");
  printWarnings(step.warnings, io);
  if (json) return io.json(step);
  io.out([step.summary, ...details, io.next(step.next)].join("\n"));
}
