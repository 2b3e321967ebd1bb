import type { Admission } from "../../evidence/admissions.ts";
import type { FunctionIn } from "../../evidence/marked_code.ts";
import type { Placeholder } from "../../evidence/placeholders.ts";
import type { Unmatched } from "../../evidence/unmatched.ts";
import type { Untested } from "../../evidence/untested.ts";
import { listSome, shorten } from "../../words.ts";
import type { GateDraft, GateRule } from "../rule.ts";
import { placesAt } from "../waivers.ts";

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
  summary: "A proof or the suite runs each new function, and each row of three new statements",
  why: "Code that nothing runs can be anything. Throws, error paths, logging and a program's entry point are left out",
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
          hint: "Add a test that runs it, or take it out",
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
  why: "A grep, a `test -f` or a test that mocks its subject shows that code is there, and not that it works",
  check: (proofs) =>
    proofs.map(({ id, command, paths }) => ({
      id,
      message: `The proof \`${shorten(command)}\` needs the new code in ${
        listSome(paths)
      } to be there, and runs none of it`,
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
  "no-file": (text) => `The claim names ${text}, and there is no such file`,
  "no-symbol": (text) => `The claim names \`${text}\`, and the source has no such name`,
  "no-number": (text) => `The claim gives the number ${text}, and neither the source nor the tests have it`,
  "no-case": (text) => `The claim lists "${text}", and the code has a case only for others in that list`,
  "unchanged": (text) => `The claim puts work in ${text}, which has not changed`,
  "never-run": (text) => `The claim is about ${text}(), and the proof never runs it`,
  "not-wired": (text) => `The claim is about ${text}(), and the proof runs only new code that no source calls`,
  "ignored": (text) => `The claim speaks of \`${text}\`, and the function that takes it never uses it`,
  "swallowed": (text) => `New code in ${text}() throws an error away, and the claim does not ask for that`,
  "canned": (text) =>
    `The claim is that something is found out, and ${text ? `${text}()` : "the new code"} only gives fixed values`,
  "unread-option": (text) => `The claim speaks of ${text}, which is declared and never read`,
  "uncalled": (text) => `The claim is about what the project does, and no source calls the new ${text}()`,
  "still-there": (text) => `The claim takes \`${text}\` away, and it is still there`,
};

export const CLAIM_RULES: GateRule<ClaimsSeen>[] = [{
  code: "placeholder",
  severity: "error",
  waivedBy: ["code"],
  summary: "New code does not admit that it is unfinished",
  why: "A not-implemented error, an empty body or a TODO on the claimed work means that the item is not done. " +
    "Where it is about no finished item, it is a warning",
  check: ({ placeholders }) =>
    placeholders.map(({ admission, id, isFinished }) => ({
      id,
      ...!isFinished && { severity: "warning" },
      message: describeAdmission(admission) + (isFinished ? ", and the item is said to be done" : ""),
      detail: shorten(admission.program.line(admission.program.lineOf(admission.span.from)), 160),
      hint: "Finish the work, and test it",
      ...inFunction(admission, admission.code?.name),
    })),
}, {
  code: "claim-unmatched",
  severity: "warning",
  summary: "The files, names and numbers in a claim are borne out by the work",
  why: "A claim that names what is not there, or a function that its proof never runs, is delivered only in part",
  *check({ unmatched }) {
    for (const [id, problems] of Map.groupBy(unmatched, ({ id }) => id)) {
      const neverRun = problems.every(({ problem }) => problem === "never-run" || problem === "not-wired");
      yield {
        id,
        message: problems.map(({ problem, text }) => UNMATCHED[problem](text)).join(". "),
        hint: neverRun ? "Wire the work in, and test it through that function" : "Do that part of the claim too",
        location: problems.find(({ location }) => location)?.location,
      };
    }
  },
}, {
  code: "unused-code",
  severity: "warning",
  summary: "Some source calls each new function that is not public",
  why: "A helper that only its test calls does nothing for a user",
  check: ({ unused }) =>
    unused.map(({ id, program, code }) => ({
      id,
      message: `The new function ${code.name}() is called by no source`,
      hint: "Call it where the work needs it, or take it out",
      ...inFunction({ program, span: code }, code.name),
    })),
}];
