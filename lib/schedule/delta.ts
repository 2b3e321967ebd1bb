import type { Finding } from "../finding.ts";
import { type Bucket, BUCKETS, type Tracked } from "./track.ts";

/** A finding as reports and `--json` show it. */
export interface ListedFinding {
  id: string;
  message: string;
  path: string | null;
  line: number | null;
  /** The number of runs that it has been open. */
  age: number;
  rule?: string;
  /** Of its SARIF run. */
  category?: string;
  /** The SARIF `uriBaseId` that its path starts from, unless that is the project root. */
  base?: string;
  since?: string;
  flaky?: boolean;
  note?: string;
}

export const STATUSES = ["baseline", "complete", "failed"] as const;
export type RunStatus = typeof STATUSES[number];
export type Counts = Record<Bucket, number>;

/** What changed. The exit code, the text, the JSON and the notification all come from this. */
export interface Delta extends Record<Bucket, ListedFinding[]> {
  status: RunStatus;
  /** Why the run failed, why it is a baseline, or what a complete run left out. */
  reason?: string;
  hint?: string;
  warnings: Finding[];
}

export function byBucket<T>(make: (bucket: Bucket) => T): Record<Bucket, T> {
  return Object.fromEntries(BUCKETS.map((bucket) => [bucket, make(bucket)])) as Record<Bucket, T>;
}

export function toBuckets(findings: readonly Tracked[]): Record<Bucket, ListedFinding[]> {
  return byBucket((bucket) => findings.filter(({ state }) => state === bucket).map(toEntry));
}

function toEntry({ id, message, path, line, age, rule, category, base, since, flaky, note }: Tracked): ListedFinding {
  return { id, message, path: path ?? null, line: line ?? null, age, rule, category, base, since, flaky, note };
}

export function countsOf(delta: Record<Bucket, ListedFinding[]>): Counts {
  return byBucket((bucket) => delta[bucket].length);
}

/** Suppressed findings are not counted as open. */
export function openCount(counts: Counts): number {
  return counts.new + counts.regressed + counts.persisting;
}

export function exitCodeOf(delta: Delta): number {
  return delta.status === "failed" ? 2 : delta.new.length + delta.regressed.length > 0 ? 1 : 0;
}

/** Whether a run that did not fail left out something that the one before it had checked. */
export function hasGap({ status, reason }: Pick<Delta, "status" | "reason">): boolean {
  return status === "complete" && reason !== undefined;
}

export function isNews(delta: Delta): boolean {
  return exitCodeOf(delta) !== 0 || delta.fixed.length > 0 || hasGap(delta);
}
