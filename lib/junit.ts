import { decodeXML } from "npm:entities@9.0.0/decode";
import { XMLParser, XMLValidator } from "npm:fast-xml-parser@5.12.1";
import { InputError, messageOf } from "./errors.ts";
import { LIMITS } from "./limits.ts";
import { count, stripEscapes } from "./words.ts";

/** One `<failure>` or `<error>`, or its like from a re-run. What the report leaves out is empty. */
export interface JunitFailure {
  kind: "failure" | "error";
  message: string;
  type: string;
  /** The text inside it, which is usually a stack trace. */
  body: string;
}

export interface JunitCase {
  /** The names of the suites around it, outermost first. */
  suitePath: string[];
  classname: string;
  name: string;
  file?: string;
  line?: number;
  outcome: "passed" | "failed" | "error" | "skipped";
  /** Why it failed. Empty unless the outcome is `failed` or `error`. */
  failures: JunitFailure[];
  /** Its other attempts that failed. A case that passed and has some is flaky. */
  reruns: JunitFailure[];
  /** What it printed, where it failed and the report gives no other cause. */
  output?: string;
}

export interface JunitSuite {
  /** Its name, after those of the suites around it. Empty for `<testsuites>`. */
  path: string[];
  file?: string;
  package?: string;
  /** The cases that lie directly in it. */
  cases: JunitCase[];
  /** Whether its runner is known to write each test once, so that cases of one name are different tests. */
  neverRepeats: boolean;
  /** Failures that belong to no case, as when a file does not load or a hook throws. */
  errors: JunitFailure[];
}

export interface JunitReport {
  /** Every suite, each before those inside it. */
  suites: JunitSuite[];
  /** Every case, in the report's order. Several may have one name. */
  cases: JunitCase[];
}

interface XmlElement {
  tag: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
}

const SUITE_START = /<testsuites?[\s>/]/;
const SUITE_TAGS = ["testsuite", "testsuites"];
const FAILURE_TAGS = ["failure", "error"];
/** Surefire, nextest and Gradle's `mergeReruns` keep all attempts inside one case. */
const RERUN_TAGS = ["flakyFailure", "flakyError", "rerunFailure", "rerunError"];
/** GoogleTest and ctest say so with no `<skipped>`. */
const NOT_RUN = /^(?:notrun|disabled|skipped)$/;
/** Reports of runners that let two tests share a name, and never write one test twice. */
const NEVER_REPEATS = /^(?:(?:jest|vitest|mocha) tests|bun test|rspec\d*|deno test)$/i;
const UNEXPLAINED: JunitFailure = { kind: "failure", message: "", type: "", body: "" };

/** Whether a text has the start of a JUnit report in it. */
export function hasJunit(text: string): boolean {
  return SUITE_START.test(text);
}

/**
 * Reads one JUnit XML report, or several in a row, also among other output. A report that is cut off or malformed
 * is an `InputError` that calls it `name`.
 */
export function parseJunit(text: string, name: string): JunitReport {
  const { suites, cases } = readSuite(parseXml(text, name), [], false);
  return { suites: suites.filter(({ path, cases, errors }) => path.length + cases.length + errors.length > 0), cases };
}

function readSuite(element: XmlElement, outer: string[], outerNeverRepeats: boolean): JunitReport {
  const { name = "", file, filepath, package: packageName } = element.attributes;
  const path = element.tag === "testsuite" ? [...outer, name] : outer;
  const elements = childrenOf(element, ["testcase"]);
  // Node's reporter has no name of its own, and is alone in this attribute.
  const isNode = elements.some(({ attributes }) => "failure" in attributes);
  const neverRepeats = outerNeverRepeats || isNode || NEVER_REPEATS.test(name);
  const written = elements.map((child) => toCase(child, path));
  const folded = neverRepeats ? written : foldRepeats(written, name === "pytest" ? foldPytest : foldRetries);
  const suite = {
    path,
    file: file || filepath || undefined,
    package: packageName || undefined,
    cases: folded.filter((one) => one !== undefined),
    neverRepeats,
    errors: [...childrenOf(element, FAILURE_TAGS).map(toFailure), ...onlyCounted(element)],
  };
  let at = 0;
  const parts = childrenOf(element, ["testcase", ...SUITE_TAGS]).map((child): JunitReport => {
    if (child.tag !== "testcase") return readSuite(child, path, neverRepeats);
    const one = folded[at++];
    return { suites: [], cases: one ? [one] : [] };
  });
  return { suites: [suite, ...parts.flatMap(({ suites }) => suites)], cases: parts.flatMap(({ cases }) => cases) };
}

/** Some runners write nothing but a number when a suite does not load. */
function onlyCounted(suite: XmlElement): JunitFailure[] {
  const counted = countedFailures(suite);
  if (counted === 0 || suite.children.some(showsFailure)) return [];
  return [{ ...UNEXPLAINED, kind: "error", message: `the report counts ${count(counted, "failure")} and shows none` }];
}

function countedFailures({ attributes: { failures, errors } }: XmlElement): number {
  return (wholeNumber(failures) ?? 0) + (wholeNumber(errors) ?? 0);
}

function showsFailure(element: XmlElement): boolean {
  return FAILURE_TAGS.includes(element.tag) || RERUN_TAGS.includes(element.tag) ||
    (SUITE_TAGS.includes(element.tag) && countedFailures(element) > 0) || element.children.some(showsFailure);
}

