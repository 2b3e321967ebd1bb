import * as v from "npm:valibot@1.6.0";
import { InputError } from "../../errors.ts";
import { type Finding, splitLocation } from "../../finding.ts";
import { StoredFormat } from "../../stored.ts";
import { validate } from "../../validate.ts";
import type { Scan, Sighting } from "../scan.ts";

const FORMAT = 1;
const text = v.optional(v.string());

const Ending = v.object({ error: text, stale: v.optional(v.boolean()), reason: text });

const Findings = v.array(v.object({ code: v.string(), id: text, message: v.string(), location: text }));

/** Of the JSON of `lc verify`. */
const Capsules = v.array(v.object({
  name: v.string(),
  promises: v.array(v.object({ id: v.string(), status: v.string() })),
  findings: Findings,
}));

/** What `lc gate` and `lc verify` print with `--json`. */
const Verdicts = v.object({
  findings: Findings,
  items: v.optional(
    v.array(v.object({ id: v.string(), claim: v.string(), verdict: v.string(), src: text })),
    [],
  ),
  capsules: v.optional(Capsules),
});

const Entries = v.array(v.object({
  id: v.string(),
  message: v.string(),
  path: v.nullish(v.string()),
  line: v.nullish(v.number()),
  rule: text,
  note: text,
}));

/** What `lc schedule run` prints with `--json`. */
const PrintedRun = v.object({
  status: v.picklist(["baseline", "complete"], "the run failed, so it says nothing about what is fixed"),
  new: Entries,
  regressed: Entries,
  persisting: Entries,
  suppressed: Entries,
});

/** One of `lc`'s own findings, as a scanner's. */
function fromFinding({ code, id, message, location }: Omit<Finding, "hint">): Sighting {
  return {
    rule: code,
    message: id ? `${id}: ${message}` : message,
    ...location ? splitLocation(location) : {},
  };
}

/** A promise that went unchecked, or was deleted, is not covered. */
export function fromCapsules(capsules: v.InferOutput<typeof Capsules>): Scan {
  const subjectOf = (name: string, id = ""): string => `capsule ${name}: ${id}`;
  const sightings = capsules.flatMap(({ name, findings }) =>
    findings.map((finding) => ({
      ...fromFinding({ ...finding, id: `${name} ${finding.id ?? ""}`.trim() }),
      subject: subjectOf(name, finding.id),
    }))
  );
  const covered = capsules.flatMap(({ name, promises }) => [
    subjectOf(name),
    ...promises.filter(({ status }) => status !== "unchecked").map(({ id }) => subjectOf(name, id)),
  ]);
  return { sightings, covered: new Set(covered) };
}

export function readVerdicts(report: unknown, name: string): Scan {
  const { error, stale, reason } = new StoredFormat(FORMAT, Ending).check(report, name);
  if (error !== undefined || stale) {
    throw new InputError(`${name}: the run that wrote it ended with no verdict: ${error ?? reason}`);
  }
  const { findings, items, capsules } = validate(Verdicts, report, name);
  if (capsules) return fromCapsules(capsules);
  // In an audit a FAIL passes the gate, and is the very thing to report.
  const failed = items.filter(({ verdict }) => ["FAIL", "PARTIAL", "BLOCKED"].includes(verdict));
  const named = new Set(findings.map(({ id }) => id));
  return {
    sightings: [
      ...findings.map(fromFinding),
      ...failed.filter(({ id }) => !named.has(id)).map(({ id, claim, verdict, src }) => ({
        ...fromFinding({ code: "verdict", id, message: `${verdict}: ${claim}`, location: src }),
        key: id,
        subject: id,
      })),
    ],
    covered: new Set(items.filter(({ verdict }) => verdict === "PASS").map(({ id }) => id)),
  };
}

export function readPrintedRun(report: unknown, name: string): Scan {
  const run = validate(PrintedRun, report, name);
  const sightings = [...run.new, ...run.regressed, ...run.persisting, ...run.suppressed];
  const waived = new Set(run.suppressed);
  return {
    sightings: sightings.map((entry) => ({
      message: entry.message,
      path: entry.path ?? undefined,
      line: entry.line ?? undefined,
      rule: entry.rule,
      key: entry.id,
      waiver: waived.has(entry) ? entry.note ?? "suppressed" : undefined,
    })),
  };
}
