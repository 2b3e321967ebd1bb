// The flags that several commands share.
import type { VerdictOptions } from "../lib/steps/record_verdict.ts";
import { InvalidArgumentError, Option, repeated, someText } from "./command.ts";
import type { Io } from "./io.ts";

export const jobFlag = (): Option<"--job <name>"> =>
  new Option("--job <name>", "the job's name or folder (default: LOOP_JOB, or the only job under way)");

export const jsonFlag = (): Option<"--json"> => new Option("--json", "print one JSON object on stdout");

export const MODE_HELP = "done for a job that changes code, or known for an audit, which only gives verdicts";

type RepeatedFlag<Usage extends string> = Option<Usage, undefined, undefined, string[]>;

function repeatedFlag<Usage extends string>(usage: Usage, help: string): RepeatedFlag<Usage> {
  return new Option(usage, `${help} (repeatable)`).argParser(repeated);
}

export const denyFlag = (): RepeatedFlag<"--deny <code>"> =>
  repeatedFlag("--deny <code>", "fail the gate on a warning with this code; `warnings` means all those about the work");

export const checksFlag = (): RepeatedFlag<"--checks <glob>"> =>
  repeatedFlag("--checks <glob>", "tests or test data with unusual names, which lc would take for source");

export const carryFlag = (): RepeatedFlag<"--carry <glob>"> =>
  repeatedFlag("--carry <glob>", "git-ignored files that the checks need, to copy into the scratch tree");

export const resultsFlag = (): RepeatedFlag<"--results <glob>"> =>
  repeatedFlag("--results <glob>", "JUnit XML or TAP files that the tests write, if lc cannot read their output");

export const roleFlag = (): Option<"--as <role>", undefined, undefined, string> =>
  new Option("--as <role>", "your name as one of several workers").argParser((text) => someText(text).trim());

export const seenFlag = (): Option<"--seen <bulletin...>"> =>
  new Option("--seen <bulletin...>", "the bulletins of other workers that you took into account");

export const noteFlag = (): Option<"--note <text>"> => new Option("--note <text>", "a remark for the report");

export const lensFlag = (): Option<"--lens <name=verdict>", undefined, undefined, string[]> =>
  new Option(
    "--lens <name=verdict>",
    "the verdict of one judge on one aspect, such as security=PASS; a PASS needs all to pass (repeatable)",
  ).argParser(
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
  new Option("--agreement <a/k>", "a of k judges agreed on the same question, such as 3/3").argParser((text) => {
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