function toCase(element: XmlElement, suitePath: string[]): JunitCase {
  const { classname = "", name = "", file, line, status = "" } = element.attributes;
  const skips = childrenOf(element, ["skipped"]);
  // Node writes the failure of a test that is marked as to do, and does not count it.
  const isTodo = skips.some(({ attributes }) => attributes.type === "todo");
  const failures = isTodo ? [] : childrenOf(element, FAILURE_TAGS).map(toFailure);
  const isUnexplained = failures.length > 0 &&
    failures.every(({ message, body }) => !body && /^(?:Failed)?$/.test(message));
  const output = isUnexplained && childrenOf(element, ["system-out"])[0]?.text.trim();
  return {
    suitePath,
    classname,
    name,
    file: file || undefined,
    line: wholeNumber(line) || undefined,
    outcome: outcomeOf(failures) ?? (skips.length > 0 || NOT_RUN.test(status) ? "skipped" : "passed"),
    failures,
    reruns: childrenOf(element, RERUN_TAGS).map(toFailure),
    ...(output && { output }),
  };
}

function outcomeOf([first]: JunitFailure[]): "failed" | "error" | undefined {
  return first && (first.kind === "error" ? "error" : "failed");
}

function toFailure(element: XmlElement): JunitFailure {
  const { message = "", type = "" } = element.attributes;
  const body = (childrenOf(element, ["stackTrace"])[0] ?? element).text;
  return { kind: /error/i.test(element.tag) ? "error" : "failure", message, type, body: body.trim() };
}

/** Where `fold` takes cases for attempts at one test, the first becomes that test and the others become gaps. */
function foldRepeats(
  cases: JunitCase[],
  fold: (repeats: JunitCase[]) => JunitCase | undefined,
): (JunitCase | undefined)[] {
  const byName = Map.groupBy(cases, ({ classname, name, file, line }) => [classname, name, file, line].join("\0"));
  const folded = new Map<JunitCase, JunitCase | undefined>();
  for (const repeats of byName.values()) {
    const whole = repeats.length > 1 ? fold(repeats) : undefined;
    if (whole) repeats.forEach((one, at) => folded.set(one, at === 0 ? whole : undefined));
  }
  return cases.map((one) => folded.has(one) ? folded.get(one) : one);
}

/** Gradle and gotestsum write each attempt as a case, and stop at the first that passes. */
function foldRetries(repeats: JunitCase[]): JunitCase | undefined {
  const [earlier, last] = [repeats.slice(0, -1), repeats.at(-1)!];
  if (last.outcome !== "passed" || earlier.some(({ failures }) => failures.length === 0)) return undefined;
  return { ...last, reruns: earlier.flatMap(({ failures }) => failures) };
}

/** pytest-rerunfailures leaves a failed attempt blank, and pytest gives an error in teardown a case of its own. */
function foldPytest(repeats: JunitCase[]): JunitCase {
  const last = repeats.at(-1)!;
  const failures = repeats.flatMap(({ failures }) => failures).sort((a, b) => b.kind.localeCompare(a.kind));
  const reruns = repeats.slice(0, -1).filter(({ outcome }) => outcome === "passed").map(() => UNEXPLAINED);
  return { ...last, outcome: outcomeOf(failures) ?? last.outcome, failures, reruns };
}

function childrenOf({ children }: XmlElement, tags: string[]): XmlElement[] {
  return children.filter(({ tag }) => tags.includes(tag));
}

function wholeNumber(text = ""): number | undefined {
  return /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

function parseXml(text: string, name: string): XmlElement {
  const start = text.search(SUITE_START);
  if (start < 0) throw new InputError(`${name}: not a JUnit report: it has no <testsuite>`);
  // Runners print around the report, and Node leaves colour codes inside it.
  const end = Math.max(...["</testsuites>", "</testsuite>"].map((tag) => text.lastIndexOf(tag) + tag.length));
  const cutOff = text.includes("<testsuite", end);
  const body = stripEscapes(text.slice(start, cutOff || end < start + 14 ? undefined : end))
    // deno-lint-ignore no-control-regex
    .replace(/<\?xml [^<>]*>|[\x00-\x08\x0b\x0c\x0e-\x1f]/g, "");
  const xml = `<testsuites>${body}</testsuites>`;
  const verdict = XMLValidator.validate(xml);
  if (verdict !== true) {
    const line = text.slice(0, start).split("\n").length + verdict.err.line - 1;
    throw new InputError(`${name}:${line}: not valid XML, or cut off: ${verdict.err.msg}`);
  }
  try {
    const [root] = new XMLParser({
      preserveOrder: true,
      ignoreAttributes: false,
      attributeNamePrefix: "",
      cdataPropName: "#cdata",
      processEntities: false,
      parseTagValue: false,
      trimValues: false,
      maxNestedTags: LIMITS.nesting,
    }).parse(xml);
    return toElement(root);
  } catch (error) {
    throw new InputError(`${name}: not valid XML: ${messageOf(error)}`);
  }
}

/** As the parser gives it: one key is the tag, which holds the children, and `:@` holds the attributes. */
type ParsedNode = Record<string, unknown>;

function toElement(node: ParsedNode): XmlElement {
  const decode = (text: string): string => stripEscapes(decodeXML(text));
  const tag = Object.keys(node).find((key) => key !== ":@")!;
  const attributes = Object.entries(node[":@"] ?? {}).map(([key, value]) => [key, decode(value).trim()]);
  const element: XmlElement = { tag, attributes: Object.fromEntries(attributes), children: [], text: "" };
  for (const child of node[tag] as ParsedNode[]) {
    if ("#text" in child) element.text += decode(child["#text"] as string);
    else if ("#cdata" in child) element.text += (child["#cdata"] as ParsedNode[])[0]?.["#text"] ?? "";
    else element.children.push(toElement(child));
  }
  return element;
}
