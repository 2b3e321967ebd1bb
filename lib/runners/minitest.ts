import { blocks, type NamedTest, type Runner, tally } from "./runner.ts";

const SUMMARY = /^\d+ (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors, \d+ skips$/;
/** Rails leaves out the number. */
const ENTRY = /^(?: *\d+\) )?(Failure|Error|Skipped):$/;
const TITLE = /^([^#]*)#(test_.*?)(?: \[(([^[\]]+):\d+)\])?:$/;
const STARTED = /^([^#\s][^#]*)#(test_.*?) =(?: |$)/;
const ENDED = /\d s = ([.FES])$/;
const FRAME = /^ +(\S[^:]*\.rb):\d+:in /;

export const minitest: Runner = {
  name: "minitest",
  isSummary: (line) => SUMMARY.test(line),
  read({ before, summary }) {
    const [failed, skipped] = [tally(summary, "failures", "errors"), tally(summary, "skips")];
    const explained = blocks(before, ENTRY).flatMap(({ heading: [, kind], body: [title = "", ...detail] }) => {
      const [, suite, name, place, file] = TITLE.exec(title) ?? [];
      if (name === undefined) return [];
      const frames = detail.flatMap((line) => FRAME.exec(line)?.[1] ?? []);
      const own = file ?? frames.findLast((path) => /(?:\btest_\w+|_test|_spec)\.rb$/.test(path));
      const status = kind === "Skipped" ? "skipped" : "failed";
      return [{ ...identify(suite!, name), status, file: own, place, detail } satisfies NamedTest];
    });
    return {
      passed: Math.max(0, tally(summary, "runs", "tests") - failed - skipped),
      failed,
      skipped,
      tests: [...readPasses(before), ...explained],
    };
  },
};

/** Tests written with `it` are numbered, and a new one moves the numbers of those after it. */
function identify(suite: string, name: string): Omit<NamedTest, "status"> {
  return { name: name.replace(/^test_\d{4}_/, ""), parents: suite.split("::"), scope: "" };
}

/** The passes of a verbose run. What a test prints comes between its name and its outcome. */
function readPasses(lines: string[]): NamedTest[] {
  const tests: NamedTest[] = [];
  let running: Omit<NamedTest, "status"> | undefined;
  for (const line of lines) {
    const [, suite, name] = STARTED.exec(line) ?? [];
    if (name) running = identify(suite!, name);
    const outcome = ENDED.exec(line)?.[1];
    if (running && outcome === ".") tests.push({ ...running, status: "passed" });
    if (outcome) running = undefined;
  }
  return tests;
}
