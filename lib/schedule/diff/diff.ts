// This folder is `lc diff`, which compares any two reports or runs.
import { InputError } from "../../errors.ts";
import type { ScannerFormat } from "../choices.ts";
import { type Delta, toBuckets } from "../delta.ts";
import { type DiffInput, openDiffInput, readAs, type Report } from "./input.ts";
import { renamesSince } from "../commits.ts";
import { compare, type Compared, type EarlierScan } from "../compare.ts";
import { readFindings, type StoredRun } from "../runs.ts";
import type { Scan, Sighting } from "../scan.ts";
import { tidy } from "../tidy.ts";
import { isOpenFinding, track } from "../track.ts";

export interface DiffOptions {
  /** What absolute paths in the reports are taken from. */
  root: string;
  /** The format of both reports. By default each file's content tells. */
  format?: ScannerFormat;
}

/** What changed between two reports or runs. It opens no source, so it knows a line only where a report quotes it. */
export async function diffReports(oldPath: string, newPath: string, options: DiffOptions): Promise<Delta> {
  const [old, current] = [openDiffInput(oldPath, options.format), openDiffInput(newPath, options.format)];
  if ("run" in old && "run" in current) return diffRuns(old.run, current.run, options.root);
  if ("text" in old && "text" in current && old.kind && current.kind && old.kind !== current.kind) {
    throw new InputError(
      `Cannot compare "${oldPath}", which reads as ${old.kind}, with "${newPath}", which reads as ${current.kind}`,
      "Check that the scanner finished both times, or name the format with --format",
    );
  }
  const { root } = options;
  const baseline = "run" in old ? baselineOf(old.run) : asBaseline(await scanOf(old, current, root));
  const scan = "run" in current ? asScan(baselineOf(current.run), baseline) : await scanOf(current, old, root);
  const run = "run" in old ? old.run.run + 1 : 2;
  return toDelta(compare(baseline, scan, { root, run, mayHoldCheckouts: scan.hadAbsolutePaths }));
}

function toDelta({ findings, gap, warnings }: Compared): Delta {
  return { status: "complete", reason: gap, ...toBuckets(findings), warnings };
}

function baselineOf(run: StoredRun): EarlierScan {
  return { findings: readFindings(run), analyses: run.analyses };
}

function asBaseline(scan: Scan): EarlierScan {
  return { findings: track(undefined, scan, { run: 1 }), analyses: scan.analyses };
}

async function scanOf(input: Report, other: DiffInput, root: string): Promise<Scan> {
  const scope = "run" in other ? other.run.scope : undefined;
  const otherKind = "text" in other ? other.kind : scope?.kind === "command" ? scope.reads : undefined;
  return tidy(await readAs(input.kind ?? otherKind ?? "lines", input.text, input.name, root), root);
}

/** A run lists what it could not check as still open, so the subjects that it leaves out are fixed. */
function asScan({ findings, analyses }: EarlierScan, earlier: EarlierScan): Scan {
  const sightings = findings.filter(isOpenFinding).map(({ state, note, flips: _, ...sighting }) => ({
    ...sighting,
    waiver: state === "suppressed" ? note : undefined,
  }));
  const covered = new Set(earlier.findings.flatMap(({ subject }) => subject ?? []));
  // A run of format 1 does not say which analyses it had.
  return { sightings, covered, analyses: [...analyses ?? earlier.analyses ?? []] };
}

async function diffRuns(old: StoredRun, current: StoredRun, root: string): Promise<Delta> {
  const [earlier, later] = [baselineOf(old), baselineOf(current)];
  const compared = compare(earlier, asScan(later, earlier), {
    root,
    run: current.run,
    scopes: [old.scope, current.scope],
    renames: await renamesSince(root, current.commit && old.commit, current.commit),
    // An id that both runs have is the strongest evidence: the runs between them have followed the finding.
    idOf: (finding: Sighting & { id?: string }) => finding.id,
  });
  // `track` keeps the scan's order, and the later run knows the true id and age.
  later.findings.filter(isOpenFinding).forEach(({ id, age, since, flaky }, at) => {
    Object.assign(compared.findings[at]!, { id, age, since, flaky });
  });
  return toDelta(compared);
}
