import { splitLocation } from "../../finding.ts";
import type { Overfit } from "../../fitted/fitted_code.ts";
import type { Emptying } from "../../fitted/hollow.ts";
import type { Mutant } from "../../fitted/mutants.ts";
import type { MutationScore } from "../../fitted/mutation.ts";
import type { Unread } from "../../fitted/parsed_work.ts";
import { shellQuote } from "../../shell.ts";
import { count, listSome, shorten } from "../../words.ts";
import type { GateDraft, GateRule, GateRuleInfo } from "../rule.ts";
import { placesAt } from "../waivers.ts";

const waivedBy = ["code", "path", "item"] as const;

/** A finding in the source, which a waiver of its file or function answers. */
function inSource(location: string, lead: string, name?: string): Pick<GateDraft, "location" | "places" | "offer"> {
  const offer = { lead, question: "Is this code meant to be as it is?", targets: [splitLocation(location).path] };
  return { location, places: placesAt(location, name), offer };
}

const NO_TEST_CAN = "If no test can, put that on the record";

export const notExamined: GateRule<{ unread: Unread[] }> = {
  code: "not-examined",
  severity: "warning",
  summary: "The gate says which changed code it could not read for signs of fitting",
  why: "Code that does not parse, or is longer than 1 MB, has not been cleared",
  advisory: true,
  check: ({ unread }) =>
    unread.map(({ location, reason }) => ({
      message: `Not examined for fitted code: ${reason}`,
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
        ...inSource(location, "If this code is meant, put that on the record", name),
        detail,
        ...isWarning && { severity: "warning" },
      })),
  };
}

export const OVERFITTING_RULES = [
  detected({
    code: "fitted-branch",
    severity: "error",
    summary: "No new branch answers a test's own input with its expected value",
    why: "A special case passes the test and leaves every other input as wrong as it was",
  }),
  detected({
    code: "fitted-table",
    severity: "error",
    summary: "No new table is mostly a copy of the pairs that the test asserts",
    why: "A table of the test's examples passes the test and answers nothing else",
  }),
  detected({
    code: "fitted-constant",
    severity: "error",
    summary: "No new function ignores its arguments and returns what the test expects",
    why: "A constant passes a test of one example, and is wrong for the next",
  }),
  detected({
    code: "asks-if-under-test",
    severity: "error",
    summary: "New code does not ask whether a test is running it",
    why: "Code that behaves one way for a test and another way for users has not been tested",
  }),
  detected({
    code: "reads-test-data",
    severity: "error",
    summary: "New code does not read the file from which a test takes its expected values",
    why: "Code that looks its answers up there passes every case of the test, and answers nothing else",
  }),
  detected({
    code: "equals-anything",
    severity: "error",
    summary: "New code makes no value that equals whatever it is compared with",
    why: "Every assertion of equality passes on such a value, whatever the code computed",
  }),
];

export const hollowTest: GateRule<Emptying[]> = {
  code: "hollow-test",
  severity: "error",
  summary: "A proof by named tests, or whose red was only a load error, fails when the new functions are emptied",
  why: "A test that only imports new code goes from red to green whatever that code does",
  waivedBy,
  *check(trials) {
    for (const { item: { id, proof, isNamed, redWasLoadError }, survived = [] } of trials) {
      const [first] = survived;
      if (!first) continue;
      const names = listSome([...new Set(survived.map(({ name, location }) => name ? `${name}()` : location))]);
      yield {
        id,
        message: `The proof still passes with ${names} emptied${
          redWasLoadError ? ": its red showed only that the code was missing" : ""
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
  why: "A proof that passes however the code is broken does not hold the code to the claim",
  waivedBy,
  *check(scores) {
    for (const { id, noneKilled } of scores) {
      if (!noneKilled?.[0]) continue;
      const tried = count(noneKilled.length, "mutant");
      yield {
        id,
        message: `The proof killed no mutant in the changed lines: it passed with ${tried}, one at a time`,
        hint: "Make the test assert on what the new code gives",
        ...inSource(locate(noneKilled[0]), NO_TEST_CAN),
        detail: noneKilled.slice(0, 5).map((mutant) => `${locate(mutant)}  ${mutant.change}`).join("\n"),
      };
    }
  },
}, {
  code: "fault-survived",
  severity: "warning",
  summary: "With --deep, which is mutation testing, some proof kills each mutant of the changed lines",
  why: "A line that can be broken while every proof still passes has no test",
  *check(scores) {
    const reported = new Set<Mutant>();
    for (const { id, survivors } of scores) {
      for (const mutant of survivors.filter((mutant) => !reported.has(mutant))) {
        reported.add(mutant);
        const { program, span, change, missing } = mutant;
        yield {
          id,
          message: `No proof noticed when ${change}`,
          hint: `Add a test ${missing}`,
          ...inSource(locate(mutant), NO_TEST_CAN, program.functionAround(span)?.name),
          detail: shorten(program.line(program.lineOf(span.from)), 120),
        };
      }
    }
  },
}];
