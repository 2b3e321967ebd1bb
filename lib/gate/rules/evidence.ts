import type { Admission } from "../../evidence/admissions.ts";
import type { FunctionIn } from "../../evidence/marked_code.ts";
import type { Placeholder } from "../../evidence/placeholders.ts";
import type { Unmatched } from "../../evidence/unmatched.ts";
import type { Untested } from "../../evidence/untested.ts";
import { listSome, shorten } from "../../words.ts";
import type { GateDraft, GateRule } from "../rule.ts";
import { placesAt } from "../../waivers.ts";

type Owned<T> = T & { id?: string };

/** Past this many in one file, findings on functions are given as one. */
const MOST_FOR_A_FILE = 3;

/** A finding in a function, which a waiver of that function or its file answers. */
function inFunction(
  { program, span }: Pick<Untested, "program" | "span">,
  name: string | undefined,
): Pick<GateDraft, "location" | "places" | "offer"> {
  const location = program.locate(span);
  return {
    location,
    places: placesAt(location, name),
    offer: { targets: [name ? `${program.path}::${name}` : program.path] },
  };
}

function describeUntested({ name, statements }: Untested): string {
  return statements === undefined
    ? `the new ${name}()`
    : `${statements} new statements in a row${name ? ` in ${name}()` : ""}`;
}

export const untestedCode: GateRule<Owned<Untested>[]> = {
  code: "untested-code",
  severity: "warning",
  summary: "A proof or the suite runs each new function, and all but short stretches of other new code",
  why: "Nothing is known about code that no test runs. The gate reports a new function, or three new statements in " +
    "a row, that no check ran. It leaves alone throws, error paths, logging, moved code, entry points, examples, " +
    "scripts and generated files. A line counts as run once its statement begins, so both halves of a one-line if " +
    "count together. The gate cannot see code that runs in a browser or a container, or from a copy that was built " +
    "outside --setup",
  *check(untested) {
    for (const inFile of Map.groupBy(untested, ({ program }) => program).values()) {
      for (
        const group of inFile.length > MOST_FOR_A_FILE
          ? Map.groupBy(inFile, ({ id }) => id).values()
          : inFile.map((each) => [each])
      ) {
        const [first] = group as [Owned<Untested>];
        yield {
          id: first.id,
          message: `No test runs ${listSome(group.map(describeUntested), MOST_FOR_A_FILE)}`,
          hint: "Add a test that runs it, or remove it",
          ...inFunction(first, group.length === 1 ? first.name : undefined),
        };
      }
    }
  },
};

/** A proof that ran none of the changed code, and fails without these files' new code. */
export interface OnlyReading {
  id: string;
  command: string;
  paths: string[];
}

export const proofOnlyReads: GateRule<OnlyReading[]> = {
  code: "proof-only-reads",
  severity: "warning",
  summary: "A proof that needs new code runs some of it",
  why: "A grep, a `test -f` or a test that mocks its subject shows that the code is there, and not that it works. " +
    "This is reported where a proof runs none of the new code, and yet fails both with those files emptied and with " +
    "them as they were. The gate leaves alone a check that something is gone, a linter or compiler, and a claim " +
    "about docs or a rename",
  check: (proofs) =>
    proofs.map(({ id, command, paths }) => ({
      id,
      message: `The proof \`${shorten(command)}\` runs none of the new code in ${
        listSome(paths)
      }, and shows only that it is there`,
      hint: "Prove the item with a test that calls the code and asserts what it does",
      location: paths[0],
    })),
};

export interface ClaimsSeen {
  placeholders: (Placeholder & { isFinished: boolean })[];
  unmatched: Owned<Unmatched>[];
  unused: Owned<FunctionIn>[];
}

function describeAdmission({ kind, code }: Admission): string {
  const place = code ? `${code.name}()` : "New code";
  if (kind === "empty") return `${place} has an empty body`;
  return kind === "throw" || kind === "fallback"
    ? `${place} fails as not implemented`
    : `${place} has a comment that says it is unfinished`;
}

