import { blocks, firstMatch, type NamedTest, type Runner, tally, titled, upTo } from "./runner.ts";

const SUMMARY = /^ +Tests {2}(?:no tests|\d+ [a-z][a-z\d |]* \(\d+\))$/;
const NO_FILES = /^No test files found, exiting with code \d$/;
/** Only the verbose reporter lists every pass, and only it starts the line with the file. */
const LISTED = /^ ([✓↓□]) {1,2}(\S.*?)(?: \d+ms)?(?: \((?:retry|repeat) x\d+\))?(?: \d+ MB heap used)?$/;
const FAILURE = /^ FAIL {2,3}(\S.*)$/;

export const vitest: Runner = {
  name: "vitest",
  isSummary: (line) => SUMMARY.test(line) || NO_FILES.test(line),
  read({ before, summary }) {
    const root = firstMatch(before, /^ RUN {2}v\S+ (.+)$/);
    const failures = readFailures(before, root);
    const listed = before.flatMap((line): NamedTest[] => {
      const [, mark, title] = LISTED.exec(line) ?? [];
      return title?.includes(" > ") ? [{ ...identify(title, root), status: mark === "✓" ? "passed" : "skipped" }] : [];
    });
    return {
      passed: tally(summary, "passed"),
      failed: Math.max(tally(summary, "failed"), failures.length),
      skipped: tally(summary, "skipped", "todo", "expected"),
      tests: [...listed, ...failures],
    };
  },
};

/** Reads `|project| file > suite > name`, or `file [ file ]` for a file that did not load. */
function identify(title: string, root: string | undefined): Omit<NamedTest, "status"> {
  const [place = "", ...titles] = title.split(" > ");
  // In colour, a project's name is padded instead of standing between bars.
  const [label = "", barred, padded] = /^(?:\|([^|]+)\| |(\S+) {2})/.exec(place) ?? [];
  const project = barred ?? padded;
  const name = place.slice(label.length).split(" [ ")[0]!;
  const file = root ? `${root}/${name}` : name;
  if (titles.length === 0) return { name: file, parents: [], file, loadError: true };
  return { ...titled(titles), file, parameters: project && ` |${project}|` };
}

function readFailures(lines: string[], root: string | undefined): NamedTest[] {
  const failures = new Map<string, NamedTest>();
  let detail: string[] = [];
  // Tests that failed in the same way are listed together, above their one error.
  for (const { heading: [, title], body } of blocks(lines, FAILURE).reverse()) {
    if (body.some(Boolean)) detail = upTo(body, /^⎯/);
    failures.set(title!, { ...identify(title!, root), status: "failed", detail });
  }
  return [...failures.values()].reverse();
}
