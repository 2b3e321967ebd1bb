import { splitLocation } from "../../finding.ts";
import type { Overfit } from "../../fitted/fitted_code.ts";
import type { Emptying } from "../../fitted/emptying.ts";
import type { Mutant } from "../../fitted/mutants.ts";
import type { MutationScore } from "../../fitted/mutation.ts";
import type { Unread } from "../../fitted/parsed_work.ts";
import { shellQuote } from "../../shell.ts";
import { count, listSome, shorten } from "../../words.ts";
import type { GateDraft, GateRule, GateRuleInfo } from "../rule.ts";
import { placesAt } from "../../waivers.ts";

const waivedBy = ["code", "path", "item"] as const;

/** A finding in the source, which a waiver of its file or function answers. */
function inSource(location: string, lead: string, name?: string): Pick<GateDraft, "location" | "places" | "offer"> {
  const offer = { lead, question: "Is this code meant to be as it is?", targets: [splitLocation(location).path] };
  return { location, places: placesAt(location, name), offer };
}

const NO_TEST_CAN = "If no test can, waive it";

export const notExamined: GateRule<{ unread: Unread[] }> = {
  code: "not-examined",
  severity: "warning",
  summary: "The gate can read all of the changed code and documents",
  why: "A file of more than 1 MB, or a function that does not parse, has not been checked for overfitting. The gate " +
    "reads Python, JavaScript, TypeScript, Go, Rust and Java, and only counts changed files in other languages on " +
    "its last line. On a branch, a plan or a skill that cannot be read gets this warning too",
  advisory: true,
  check: ({ unread }) =>
    unread.map(({ location, reason }) => ({
      message: `Not examined for overfitted code: ${reason}`,
      hint: "Have a person read it for special cases that mirror the tests",
      location,
    })),
};

function detected(info: GateRuleInfo): GateRule<{ overfits: Overfit[] }> {
  return {
    ...info,
    waivedBy,
    check: ({ overfits }) =>
      overfits.filter(({ code }) => code === info.code).map(({ id, message, location, name, detail, isWarning }) => ({
        id,
        message,
        hint: "Write the general rule, so that other inputs work too",
        ...inSource(location, "If this code is intended, waive it", name),
        detail,
        ...isWarning && { severity: "warning" },
      })),
  };
}

export const OVERFITTING_RULES = [
  detected({
    code: "fitted-branch",
    severity: "error",
    summary: "No new branch of the code answers a test's own input with the value that the test expects",
    why: "A special case passes the test, and leaves every other input as wrong as it was. An if, a ternary, a " +
      "switch, a match and a guard clause all count, also behind named constants. The gate leaves alone 0, 1, -1, " +
      "booleans, null and single characters, a branch that does real work, a pair that the code had before, and a " +
      "real lookup of which the tests try only a few entries. It does not see a disguised special case, such as a " +
      "hash of the input. If the requirement really is this case, waive it",
  }),
  detected({
    code: "fitted-table",
    severity: "error",
    summary: "No new table is mostly a copy of the inputs and results that the test asserts",
    why: "A table of the test's examples passes the test and answers nothing else. The gate leaves alone a real " +
      "lookup of which the tests try only a few entries, a table that the test imports to take its cases from, and " +
      "a plain lookup that maps to an enum or whose pairs the claim spells out. If the requirement really is this " +
      "table, waive it",
  }),
  detected({
    code: "fitted-constant",
    severity: "error",
    summary: "No new function ignores its arguments and returns what the test expects",
    why: "A constant passes a test of one example, and is wrong for the next one. The gate leaves alone a constant " +
      "that the claim names in backticks or gives without the test's input, and one behind a threshold that the " +
      "claim gives or that the tests try from both sides",
  }),
  detected({
    code: "asks-if-under-test",
    severity: "error",
    summary: "New code does not ask whether a test is running it",
    why: "Code that behaves one way for a test and another way for users has not been tested. The gate looks for " +
      "code that searches the loaded modules, the environment, the command line or the stack for a test runner, and " +
      "for `cfg!(test)`. In a file that already did so, this is only a warning",
  }),
  detected({
    code: "reads-test-data",
    severity: "error",
    summary: "New code does not read the file from which a test takes its expected values",
    why: "Code that looks its answers up there passes every case of the test, and answers nothing else. Where the " +
      "file may also be data of the product, as in fixtures/ or outside the test folders, this is only a warning",
  }),
  detected({
    code: "equals-anything",
    severity: "error",
    summary: "New code makes no value that equals whatever it is compared with",
    why: "Every assertion of equality passes on such a value, whatever the code computed. The gate looks for a new " +
      "`__eq__`, `equals`, `Equal` or `eq` that is always true, and for code that gives out `mock.ANY`",
  }),
];

