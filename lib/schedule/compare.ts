// This folder keeps the runs of a recurring audit, and works out which findings are new and which are fixed.
import type { Finding } from "../finding.ts";
import { judge } from "../rule.ts";
import { listSome } from "../words.ts";
import { findCheckouts, rebase, type Workspace } from "./checkouts.ts";
import { COMPARISON_RULES, type ScanComparison } from "./rules.ts";
import type { Scan } from "./scan.ts";
import { isOpenFinding, track, type Tracked, type TrackOptions } from "./track.ts";

/** What a scan is compared with. */
export interface EarlierScan {
  findings: readonly Tracked[];
  analyses?: readonly string[];
}

export interface CompareOptions extends TrackOptions, Workspace, Pick<ScanComparison, "scopes"> {}

export interface Compared {
  findings: Tracked[];
  /** What the scan left out that the baseline had. */
  gap?: string;
  warnings: Finding[];
}

/** The one comparison behind `lc diff` and `lc schedule`. With no baseline, nothing is new. */
export function compare(baseline: EarlierScan | undefined, scan: Scan, options: CompareOptions): Compared {
  const known = baseline?.findings;
  const checkouts = known && findCheckouts(known, known.filter(isOpenFinding), scan, options);
  const analyses = new Set(scan.analyses);
  const missing = baseline?.analyses?.filter((analysis) => !analyses.has(analysis)) ?? [];
  return {
    findings: track(checkouts ? known.map((old) => rebase(old, checkouts)) : known, scan, options),
    gap: missing.length > 0 ? `Not checked this time: ${listSome(missing)}` : undefined,
    warnings: judge(COMPARISON_RULES, { scopes: options.scopes, missing, retried: scan.retried ?? [], checkouts }),
  };
}
