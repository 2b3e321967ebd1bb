import { unescape } from "node:querystring";
import { InputError } from "../../errors.ts";
import { validate } from "../../validate.ts";
import { shorten } from "../../words.ts";
import type { Scan, Sighting } from "../scan.ts";
import { parseJson } from "./json.ts";
import { SarifLog, type SarifResult, type SarifRule, type SarifRun } from "./sarif_schema.ts";

const NOT_FAILURES = new Set(["pass", "informational", "notApplicable"]);

export function readSarif(text: string, name: string): Scan {
  const { runs } = validate(SarifLog, parseJson(text, name), `${name}: not a SARIF report`);
  const sightings = runs.flatMap((run) => {
    const rulesById = new Map(run.tool?.driver.rules.map((rule) => [rule.id, rule]));
    return resultsOf(run, name)
      .filter(({ kind, baselineState }) => !NOT_FAILURES.has(kind ?? "") && baselineState !== "absent")
      .map((result) => toSighting(result, run, rulesById));
  });
  return { sightings };
}

/** The results of a run that says that it finished. */
function resultsOf({ invocations, results }: SarifRun, name: string): SarifResult[] {
  for (const invocation of invocations) {
    const error = [...invocation.toolExecutionNotifications, ...invocation.toolConfigurationNotifications]
      .find(({ level }) => level === "error");
    if (!error && invocation.executionSuccessful !== false) continue;
    const cause = error?.message?.text ? `: ${shorten(error.message.text, 300)}` : "";
    throw new InputError(`${name}: the scanner says that its analysis failed${cause}`);
  }
  if (!results) throw new InputError(`${name}: a run has no "results", so no analysis took place`);
  return results;
}

function toSighting(
  result: SarifResult,
  { tool, artifacts }: SarifRun,
  rulesById: Map<unknown, SarifRule>,
): Sighting {
  const indexed = tool?.driver.rules[result.ruleIndex ?? result.rule?.index ?? -1];
  const rule = result.ruleId ?? result.rule?.id ?? indexed?.id ?? undefined;
  const { text, markdown, id, arguments: values } = result.message;
  const template = text ?? markdown ??
    (indexed ?? rulesById.get(rule))?.messageStrings?.[id ?? ""]?.text;
  const message = template?.replace(/\{(\d+)\}/g, (whole, at) => values[at] ?? whole) ?? values.join(", ");
  const { artifactLocation, region } = result.locations[0]?.physicalLocation ?? {};
  const uri = artifactLocation?.uri ?? artifacts[artifactLocation?.index ?? -1]?.location?.uri;
  const suppression = result.suppressions.find(({ status }) => (status ?? "accepted") === "accepted");
  return {
    tool: tool?.driver.name ?? undefined,
    rule,
    message: message.trim() || rule || "(no message)",
    path: uri?.startsWith("file:") ? uri : uri ? unescape(uri) : undefined,
    line: region?.startLine || undefined,
    fingerprints: fingerprintsOf(result),
    waiver: suppression && (suppression.justification || "suppressed in the scanner"),
  };
}

/** Partial fingerprints identify a result together, so those of one version are joined. */
function fingerprintsOf({ fingerprints, partialFingerprints }: SarifResult): Sighting["fingerprints"] {
  const whole = Object.entries(fingerprints);
  const entries = whole.length > 0 ? whole : Object.entries(partialFingerprints);
  if (entries.length === 0) return undefined;
  const byVersion = Map.groupBy(entries.sort(), ([name]) => /\/v(\d)$/.exec(name)?.[1] ?? "0");
  return Object.fromEntries([...byVersion].map(([version, parts]) => [version, parts.flat().join(" ")]));
}
