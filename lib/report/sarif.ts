import { posix } from "node:path";
import { type Finding, splitLocation } from "../finding.ts";
import type { RuleInfo } from "../rule.ts";
import { shortHash } from "../system/hash.ts";
import { count, printable } from "../words.ts";
import { type CheckReport, describeFinding } from "./check_report.ts";
import { jsonText, pathUrl } from "./escape.ts";

/** GitHub refuses a run that has more. */
const MOST_RESULTS = 25_000;

/** SARIF 2.1.0, as GitHub code scanning takes it. */
export function renderSarif(report: CheckReport): string {
  const all = [
    ...report.findings.map((finding) => ({ finding, level: "error" })),
    ...report.warnings.map((finding) => ({ finding, level: "warning" })),
  ];
  const shown = all.slice(0, MOST_RESULTS);
  const codes = [...new Set(shown.map(({ finding }) => finding.code))].sort();
  const fingerprint = fingerprinter();
  const leftOut = all.length - shown.length;
  return log({
    tool: { driver: { name: report.tool, rules: codes.map((code) => describeRule(code, report.rules)) } },
    invocations: [{
      executionSuccessful: true,
      toolExecutionNotifications: leftOut > 0
        ? [{ level: "warning", message: message(`Left out: ${count(leftOut, "more result")}`) }]
        : undefined,
    }],
    results: shown.map(({ finding, level }) => ({
      ruleId: finding.code,
      ruleIndex: codes.indexOf(finding.code),
      level,
      message: message(describeFinding(finding)),
      // GitHub refuses the whole upload if one result has no location.
      locations: [locate(finding.location ?? report.defaultPath ?? ".", report.prefix)],
      partialFingerprints: { "lcFinding/v1": fingerprint(finding) },
    })),
    properties: report.properties,
  });
}

/** A run that did not finish. It has no `results`, since an empty list would close every alert. */
export function renderFailedSarif(tool: string, reason: string): string {
  return log({
    tool: { driver: { name: tool } },
    invocations: [{
      executionSuccessful: false,
      toolExecutionNotifications: [{ level: "error", message: message(reason) }],
    }],
  });
}

function log(run: object): string {
  const schema = "https://json.schemastore.org/sarif-2.1.0.json";
  return jsonText({ $schema: schema, version: "2.1.0", runs: [run] });
}

/** In a SARIF message, `[text](target)` is a link. */
function message(text: string): { text: string } {
  return { text: printable(text).replaceAll("](", "\\](") };
}

function describeRule(code: string, rules: readonly RuleInfo[]): object {
  const { summary = code, why = summary } = rules.find((rule) => rule.code === code) ?? {};
  return {
    id: code,
    shortDescription: { text: summary },
    fullDescription: { text: why },
    help: { text: `${why}\n\nSee: lc explain ${code}` },
  };
}

function locate(location: string, prefix = ""): object {
  const { path, line } = splitLocation(location);
  const slashed = path.replaceAll("\\", "/");
  const [root = "", drive] = /^(?:([a-z]:)\/|\/)/i.exec(slashed) ?? [];
  const uri = (root && `file:///${drive ? root : ""}`) +
    pathUrl(root || !prefix ? slashed.slice(root.length) : posix.join(prefix, slashed));
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: line || 1 } } };
}

/** A finding keeps its fingerprint when its line moves, and findings that are alike get one each. */
function fingerprinter(): (finding: Finding) => string {
  const seen = new Map<string, number>();
  return ({ code, id, message, location = "" }) => {
    const hash = shortHash(JSON.stringify([code, id ?? message, splitLocation(location).path]));
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    return `${hash}:${seen.get(hash)}`;
  };
}
