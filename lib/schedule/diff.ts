import { InputError } from "../errors.ts";
import type { Finding } from "../finding.ts";
import type { Format } from "./choices.ts";
import { type Delta, toBuckets } from "./delta.ts";
import { type DiffInput, openDiffInput, readAs, type Report } from "./diff_input.ts";
import { renamesSince } from "./commits.ts";
import { warning } from "./rules.ts";
import { readFindings, type Run } from "./runs.ts";
import type { Scan } from "./scan.ts";
import { describeScope, isSameScope } from "./scope.ts";
import { tidy } from "./tidy.ts";
import { isOpen, track, type Tracked } from "./track.ts";

export interface DiffOptions {
  /** What absolute paths in the reports are taken from. */
  root: string;
  /** The format of both reports. By default each file's content tells. */
  format?: Format;
}

/** What changed between two reports or runs. */
export async function diffReports(oldPath: string, newPath: string, options: DiffOptions): Promise<Delta> {
  const [old, current] = [openDiffInput(oldPath, options.format), openDiffInput(newPath, options.format)];
  if ("run" in old && "run" in current) return diffRuns(old.run, current.run, options.root);
  if ("text" in old && "text" in current && old.kind && current.kind && old.kind !== current.kind) {
    throw new InputError(
      `Cannot compare "${oldPath}", which reads as ${old.kind}, with "${newPath}", which reads as ${current.kind}`,
      "Check that the scanner finished both times, or name the format with --format",
    );
  }
  const earlier = "run" in old
    ? readFindings(old.run)
    : track(undefined, await scanOf(old, current, options.root), { run: 1 });
  const scan = "run" in current ? asScan(readFindings(current.run), earlier) : await scanOf(current, old, options.root);
  const run = "run" in old ? old.run.run + 1 : 2;
  return { status: "complete", ...toBuckets(track(earlier, scan, { run })), warnings: [] };
}

async function scanOf(input: Report, other: DiffInput, root: string): Promise<Scan> {
  const scope = "run" in other ? other.run.scope : undefined;
  const otherKind = "text" in other ? other.kind : scope?.kind === "command" ? scope.reads : undefined;
  return tidy(await readAs(input.kind ?? otherKind ?? "lines", input.text, input.name), root);
}

/** A run lists what it could not check as still open, so all that it leaves out is fixed. */
function asScan(findings: readonly Tracked[], earlier: readonly Tracked[]): Scan {
  const sightings = findings.filter(isOpen).map(({ state, note, flips: _, ...sighting }) => ({
    ...sighting,
    waiver: state === "suppressed" ? note : undefined,
  }));
  return { sightings, covered: new Set(earlier.flatMap(({ subject }) => subject ?? [])) };
}

async function diffRuns(old: Run, current: Run, root: string): Promise<Delta> {
  // An id that both runs have is the strongest fingerprint: the runs between them have followed the finding.
  const withId = (one: Tracked): Tracked => ({ ...one, fingerprints: { ...one.fingerprints, 9: one.id } });
  const [earlier, later] = [readFindings(old).map(withId), readFindings(current).map(withId)];
  const renames = await renamesSince(root, current.commit && old.commit, current.commit);
  const findings = track(earlier, asScan(later, earlier), { run: current.run, renames });
  // `track` keeps the scan's order, and the later run knows the true id and age.
  later.filter(isOpen).forEach(({ id, age, since, flaky }, at) => {
    Object.assign(findings[at]!, { id, age, since, flaky });
  });
  return { status: "complete", ...toBuckets(findings), warnings: scopeWarnings(old, current) };
}

function scopeWarnings(old: Run, current: Run): Finding[] {
  if (isSameScope(old.scope, current.scope)) return [];
  const message = `One run audited ${describeScope(old.scope)}, and the other ${describeScope(current.scope)}`;
  return [warning("different-scopes", message, "Compare runs with the same command and scope")];
}
