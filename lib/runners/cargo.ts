import { blocks, firstMatch, type NamedTest, type Runner, tally, titled, upTo } from "./runner.ts";
import type { TestStatus } from "./test_report.ts";

const SUMMARY = /^test result: (?:ok|FAILED)\. \d+ passed; \d+ failed; \d+ ignored;/;
const TARGET = /^ +Running (unittests )?(\S.*\.rs) \(/;
const STARTED = /^test (\S.*?)(?: - should panic| - compile(?: fail)?)? \.\.\.(?: (.*))?$/;
const DOC_TEST = /^(\S.*?\.\w+) - (?:(\S+) )?\(line \d+\)$/;
const PANIC = /^ *thread '([^']+)' (?:\(\d+\) )?panicked at (([^\s:][^:]*\.rs):\d+)/;
const AFTER_PANIC = /^ *(?:note: run with |stack backtrace:|failures:$|FAILED$|ok$|test \S+.* \.\.\.|---- )/;
const OUTCOMES: Record<string, TestStatus> = { ok: "passed", FAILED: "failed", ignored: "skipped" };

export const cargo: Runner = {
  name: "cargo",
  isSummary: (line) => SUMMARY.test(line),
  read({ before, summary, after }) {
    const { scope, file } = readTarget(before, after);
    const outputs = new Map(
      blocks(before, /^---- (.+) stdout ----$/).map(({ heading, body }) => [heading[1], body]),
    );
    const panics = readPanics(before);
    const tests = [...readOutcomes(before)].map(([title, status]): NamedTest => {
      const [, source, item = "(module)"] = DOC_TEST.exec(title) ?? [];
      const printed = outputs.get(title) ?? [];
      if (source) {
        const loadError = printed.some((line) => line.startsWith("Couldn't compile the test"));
        const detail = readPanics(printed).get("main")?.detail ?? upTo(printed, AFTER_PANIC);
        return { name: item, parents: [], parameters: " (doc)", file: source, status, loadError, detail };
      }
      // A unit test lies in the file that it panics in, as a rule; in a workspace that path is also the whole one.
      const panic = panics.get(title);
      const located = file === undefined || panic?.file?.endsWith(file) ? panic?.file : file;
      const detail = panic?.detail ?? upTo(printed, AFTER_PANIC);
      return { ...titled(title.split("::")), scope, file: located, status, place: panic?.place, detail };
    });
    return {
      passed: tally(summary, "passed"),
      failed: tally(summary, "failed"),
      skipped: tally(summary, "ignored"),
      tests,
    };
  },
};

/** The last panic of each thread, which is named after its test. */
export function readPanics(lines: readonly string[]): Map<string, Pick<NamedTest, "file" | "place" | "detail">> {
  return new Map(
    blocks(lines, PANIC).map(({ heading: [, thread, place, path], body }) => {
      // Any other path lies in a dependency, or in Rust's own library.
      const file = /^\w/.test(path!) ? path : undefined;
      return [thread!, { file, place, detail: upTo(body, AFTER_PANIC) }];
    }),
  );
}

/** The test program that ran. With -q, only the advice after a failure names it. */
function readTarget(before: string[], after: string[]): { scope: string; file?: string } {
  const running = before.findLast((line) => TARGET.test(line));
  if (running) {
    const [, isUnit, file] = TARGET.exec(running)!;
    const program = running.split(/[\\/]/).at(-1)!.split("-")[0]!;
    return { scope: program, file: isUnit ? undefined : file };
  }
  const flags = firstMatch(after.slice(0, 3), /^error: test failed, to rerun pass `(.*)`$/)?.split(" ") ?? [];
  const program = flags.findLast((flag) => !flag.startsWith("-")) ?? "";
  return {
    scope: program.replaceAll("-", "_"),
    file: flags.includes("--test") ? `tests/${program}.rs` : undefined,
  };
}

function readOutcomes(lines: string[]): Map<string, TestStatus> {
  const outcomes = new Map<string, TestStatus>();
  /** With --nocapture, what a test prints comes between its name and its outcome. */
  let running: string | undefined;
  for (const line of lines) {
    const [, title, rest] = STARTED.exec(line) ?? [];
    running = title ?? running;
    const outcome = /^(ok|FAILED|ignored)(?:,|$)/.exec(rest ?? line)?.[1];
    if (running === undefined || outcome === undefined) continue;
    outcomes.set(running, OUTCOMES[outcome]!);
    running = undefined;
  }
  const listAt = lines.lastIndexOf("failures:");
  for (const line of listAt < 0 ? [] : lines.slice(listAt)) {
    if (line.startsWith("    ")) outcomes.set(line.trim(), "failed");
  }
  // Tests end in any order, and doc tests of one item differ only in their place.
  return new Map([...outcomes].sort(([a], [b]) => a.length - b.length || (a < b ? -1 : 1)));
}
