import { readPanics } from "./cargo.ts";
import { blocks, type NamedTest, type Runner, tally, titled, upTo } from "./runner.ts";

const SUMMARY = /^ +Summary \[[ \d.]+s\] [\d/]+ tests? run: /;
/** With `--failure-output final`, the tests' own output lies between the summary and this. */
const CLOSING = "error: test run failed";
const STATUS = /^ *(?:TRY \d+ )?([A-Z][A-Z+-]*(?: \+ LEAK| \d+\/\d+)?) \[[ \d.s>]*\] (?:\([^()]*\) )?(\S+) +(\S+)$/;
const UNFINISHED = /^(?:START|SLOW|SLW|RETRY|DELAY|TERMINATING|TRMNTG|SETUP)\b/;

export const nextest: Runner = {
  name: "nextest",
  start: /^ +Starting \d+ tests? across \d+ binar/,
  isSummary(line, _at, _lines, hasStarted) {
    if (!hasStarted) return SUMMARY.test(line);
    return line === CLOSING || (SUMMARY.test(line) && !/ (?:failed|timed out)/.test(line));
  },
  read({ before, summary }) {
    const lines = [...before, summary];
    const counts = lines.findLast((line) => SUMMARY.test(line)) ?? "";
    const tests = new Map<string, NamedTest>();
    const panics = new Map<string, Partial<NamedTest>>();
    for (const { heading: [, outcome, program, title], body } of blocks(lines, STATUS)) {
      const key = `${program} ${title}`;
      const status = /^(?:PASS|LEAK$|FLAKY)/.test(outcome!) ? "passed" : outcome === "SKIP" ? "skipped" : "failed";
      const panic = readPanics(upTo(body, /^ *(?:─{12}|Cancelling |error: )/)).get(title!);
      // A test's output follows any one of its lines: its start, its result or its mention after the summary.
      if (panic) panics.set(key, panic);
      if (!UNFINISHED.test(outcome!)) tests.set(key, { ...titled(title!.split("::")), scope: program, status });
    }
    return {
      passed: tally(counts, "passed"),
      failed: tally(counts, "failed", "timed", "exec"),
      skipped: tally(counts, "skipped"),
      tests: [...tests].map(([key, test]) => test.status === "failed" ? { ...test, ...panics.get(key) } : test),
    };
  },
};
