import { shortHash } from "../system/hash.ts";
import { pair, type PairOptions } from "./pair.ts";
import type { Fate, Scan, Sighting } from "./scan.ts";

/** The lists that a run reports. */
export const BUCKETS = ["new", "regressed", "fixed", "persisting", "suppressed"] as const;
export type Bucket = typeof BUCKETS[number];

/** A finding with its history, as of one run. */
export interface Tracked extends Omit<Sighting, "inFormat1"> {
  id: string;
  /** `closed` was fixed by an earlier run, and is remembered in case it comes back. */
  state: Bucket | "closed";
  /** The number of runs that it has been open, or was. */
  age: number;
  /** When it last opened, in ISO 8601. */
  since?: string;
  /** The latest runs in which it was fixed or came back. */
  flips?: number[];
  flaky?: boolean;
  note?: string;
  /** It was last seen by a run of format 1, and is described as that did. */
  isFormat1?: boolean;
}

/** Why a finding is suppressed today, and its message when that was decided. */
export interface Suppressed {
  reason: string;
  message?: string;
}

export interface TrackOptions extends Omit<PairOptions<Tracked>, "isTiedToLine"> {
  /** This run's number and time. */
  run: number;
  time?: string;
  /** By id. */
  suppressions?: ReadonlyMap<string, Suppressed>;
}

const FLAKY = { flips: 3, withinRuns: 10 };
const RUNS_REMEMBERED = 100;

export function isOpenFinding({ state }: Tracked): boolean {
  return state !== "fixed" && state !== "closed";
}

/** Carries the findings of the last complete run forward through a scan. With no such run, nothing is new. */
export function track(earlier: readonly Tracked[] | undefined, scan: Scan, options: TrackOptions): Tracked[] {
  const { run, time, suppressions } = options;
  const known = earlier ?? [];
  const pairing = { ...options, isTiedToLine: ({ id }: Tracked) => suppressions?.has(id) ?? false };
  const stayed = pairAnyFormat(known.filter(isOpenFinding), scan.sightings, pairing);
  const unpaired = scan.sightings.filter((sighting) => !stayed.has(sighting));
  const returned = pairAnyFormat(known.filter((old) => !isOpenFinding(old)), unpaired, pairing);
  const freshId = idMaker(known, suppressions);

  const seen = scan.sightings.map((sighting): Tracked => {
    const old = stayed.get(sighting) ?? returned.get(sighting);
    const id = old?.id ?? freshId(sighting);
    const reason = suppressions?.get(id)?.reason ?? sighting.waiver;
    const history: History = old
      ? continued(old, options)
      : { state: earlier ? "new" : "persisting", age: 1, since: time };
    const { inFormat1: _, ...described } = sighting;
    return { id, ...described, ...history, ...reason ? { state: "suppressed", note: reason } : {} };
  });
  const found = new Set([...stayed.values(), ...returned.values()]);
  const fateOf = fatesIn(scan);
  const unseen = known.filter((old) => !found.has(old)).flatMap((old) => notSeen(old, fateOf(old), options) ?? []);
  const all = seen.concat(unseen);
  for (const finding of all) finding.flaky = isFlaky(finding, run) || undefined;
  return all;
}

/** A finding from a run of format 1 is looked for under the description that such a run would give it now. */
function pairAnyFormat(
  known: readonly Tracked[],
  sightings: readonly Sighting[],
  options: PairOptions<Tracked>,
): Map<Sighting, Tracked> {
  const pairs = pair(known.filter(({ isFormat1 }) => !isFormat1), sightings, options);
  const inFormat1 = known.filter(({ isFormat1 }) => isFormat1);
  if (inFormat1.length === 0) return pairs;
  // Its key was a place in a row of like names, which moves when one of the others is fixed.
  const described = new Map(
    sightings.filter((one) => !pairs.has(one))
      .map((one) => [one.inFormat1 ? { ...one.inFormat1, key: undefined } : one, one]),
  );
  for (const [one, old] of pair(inFormat1, [...described.keys()], options)) pairs.set(described.get(one)!, old);
  return pairs;
}

function fatesIn({ covered, analyses, fateInFormat1 }: Scan): (old: Tracked) => Fate {
  const analysed = new Set(analyses);
  return (old) => {
    const { subject, analysis, isFormat1 } = old;
    const wasChecked = (!subject || covered?.has(subject)) && (!analysis || analysed.has(analysis));
    return (isFormat1 ? fateInFormat1?.(old) : undefined) ?? (wasChecked ? "fixed" : "unchecked");
  };
}

type History = Pick<Tracked, "state" | "age" | "since" | "flips" | "note">;

function continued(old: Tracked, { run, time }: TrackOptions): History {
  if (!isOpenFinding(old)) return { state: "regressed", age: 1, since: time, flips: flipped(old, run) };
  const history = { age: old.age + 1, since: old.since, flips: old.flips };
  return old.state === "suppressed"
    ? { state: "regressed", ...history, note: "its suppression has ended" }
    : { state: "persisting", ...history };
}

function notSeen(old: Tracked, fate: Fate, options: TrackOptions): Tracked | undefined {
  const { run, renames, suppressions } = options;
  const moved = { ...old, path: renames?.get(old.path ?? "") ?? old.path, note: undefined };
  if (!isOpenFinding(old)) {
    return run - (old.flips?.at(-1) ?? 0) <= RUNS_REMEMBERED ? { ...moved, state: "closed" } : undefined;
  }
  if (fate === "fixed") return { ...moved, state: "fixed", flips: flipped(old, run) };
  // Suppressing is how a test or job that was removed on purpose leaves the list.
  if (fate === "spurious" || suppressions?.has(old.id)) return undefined;
  return { ...moved, state: "persisting", age: old.age + 1, note: "skipped or missing, so not fixed" };
}

function flipped({ flips = [] }: Tracked, run: number): number[] {
  return [...flips, run].slice(-FLAKY.flips);
}

function isFlaky({ flips }: Tracked, run: number): boolean {
  return flips?.length === FLAKY.flips && run - flips[0]! < FLAKY.withinRuns;
}

/** An id comes from the finding's content, so that a suppression also holds in a clone with no history. */
function idMaker(known: readonly Tracked[], suppressions: TrackOptions["suppressions"]): (one: Sighting) => string {
  const taken = new Set(known.map(({ id }) => id));
  const repeats = new Map<string, number>();
  const stemOf = ({ key, subject, rule, path, lineHash, message }: Sighting): string =>
    key && !subject ? key : shortHash(key ?? [subject, rule, path, lineHash, message].join("\0"));
  const suppressedStem = ({ inFormat1, message }: Sighting): string | undefined => {
    if (!inFormat1 || !suppressions?.size) return undefined;
    const stem = stemOf(inFormat1);
    const suppressed = suppressions.get(stem)?.message;
    return suppressed === message || suppressed === inFormat1.message ? stem : undefined;
  };
  return (sighting) => {
    const stem = suppressedStem(sighting) ?? stemOf(sighting);
    let [id, repeat] = [stem, repeats.get(stem) ?? 1];
    while (taken.has(id)) id = `${stem}-${++repeat}`;
    if (repeat > 1) repeats.set(stem, repeat);
    taken.add(id);
    return id;
  };
}
