import { blocks, type NamedTest, type Runner, tally } from "./runner.ts";

const SUMMARY = /^\d+ tests, \d+ assertions, \d+ failures, \d+ errors, \d+ pendings, \d+ omissions, \d+ notifications$/;
const RULE = /^={20,}$/;
const FAULT = /^(Failure|Error|Pending): (.*?)\(([A-Z][^()]*)\)(?::(.*))?$/;
const OMISSION = /\[(test.*)\(([A-Z][^()]*)\)\]$/;
const LONGEST_TITLE = 1000;
const FRAME = /^(\S[^:]*\.rb):\d+:in /;
const QUOTED = /^ +(?:=> +)?\d+:(?: |$)/;

export const testUnit: Runner = {
  name: "test-unit",
  isSummary: (line) => SUMMARY.test(line),
  read({ before, summary }) {
    const [failed, skipped] = [tally(summary, "failures", "errors"), tally(summary, "pendings", "omissions")];
    const tests = blocks(before, RULE).flatMap(({ body }) => readFault(body));
    // A test can fail and then raise in its teardown, which are two faults.
    const faulty = new Set(tests.map(({ parents, name, parameters }) => [parents, name, parameters].join()));
    const unpassed = failed + skipped - (tests.length - faulty.size);
    return { passed: Math.max(0, tally(summary, "tests") - unpassed), failed, skipped, tests };
  },
};

function readFault([heading = "", ...body]: string[]): NamedTest[] {
  const frames = body.filter((line) => FRAME.test(line));
  const paths = frames.map((frame) => FRAME.exec(frame)![1]!);
  const file = paths.findLast((path) => /(?:^|\/)(?:test[-_]\w+|\w+_test)\.rb$/.test(path)) ?? paths.at(-1);
  if (heading.startsWith("Omission: ")) {
    const [, title, suite] = [heading, ...body].map((line) =>
      OMISSION.exec(line.slice(-LONGEST_TITLE))
    ).find(Boolean) ?? [];
    return title ? [{ ...identify(title, suite!), file, status: "skipped" }] : [];
  }
  const [, kind, title, suite, said = ""] = FAULT.exec(heading) ?? [];
  if (title === undefined) return [];
  // The values can stand below the frames, and each on a line of its own.
  const message = [said, ...body.filter((line) => !FRAME.test(line) && !QUOTED.test(line))].join("\n")
    .replace(/> expected but was\n */, "> expected but was ").split("\n");
  return [{
    ...identify(title, suite!),
    file,
    status: kind === "Pending" ? "skipped" : "failed",
    detail: [...message, ...frames],
  }];
}

function identify(title: string, suite: string): Omit<NamedTest, "status"> {
  const [, name, parameters] = /^(\w+)(\[.*\])$/.exec(title) ?? [];
  return { name: name ?? title.replace(/^test: /, ""), parameters, parents: suite.split("::"), scope: "" };
}
