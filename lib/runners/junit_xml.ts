import { type JunitCase, type JunitFailure, type JunitSuite, parseJunit } from "../junit.ts";
import { fileOfClass } from "./class_files.ts";
import { showsOnlyLoadErrors } from "./load_errors.ts";
import { withoutParents } from "./nesting.ts";
import { nodeTotals, readNodeCases } from "./node.ts";
import { pytestDetail } from "./pytest.ts";
import { counted, type NamedTest, type Project, type ResultFormat, titled, withParameters } from "./runner.ts";
import { causeIn, findError } from "./printed_error.ts";
import { splitLines } from "./streams.ts";

const START = /^(?:<\?xml [^<>]*> *)?<testsuites?(?:[\s>/]|$)/;
const TAG = /<(\/?)testsuites?(?=[\s>/]|$)(?:[^<>]*(\/)>)?/g;
const FILE_NAME = /\.(?:[cm]?[jt]sx?|py|rb|php|lua|sh|bats)$/;
const CLASS_NAME = /^[\w$]+(?:[.\\][\w$]+)*$/;

export const junitXml: ResultFormat = {
  name: "junit",
  find(lines) {
    const reports: [number, number][] = [];
    let [first, depth] = [-1, 0];
    for (const [at, line] of lines.entries()) {
      if (first < 0 && START.test(line)) [first, depth] = [at, 0];
      if (first < 0) continue;
      for (const [, closes, isEmpty] of line.matchAll(TAG)) depth += closes ? -1 : isEmpty ? 0 : 1;
      if (depth > 0) continue;
      reports.push([first, at]);
      first = -1;
    }
    return reports;
  },
  read(lines, project, source) {
    const { suites, cases } = parseJunit(lines.join("\n"), source);
    const totals = nodeTotals(lines);
    if (totals) {
      const tests = cases.map((one) => ({ ...outcomeOf(one), name: one.name, parents: one.suitePath, file: one.file }));
      return readNodeCases(tests, totals, project);
    }
    const tests = suites.flatMap((suite) => suite.cases.map((one) => toTest(one, suite, project)));
    // Deno lists a test and then its steps.
    const leaves = withoutParents(tests.toReversed().sort((a, b) => b.parents.length - a.parents.length));
    const kept = new Set(suites.some(({ path }) => FILE_NAME.test(path[0] ?? "")) ? leaves : tests);
    return counted([...tests.filter((test) => kept.has(test)), ...suites.flatMap(suiteFailure)]);
  },
};

function outcomeOf(
  { name, outcome, failures: [failure], file, line, output }: JunitCase,
): Pick<NamedTest, "status" | "detail" | "place"> {
  return {
    status: outcome === "error" ? "failed" : outcome,
    detail: output ? causeIn(splitLines(output)) : failure && detailOf(failure, name),
    place: file && line ? `${file}:${line}` : undefined,
  };
}

/** The body as a rule repeats the message, and some runners head it with the test's name. */
function detailOf({ message, body }: JunitFailure, name: string): string[] {
  const [said, lines] = [splitLines(message), splitLines(body)];
  if (lines.some((line) => line.startsWith("E   "))) return pytestDetail(lines);
  if (lines.some((line) => line.startsWith('  File "'))) return findError(lines)!;
  const isHeading = name !== "" && lines.length > 1 &&
    (lines[0]!.includes(`::${name}`) || lines[0]!.includes(` › ${name}`));
  const rest = lines.slice(isHeading ? 1 : 0);
  const opening = said[0]!.replace(/^Uncaught /, "").slice(0, 20);
  return rest.some((line) => line.includes(opening)) ? rest : [...said, ...rest];
}

function toTest(one: JunitCase, suite: JunitSuite, project: Project): NamedTest {
  const { name, classname, suitePath } = one;
  const outcome = outcomeOf(one);
  const file = one.file ?? suite.file ?? [classname, ...suitePath].find((text) => FILE_NAME.test(text));
  const standsForFile = name === file || (classname === "" && one.failures[0]?.message === "collection failure");
  if (standsForFile && outcome.status === "failed") {
    const path = file ?? fileOfClass(name, project);
    return { ...outcome, name: path ?? name, parents: [], file: path, loadError: true };
  }
  if (file !== undefined && suitePath[0] === file) {
    return { ...outcome, ...titled([...suitePath.slice(1), ...name.split(/ [>›] /)]), file };
  }
  const owner = classname === name || classname === file ? "" : classname;
  if (!CLASS_NAME.test(owner)) {
    // Without a class, only the suite tells two tests of one name apart.
    const scope = file === undefined && owner === "" ? suitePath.at(-1) : undefined;
    return { ...outcome, name, parents: owner ? [owner] : [], file, scope };
  }
  const path = owner.split(/[.\\]/);
  // A dotted name that ends in lower case is a module's.
  const parents = path.length === 1 || /^[A-Z]/.test(path.at(-1)!) ? path.pop()!.split("$") : [];
  const place = file === undefined ? { scope: path.join("."), file: fileOfClass(owner, project) } : { file };
  return { ...outcome, ...withParameters(name), parents, ...place };
}

function suiteFailure({ path, file, errors: [error] }: JunitSuite): NamedTest[] {
  if (!error) return [];
  const detail = detailOf(error, "");
  const name = file ?? (path.at(-1) || "(report)");
  return [{
    name,
    parents: [],
    file,
    status: "failed",
    detail,
    loadError: error.body === "" || showsOnlyLoadErrors(detail),
  }];
}