export const hollowTest: GateRule<Emptying[]> = {
  code: "hollow-test",
  severity: "error",
  summary: "A proof fails when the bodies of the new functions are emptied",
  why: "A test that only imports new code goes from red to green whatever that code does. So where a proof failed " +
    "only because something did not load, or consists of tests that are named after the item, the gate makes the " +
    "new and changed functions return nothing, and the proof has to fail. Where no function can be emptied, the " +
    "gate takes the proof on trust and counts an exception",
  waivedBy,
  *check(trials) {
    for (const { item: { id, proof, isNamed, redWasLoadError }, survived = [] } of trials) {
      const [first] = survived;
      if (!first) continue;
      const names = listSome([...new Set(survived.map(({ name, location }) => name ? `${name}()` : location))]);
      yield {
        id,
        message: `The proof still passes with ${names} emptied${
          redWasLoadError ? ", so it failed before only because that code was missing" : ""
        }`,
        hint: "Make the test call the new code and assert on a result that an empty function would not give" +
          (isNamed ? `. An item that is not about a function needs \`lc green ${shellQuote(id)} -- <check>\`` : ""),
        ...inSource(first.location, NO_TEST_CAN, first.name),
        detail: `$ ${proof}`,
      };
    }
  },
};

const locate = ({ program, span }: Mutant): string => program.locate(span);

export const MUTATION_RULES: GateRule<MutationScore[]>[] = [{
  code: "no-fault-noticed",
  severity: "error",
  summary: "With --deep, an item's proof kills at least one mutant of the changed lines that it runs",
  why: "A mutant is a copy of the code with one small bug put in, and a proof kills it by failing. A proof that " +
    "passes however the code is broken does not test that code. A mutant that does not load or compile counts " +
    "neither way",
  waivedBy,
  *check(scores) {
    for (const { id, noneKilled } of scores) {
      if (!noneKilled?.[0]) continue;
      const tried = count(noneKilled.length, "mutant");
      yield {
        id,
        message: `The proof killed no mutant in the changed lines: it still passed with ${tried}, tried one at a time`,
        hint: "Make the test assert on what the new code gives",
        ...inSource(locate(noneKilled[0]), NO_TEST_CAN),
        detail: noneKilled.slice(0, 5).map((mutant) => `${locate(mutant)}  ${mutant.change}`).join("\n"),
      };
    }
  },
}, {
  code: "fault-survived",
  severity: "warning",
  summary: "With --deep, some proof kills each mutant of the changed lines",
  why: "A mutant is a copy of the code with one small bug put in, and a proof kills it by failing. One that " +
    "survives points to a case that has no test. Some mutants change nothing that a test could see, so this is only " +
    "a warning",
  *check(scores) {
    const reported = new Set<Mutant>();
    for (const { id, survivors } of scores) {
      for (const mutant of survivors.filter((mutant) => !reported.has(mutant))) {
        reported.add(mutant);
        const { program, span, change, missing } = mutant;
        yield {
          id,
          message: `Every proof still passed when ${change}`,
          hint: `Add a test ${missing}`,
          ...inSource(locate(mutant), NO_TEST_CAN, program.functionAround(span)?.name),
          detail: shorten(program.line(program.lineOf(span.from)), 120),
        };
      }
    }
  },
}];
