import { InputError } from "../../errors.ts";
import { validate } from "../../validate.ts";
import { shorten } from "../../words.ts";
import type { Scan, Sighting } from "../scan.ts";
import { parseJson } from "./json.ts";
import { resolveLocation } from "./sarif_place.ts";
import { SarifLog, type SarifResult, type SarifRule, type SarifRun } from "./sarif_schema.ts";

const NOT_FAILURES = new Set(["pass", "informational", "notApplicable"]);

export function readSarif(text: string, name: string, root: string): Scan {
  const { runs } = validate(SarifLog, parseJson(text, name), `${name}: not a SARIF report`);
  const alike = Map.groupBy(runs, analysisOf);
  const sightings = runs.flatMap((run) => {
    const rulesById = new Map(run.tool?.driver.rules.map((rule) => [rule.id, rule]));
    // Where runs have the same tool and category, nothing says which one is missing, so a finding needs them all.
    const analysis = numbered(analysisOf(run), alike.get(analysisOf(run))!.length);
    return resultsOf(run, name)
      .filter(({ kind, baselineState }) => !NOT_FAILURES.has(kind ?? "") && baselineState !== "absent")
      .map((result) => ({ ...withPlace(toSighting(result, run, rulesById), result, run, root, name), analysis }));
  });
  const tools = new Set(runs.map(({ tool }) => tool?.driver.name ?? undefined));
  return {
    sightings,
    analyses: [...alike].flatMap(([analysis, all]) => all.map((_, at) => numbered(analysis, at + 1))),
    fateInFormat1: ({ tool }) => tools.has(tool) ? "fixed" : "unchecked",
  };
}

/** The last part of a run's id names that one run, and what comes before it is the category. */
function categoryOf({ automationDetails }: SarifRun): string | undefined {
  return automationDetails?.id?.split("/").slice(0, -1).join("/") || undefined;
}

function analysisOf(run: SarifRun): string {
  const [tool, category] = [run.tool?.driver.name ?? "an unnamed tool", categoryOf(run)];
  return category ? `${tool} (${category})` : tool;
}

function numbered(analysis: string, number: number): string {
  return number > 1 ? `${analysis} #${number}` : analysis;
}

/** The results of a run that says that it finished. */
function resultsOf({ invocations, results, externalPropertyFileReferences }: SarifRun, name: string): SarifResult[] {
  for (const invocation of invocations) {
    const error = [...invocation.toolExecutionNotifications, ...invocation.toolConfigurationNotifications]
      .find(({ level }) => level === "error");
    if (!error && invocation.executionSuccessful !== false) continue;
    const cause = error?.message?.text ? `: ${shorten(error.message.text, 300)}` : "";
    throw new InputError(`${name}: the scanner says that its analysis failed${cause}`);
  }
  if (externalPropertyFileReferences?.results.length) {
    throw new InputError(`${name}: a run keeps its results in other files`, "Have the scanner write one whole report");
  }
  if (!results) throw new InputError(`${name}: a run has no "results", so no analysis took place`);
  return results;
}

function toSighting(
  result: SarifResult,
  { tool }: SarifRun,
  rulesById: Map<unknown, SarifRule>,
): Sighting {
  const indexed = tool?.driver.rules[result.ruleIndex ?? result.rule?.index ?? -1];
  const rule = result.ruleId ?? result.rule?.id ?? indexed?.id ?? undefined;
  const { text, markdown, id, arguments: values } = result.message;
  const template = text ?? markdown ??
    (indexed ?? rulesById.get(rule))?.messageStrings?.[id ?? ""]?.text;
  const message = template?.replace(/\{(\d+)\}/g, (whole, at) => values[at] ?? whole) ?? values.join(", ");
  const suppression = result.suppressions.find(({ status }) => (status ?? "accepted") === "accepted");
  return {
    tool: tool?.driver.name ?? undefined,
    rule,
    message: message.trim() || rule || "(no message)",
    fingerprints: fingerprintsOf(result),
    waiver: suppression && (suppression.justification || "suppressed in the scanner"),
  };
}

function withPlace(finding: Sighting, result: SarifResult, run: SarifRun, root: string, name: string): Sighting {
  const { physicalLocation, logicalLocations: [logical] = [] } = result.locations[0] ?? {};
  const { artifactLocation, region } = physicalLocation ?? {};
  const { written, path, folders, base } = resolveLocation(artifactLocation, run, root, name);
  const [line, category] = [region?.startLine || undefined, categoryOf(run)];
  // A fingerprint follows a file that moves, but copies of a file under two bases have the same one.
  const prints = Object.entries(finding.fingerprints ?? {}).map(([version, print]) => [version, folders + print]);
  return {
    ...finding,
    path,
    line,
    base,
    category,
    fingerprints: Object.fromEntries(prints),
    quote: region?.snippet?.text ?? (line ? undefined : logical?.fullyQualifiedName ?? logical?.name ?? undefined),
    inFormat1: path !== written || base || category ? { ...finding, path: written, line } : undefined,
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
