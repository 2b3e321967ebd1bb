import { type Finding, splitLocation } from "../finding.ts";
import { type CheckReport, describeFinding } from "./check_report.ts";
import { escapeXml } from "./escape.ts";

type Attributes = Record<string, string | number | undefined>;

/** JUnit XML: a suite for each report and a case for each id. A finding with no id is a case named by its code. */
export function renderJunit(reports: CheckReport | readonly CheckReport[]): string {
  return document([reports].flat().map(suite));
}

/** A run that did not finish: one case, in error. */
export function renderFailedJunit(tool: string, reason: string): string {
  const error = element("error", { message: reason });
  const only = element("testcase", { classname: tool, name: tool }, [error]);
  return document([
    element("testsuite", { name: tool, tests: 1, failures: 0, errors: 1, skipped: 0 }, [only]),
  ]);
}

function suite(report: CheckReport): string[] {
  const testCase = (name: string, children: string[][] = [], place: Attributes = {}) =>
    element("testcase", { classname: report.suite, name, ...place }, children);
  const failing = Map.groupBy(report.findings, ({ id, code }) => id ?? code);
  const skipped = (report.skipped ?? []).filter(({ id }) => !failing.has(id));
  const cases = [
    ...[...failing].map(([name, findings]) => testCase(name, [failure(findings)], placeOf(findings))),
    ...skipped.map(({ id, reason }) => testCase(id, [element("skipped", { message: reason })])),
    ...report.passed.filter((id) => !failing.has(id)).map((id) => testCase(id)),
  ];
  // Readers take a file with no case for a run that crashed.
  if (cases.length === 0) cases.push(testCase(report.tool));
  const properties = Object.entries(report.properties ?? {})
    .map(([name, value]) => element("property", { name, value }));
  const counts = { tests: cases.length, failures: failing.size, errors: 0, skipped: skipped.length };
  return element("testsuite", { name: report.suite, ...counts }, [
    ...(properties.length > 0 ? [element("properties", {}, properties)] : []),
    ...cases,
    ...(report.warnings.length > 0 ? [element("system-err", {}, describeAll(report.warnings))] : []),
  ]);
}

/** Most readers show only a case's first failure, so one holds all of its findings. */
function failure(findings: Finding[]): string[] {
  return element(
    "failure",
    { type: findings[0]!.code, message: findings[0]!.message },
    describeAll(findings),
  );
}

function describeAll(findings: readonly Finding[]): string {
  return findings.map((finding) =>
    `${[finding.code, finding.location].filter(Boolean).join(" at ")}\n${describeFinding(finding)}`
  )
    .join("\n\n");
}

function placeOf(findings: Finding[]): Attributes {
  const location = findings.find((finding) => finding.location)?.location;
  const { path, line } = location === undefined ? {} as Attributes : splitLocation(location);
  return { file: path, line };
}

function document(suites: string[][]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", {}, suites).join("\n")}\n`;
}

/** The lines of an element that holds text or other elements. */
function element(name: string, attributes: Attributes, content: string | string[][] = []): string[] {
  const pairs = Object.entries(attributes).filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${escapeXml(String(value))}"`).join("");
  if (content.length === 0) return [`<${name}${pairs}/>`];
  if (typeof content === "string") return [`<${name}${pairs}>${escapeXml(content)}</${name}>`];
  return [`<${name}${pairs}>`, ...content.flat().map((line) => `  ${line}`), `</${name}>`];
}
