import { blocks, counted, type NamedTest, type Runner, tally, upTo } from "./runner.ts";
import { causeIn } from "./printed_error.ts";

const SUMMARY = /^(?:\d+% tests passed(?:, \d+ tests? failed)? out of (\d+)|No tests were found!!!)$/;
const RESULT = /^ *(?:\d+\/\d+ +)?Test +#(\d+): (.+?) \.+(?: {3}(Passed)|[A-Za-z ]*\*\*\*(.*?)) +\d+\.\d+ sec$/;
/** With -V, each line of a test's output has the test's number. */
const NUMBERED = /^(\d+): (?!Test command: |Working Directory: |Test timeout computed )(.*)$/;

/** Each program is one test to ctest, so a case that is skipped inside one goes unseen. */
export const ctest: Runner = {
  name: "ctest",
  start: /^Test project \S/,
  isSummary: (line) => SUMMARY.test(line),
  // Without it, ctest does not show why a test failed.
  environment: ({ CTEST_OUTPUT_ON_FAILURE = "1" }) => ({ CTEST_OUTPUT_ON_FAILURE }),
  read({ before, summary }) {
    const numbered = Map.groupBy(before.map((line) => NUMBERED.exec(line)), (match) => match?.[1]);
    // With --repeat, the last attempt counts.
    const tests = new Map(
      blocks(before, RESULT).map(({ heading: [, number, name, passed, how = ""], body }): [string, NamedTest] => {
        const status = passed ? "passed" : /^(?:Skipped|Not Run \(Disabled\))/.test(how) ? "skipped" : "failed";
        const printed = numbered.get(number)?.map((match) => match![2]!) ?? upTo(body, /^ +Start +\d+: /);
        const detail = status === "failed" ? causeIn(printed) : undefined;
        // "Not Run" means that its program was not built.
        return [number!, { name: name!, parents: [], status, detail, loadError: how.trim() === "Not Run" }];
      }),
    );
    if (tests.size > 0) return counted([...tests.values()]);
    const failed = tally(summary, "test", "tests");
    return { passed: Math.max(0, Number(SUMMARY.exec(summary)![1] ?? 0) - failed), failed, skipped: 0, tests: [] };
  },
};
