import type { Sighting } from "./scan.ts";

export interface PairOptions<Old> {
  /** Where git says that a file went. */
  renames?: ReadonlyMap<string, string>;
  /** Whether a file is no longer there. */
  isGone?(path: string): boolean;
  /** Whether an old finding stands for the very text of its line, as a suppressed one does. */
  isTiedToLine?(old: Old): boolean;
}

/** A finding with what the passes group it by. */
interface Candidate<T extends Sighting = Sighting> {
  finding: T;
  rule: string;
  path: string;
  wording: string;
  paired: boolean;
}

type KeyOf<T extends Sighting = Sighting> = (candidate: Candidate<T>) => string | false | undefined;

const FINGERPRINT_VERSIONS = [..."9876543210"];

/**
 * Says which old finding each current one continues, one to one, trying the strongest evidence first.
 * Every pass groups by a key, so the time grows in line with the number of findings.
 */
export function pair<Old extends Sighting>(
  before: readonly Old[],
  after: readonly Sighting[],
  { renames, isGone, isTiedToLine }: PairOptions<Old> = {},
): Map<Sighting, Old> {
  const pairs = new Map<Sighting, Old>();
  const olds = before.map((finding) => candidate(finding, renames));
  const news = after.map((finding) => candidate(finding));

  const join = (oldKey: KeyOf<Old>, newKey: KeyOf): void => {
    const groups = groupOpen(olds, oldKey);
    if (groups.size === 0) return;
    for (const [key, group] of groupOpen(news, newKey)) {
      for (const [old, current] of nearest(groups.get(key) ?? [], group)) {
        old.paired = current.paired = true;
        pairs.set(current.finding, old.finding);
      }
    }
  };
  // Two findings that both have a key, and were not paired by it, are different.
  const joinByContent = (newKey: KeyOf, oldKey: KeyOf<Old> = newKey): void => {
    join(oldKey, (current) => !current.finding.key && newKey(current));
    if (!after.some(({ key }) => key)) return;
    join((old) => !old.finding.key && oldKey(old), newKey);
  };

  join(byKey, byKey);
  for (const version of FINGERPRINT_VERSIONS) {
    const byPrint: KeyOf = ({ finding: { fingerprints }, rule }) =>
      fingerprints?.[version] && `${rule}\0${fingerprints[version]}`;
    join(byPrint, byPrint);
  }
  joinByContent((one) => byText(one) && `${one.path}\0${byText(one)}`);
  const knownPaths = new Set(olds.map(({ path }) => path));
  joinByContent(
    (current) => !knownPaths.has(current.path) && byText(current),
    (old) => byText(old) && isGone?.(old.path) && byText(old),
  );
  joinByContent(byLineAlone(news), byLineAlone(olds));
  joinByContent(byWording, (old) => !(old.finding.lineHash && isTiedToLine?.(old.finding)) && byWording(old));
  return pairs;
}

const byKey: KeyOf = ({ finding }) => finding.key;
const byWording: KeyOf = ({ rule, path, wording }) => `${rule}\0${path}\0${wording}`;
const byText: KeyOf = ({ finding: { lineHash }, rule, wording }) => lineHash && `${rule}\0${lineHash}\0${wording}`;

/** Lets a message change, where a rule has just the one finding on a line. */
function byLineAlone(all: readonly Candidate[]): KeyOf {
  const keyOf: KeyOf = ({ finding, rule, path }) =>
    finding.rule && finding.lineHash && `${rule}\0${path}\0${finding.lineHash}`;
  const onLine = Map.groupBy(all, keyOf);
  return (one) => onLine.get(keyOf(one))!.length === 1 && keyOf(one);
}

function candidate<T extends Sighting>(finding: T, renames?: ReadonlyMap<string, string>): Candidate<T> {
  const { tool = "", rule = "", subject = "", path = "", message } = finding;
  // A message may name its own file, or another line, and both of those move.
  const wording = (path.length > 2 ? message.replaceAll(path, "\0.") : message)
    .replace(/(\blines? |\.\w{0,8}:)\d+(?:[-:]\d+)*/gi, "$1");
  return {
    finding,
    rule: `${tool}\0${subject}\0${rule}`,
    path: renames?.get(path) ?? path,
    wording,
    paired: false,
  };
}

function groupOpen<T extends Sighting>(all: Candidate<T>[], keyOf: KeyOf<T>): Map<string, Candidate<T>[]> {
  const groups = new Map<string, Candidate<T>[]>();
  for (const one of all) {
    const key = !one.paired && keyOf(one);
    if (key && !groups.get(key)?.push(one)) groups.set(key, [one]);
  }
  return groups;
}

/** Pairs look-alikes in the order of their lines. The ones left over are those that lie furthest from a partner. */
function* nearest<A extends Candidate, B extends Candidate>(olds: A[], news: B[]): Generator<[A, B]> {
  const lineOf = ({ finding }: Candidate): number => finding.line ?? 0;
  for (const side of [olds, news]) side.sort((a, b) => lineOf(a) - lineOf(b));
  const gap = (old: number, current: number): number => Math.abs(lineOf(olds[old]!) - lineOf(news[current]!));
  for (let old = 0, current = 0; old < olds.length && current < news.length;) {
    const spareOlds = (olds.length - old) - (news.length - current);
    if (spareOlds > 0 && gap(old + 1, current) < gap(old, current)) old++;
    else if (spareOlds < 0 && gap(old, current + 1) < gap(old, current)) current++;
    else yield [olds[old++]!, news[current++]!];
  }
}
