import { count } from "../../words.ts";
import { type Counts, countsOf, type Delta, hasGap, type ListedFinding } from "../delta.ts";
import type { RunOutcome } from "../runs.ts";
import { type Bucket, BUCKETS } from "../track.ts";

/** The most findings of one list that a person is shown; `--json` has them all. */
export const SHOWN = 200;
/** After a run, the findings that did not change are background. */
const UNCHANGED_SHOWN = 5;

export function utc(time: string): string {
  return `${time.slice(0, 16).replace("T", " ")} UTC`;
}

export function placeOf({ path, line }: ListedFinding): string {
  return path === null ? "" : line === null ? path : `${path}:${line}`;
}

/** What there is to say about a finding besides its message. */
export function remarksOn({ age, since, flaky, note, category, base }: ListedFinding, bucket: Bucket): string {
  const sinceDay = since ? ` since ${since.slice(0, 10)}` : "";
  const openFor = bucket === "fixed" ? "was open" : age > 1 && "open";
  const history = openFor && `${openFor} ${count(age, "run")}${sinceDay}`;
  return [base && `under ${base}`, category && `in ${category}`, history, flaky && "flaky", note].filter(Boolean)
    .join("; ");
}

export function withRule({ rule, message }: ListedFinding): string {
  return rule ? `${message} [${rule}]` : message;
}

export const TITLES: Record<Bucket, string> = {
  new: "New",
  regressed: "Regressed",
  fixed: "Fixed",
  persisting: "Still open",
  suppressed: "Suppressed",
};

/** `2 new · 1 fixed · 7 persisting`. */
function tally(counts: Counts, isPartial: boolean): string {
  const parts = BUCKETS.filter((bucket) => counts[bucket] > 0).map((bucket) => `${counts[bucket]} ${bucket}`);
  const changed = counts.new + counts.regressed + counts.fixed > 0;
  return [...isPartial ? ["not all checked"] : changed ? [] : ["no change"], ...parts].join(" · ");
}

/** The run in a few words. */
export function outcomeOf(outcome: Pick<Delta, "status" | "reason">, counts: Counts): string {
  const { status } = outcome;
  if (status === "failed") return "FAILED · nothing is marked fixed, and the baseline stands";
  return status === "baseline"
    ? `baseline · ${count(counts.persisting, "finding")} open`
    : tally(counts, hasGap(outcome));
}

/** The lists that have something in them, each cut to `most` with the flaky and the oldest first. */
export function listsOf(
  delta: Delta,
  most: (bucket: Bucket) => number,
): { bucket: Bucket; total: number; shown: ListedFinding[] }[] {
  return BUCKETS.filter((bucket) => delta[bucket].length > 0).map((bucket) => ({
    bucket,
    total: delta[bucket].length,
    shown: delta[bucket].toSorted((a, b) => Number(b.flaky ?? 0) - Number(a.flaky ?? 0) || b.age - a.age)
      .slice(0, most(bucket)),
  }));
}

/** The findings as lines of text. With `inFull`, none is left out. */
export function listFindings(delta: Delta, inFull = false): string[] {
  const most = (bucket: Bucket): number =>
    inFull ? Infinity : bucket === "persisting" || bucket === "suppressed" ? UNCHANGED_SHOWN : SHOWN;
  return listsOf(delta, most).flatMap(({ bucket, total, shown }) => [
    `${bucket} (${total})`,
    ...shown.map((entry) => {
      const [place, remarks] = [placeOf(entry), remarksOn(entry, bucket)];
      return `  ${entry.id}  ${place && `${place}: `}${withRule(entry)}${remarks && ` (${remarks})`}`;
    }),
    ...total > shown.length ? [`  and ${total - shown.length} more`] : [],
  ]);
}

/** One run, as the terminal and `--notify` get it. */
export function summarize({ schedule, run, delta }: RunOutcome): string {
  const commit = run.commit ? ` at ${run.commit.slice(0, 12)}` : "";
  return [
    `${schedule.name}: ${outcomeOf(delta, countsOf(delta))}`,
    `run ${run.run} of ${schedule.root}${commit}, ${utc(run.time)}`,
    ...schedule.owner ? [`owner: ${schedule.owner}`] : [],
    ...delta.reason ? [delta.reason] : [],
    ...delta.hint ? [`next: ${delta.hint}`] : [],
    ...listFindings(delta),
  ].join("\n");
}

export function describeDiff(delta: Delta): string {
  return [outcomeOf(delta, countsOf(delta)), ...listFindings(delta)].join("\n");
}