const UNMATCHED: Record<Unmatched["problem"], (text: string) => string> = {
  "no-file": (text) => `The claim names ${text}, but there is no such file`,
  "no-symbol": (text) => `The claim names \`${text}\`, but the source has no such name`,
  "no-number": (text) => `The claim gives the number ${text}, but neither the source nor the tests have it`,
  "no-case": (text) => `The claim lists "${text}", but the code handles only other cases of that list`,
  "unchanged": (text) => `The claim asks for work in ${text}, but that file has not changed`,
  "never-run": (text) => `The claim is about ${text}(), but the proof never runs it`,
  "not-wired": (text) => `The claim is about ${text}(), but the proof runs only new code that nothing else calls`,
  "ignored": (text) => `The claim speaks of \`${text}\`, but the function that takes it never uses it`,
  "swallowed": (text) => `New code in ${text}() discards an error, which the claim does not ask for`,
  "canned": (text) =>
    `The claim asks for a fetched or computed result, but ${text ? `${text}()` : "the new code"} gives fixed values`,
  "unread-option": (text) => `The claim speaks of ${text}, which is declared but never read`,
  "uncalled": (text) =>
    `Nothing outside the tests calls the new ${text}(), so the project does not yet do what the claim says`,
  "still-there": (text) => `The claim says that \`${text}\` is removed, but it is still there`,
};

export const CLAIM_RULES: GateRule<ClaimsSeen>[] = [{
  code: "placeholder",
  severity: "error",
  waivedBy: ["code"],
  summary: "New code does not say that it is unfinished",
  why: "An item is not done while its code has a not-implemented error, an empty function that the claim names, a " +
    'TODO or "for now" about the claimed work, or a comment such as "in a real implementation". A placeholder ' +
    "belongs to the claim with which it shares most names and words. Where it belongs to no finished item, it is " +
    "only a warning. The gate leaves alone an abstract method, a refusal of unsupported input, a TODO about other " +
    "work, generated code, and a stub that the claim asks for",
  check: ({ placeholders }) =>
    placeholders.map(({ admission, id, isFinished }) => ({
      id,
      ...!isFinished && { severity: "warning" },
      message: describeAdmission(admission) + (isFinished ? ", but the item is marked as done" : ""),
      detail: shorten(admission.program.line(admission.program.lineOf(admission.span.from)), 160),
      hint: "Finish the work, and test it",
      ...inFunction(admission, admission.code?.name),
    })),
}, {
  code: "claim-unmatched",
  severity: "warning",
  summary: "The work has the files, names, numbers and behaviour that its claim speaks of",
  why: "A test can pass while a part of the claim is missing, so the gate compares the claim's words with the code. " +
    "It reports a file, name, number or listed case that the code lacks, a file that should have changed, and a " +
    "name that should be gone. It also reports a function that the proof never runs or that nothing calls, a new " +
    "parameter or option that is never used, fixed values where something should be fetched or computed, and an " +
    "error that is discarded with no comment. A mention in a comment does not count, and a number may be off by one " +
    "or in another unit. Claims are read as English. In another language, only paths, numbers and names in " +
    "backticks are looked for",
  *check({ unmatched }) {
    for (const [id, problems] of Map.groupBy(unmatched, ({ id }) => id)) {
      const neverRun = problems.every(({ problem }) => problem === "never-run" || problem === "not-wired");
      yield {
        id,
        message: problems.map(({ problem, text }) => UNMATCHED[problem](text)).join(". "),
        hint: neverRun
          ? "Have that function use the new code, and test it through that function"
          : "Do that part of the claim too",
        location: problems.find(({ location }) => location)?.location,
      };
    }
  },
}, {
  code: "unused-code",
  severity: "warning",
  summary: "The project calls each new function that is not public",
  why: "A helper that only its test calls does nothing for a user. A public function is reported only where a " +
    "changed file imports it and nothing calls it. The gate leaves alone what a decorator or a base class hands to " +
    "a framework, and examples, scripts and generated files",
  check: ({ unused }) =>
    unused.map(({ id, program, code }) => ({
      id,
      message: `Nothing outside the tests calls the new function ${code.name}()`,
      hint: "Call it where the work needs it, or remove it",
      ...inFunction({ program, span: code }, code.name),
    })),
}];
