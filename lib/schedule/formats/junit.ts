import { decodeXML } from "npm:entities@9.0.0/decode";
import { XMLParser, XMLValidator } from "npm:fast-xml-parser@5.12.1";
import { InputError, messageOf } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { stripEscapes } from "../../words.ts";
import type { Scan, Sighting } from "../scan.ts";

/** One key is the tag, which holds the children; `:@` holds the attributes. */
type XmlNode = Record<string, unknown>;

interface TestCase {
  /** Its suites, its class and its name. */
  names: string[];
  node: XmlNode;
}

const children = (node: XmlNode, tag: string): XmlNode[] => (node[tag] ?? []) as XmlNode[];

function attribute(node: XmlNode, name: string): string {
  return decodeXML((node[":@"] as Record<string, string> | undefined)?.[name] ?? "");
}

/** Reads one JUnit XML report, or several in a row. A test that was skipped is not covered. */
export function readJunit(text: string, name: string): Scan {
  const sightings: Sighting[] = [];
  const covered = new Set<string>();
  const repeats = new Map<string, number>();
  for (const { names, node } of testCases(parse(text, name), [])) {
    const path = attribute(node, "file") || undefined;
    const title = names.filter((part, at) => part && part !== names[at - 1]).join(" › ") || "(no name)";
    const place = `${path ?? ""} ${title}`.trim();
    const repeat = (repeats.get(place) ?? 0) + 1;
    repeats.set(place, repeat);
    const subject = repeat > 1 ? `${place} #${repeat}` : place;
    const outcomes = children(node, "testcase");
    if (outcomes.some((outcome) => "skipped" in outcome)) continue;
    const failure = outcomes.find((outcome) => "failure" in outcome || "error" in outcome);
    covered.add(subject);
    if (!failure) continue;
    const cause = stripEscapes(attribute(failure, "message")).trim().split("\n", 1)[0];
    const line = Number(/^\d{1,9}$/.exec(attribute(node, "line"))) || undefined;
    sightings.push({ key: subject, subject, message: cause ? `${title}: ${cause}` : title, path, line });
  }
  if (repeats.size === 0) throw new InputError(`${name}: the JUnit report has no test case`);
  return { sightings, covered };
}

function parse(text: string, name: string): XmlNode[] {
  const start = text.search(/<testsuites?[\s>/]/);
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
    return new XMLParser({
      preserveOrder: true,
      ignoreAttributes: false,
      attributeNamePrefix: "",
      processEntities: false,
      parseTagValue: false,
      maxNestedTags: LIMITS.nesting,
    }).parse(xml);
  } catch (error) {
    throw new InputError(`${name}: not valid XML: ${messageOf(error)}`);
  }
}

function* testCases(nodes: XmlNode[], suites: string[]): Generator<TestCase> {
  for (const node of nodes) {
    if ("testcase" in node) {
      yield { names: [...suites, attribute(node, "classname"), attribute(node, "name")], node };
    } else if ("testsuite" in node) {
      yield* testCases(children(node, "testsuite"), [...suites, attribute(node, "name")]);
    } else yield* testCases(children(node, "testsuites"), suites);
  }
}
