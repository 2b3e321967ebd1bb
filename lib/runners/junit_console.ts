import { fileOfClass } from "./class_files.ts";
import { OpenTitles } from "./nesting.ts";
import { blocks, firstMatch, type NamedTest, type Project, type Runner, withParameters } from "./runner.ts";

const SUMMARY = /^Test run finished after \d+ ms$/;
/** A branch of the tree, which is drawn in ASCII where the locale is not UTF-8. */
const BRANCH = /^(?:([│ ]*)[├└]─|([| ]*)[+']--) (.*?) (?:(✔|\[OK\])|(✘|\[X\])|[↷■]|\[[SA]\])(?: |$)/;
const FAILURE = /^ {2}(\S[^:]*:.*)$/;

export const junitConsole: Runner = {
  name: "junit-console",
  isSummary: (line, at, lines) => SUMMARY.test(line) && /^\[ +\d+ containers found/.test(lines[at + 1] ?? ""),
  read({ before, after }, project) {
    const amount = (label: string) => Number(firstMatch(after.slice(0, 12), new RegExp(`^\\[ *(\\d+) ${label} `)) ?? 0);
    const branches = readTree(before);
    // A failure's titles are joined by colons, which a title can hold too.
    const known = new Map(branches.map(({ titles }) => [titles.join(":"), titles]));
    const listAt = before.findLastIndex((line) => /^Failures \(\d+\):$/.test(line));
    const failures = blocks(listAt < 0 ? [] : before.slice(listAt), FAILURE)
      .filter(({ body }) => body.some((line) => line.startsWith("    => ")))
      .map(({ heading: [, path], body }) => readFailure(known.get(path!) ?? path!.split(":"), body, project));
    const leaves = branches.filter(({ titles, status }, at) =>
      titles.length > 1 && status !== "failed" && (branches[at + 1]?.titles.length ?? 0) <= titles.length
    );
    return {
      passed: amount("tests successful"),
      failed: amount("tests failed") + amount("containers failed"),
      skipped: amount("tests skipped") + amount("tests aborted"),
      tests: [...leaves.map(({ titles, status }) => ({ ...identify(titles), status })), ...failures],
    };
  },
};

function readTree(lines: string[]): { titles: string[]; status: NamedTest["status"] }[] {
  const outline = new OpenTitles();
  return lines.flatMap((line) => {
    const [, drawn, ascii = "", title, passed, failed] = BRANCH.exec(line) ?? [];
    if (title === undefined) return [];
    const depth = Math.floor(drawn === undefined ? ascii.length / 2 : drawn.length / 3);
    outline.open(depth, title);
    return [{ titles: [...outline.above(depth), title], status: passed ? "passed" : failed ? "failed" : "skipped" }];
  });
}

/** The first title is the engine's. The cases of a parameterized test lie under its method. */
function identify([, ...titles]: string[]): Omit<NamedTest, "status"> {
  const method = titles.findIndex((title) => /^\w+\(.*\)$/.test(title));
  const at = method < 0 ? titles.length - 1 : method;
  return { ...withParameters(titles.slice(at).join(" ")), parents: titles.slice(0, at), scope: "" };
}

function readFailure(titles: string[], body: string[], project: Project): NamedTest {
  const className = firstMatch(body, /^ {4}\w+Source \[className = '([\w.$]+)'/);
  const [error = "", ...rest] = body.slice(body.findIndex((line) => line.startsWith("    => ")));
  const file = className && fileOfClass(className, project);
  return { ...identify(titles), file, status: "failed", detail: [error.replace("=> ", ""), ...rest] };
}
