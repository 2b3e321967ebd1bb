import { sharesMostWords } from "./line_hashes.ts";
import type { Sighting } from "./scan.ts";

export interface PairOptions<Old> {
  /** Where git says that a file went. */
  renames?: ReadonlyMap<string, string>;
  /** Whether a file is no longer there. */
  isGone?(path: string): boolean;
  /** Whether an old finding stands for the very text of its line, as a suppressed one does. */
  isTiedToLine?(old: Old): boolean;
  /** The id that a run gave to a finding, where both sides come from runs. */
  idOf?(finding: Sighting): string | undefined;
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

type Fits = (old: Sighting, current: Sighting) => boolean;

const FINGERPRINT_VERSIONS = [..."9876543210"];

/**
 * Says which old finding each current one continues, one to one, trying the strongest evidence first.
 * Every pass groups by a key, so the time grows in line with the number of findings.
 */
export function pair<Old extends Sighting>(
  before: readonly Old[],
  after: readonly Sighting[],
  { renames, isGone, isTiedToLine, idOf }: PairOptions<Old> = {},
): Map<Sighting, Old> {
  const pairs = new Map<Sighting, Old>();
  if (before.length === 0 || after.length === 0) return pairs;
  const olds = before.map((finding) => candidate(finding, renames));
  const news = after.map((finding) => candidate(finding));

  const join = (oldKey: KeyOf<Old>, newKey: KeyOf, fits?: Fits): void => {
    const groups = groupOpen(olds, oldKey);
    if (groups.size === 0) return;
    for (const [key, group] of groupOpen(news, newKey)) {
      for (const [old, current] of nearest(groups.get(key) ?? [], group)) {
        if (fits && !fits(old.finding, current.finding)) continue;
        old.paired = current.paired = true;
        pairs.set(current.finding, old.finding);
      }
    }
  };
  // Two findings that both have a key, and were not paired by it, are different.
  const someHaveKeys = after.some(({ key }) => key);
  const joinByContent = (newKey: KeyOf, oldKey: KeyOf<Old> = newKey, fits?: Fits): void => {
    join(oldKey, (current) => !current.finding.key && newKey(current), fits);
    if (someHaveKeys) join((old) => !old.finding.key && oldKey(old), newKey, fits);
  };

  // First the names that a run or the scanner gave: an id, a key such as a test's name, a fingerprint.
  const byId: KeyOf = ({ finding }) => idOf?.(finding);
  join(byId, byId);
  join(byKey, byKey);
  for (const version of FINGERPRINT_VERSIONS) {
    const byPrint: KeyOf = ({ finding: { fingerprints }, rule }) =>
      fingerprints?.[version] && `${rule}\0${fingerprints[version]}`;
    join(byPrint, byPrint);
  }
  // The same rule, file, message and text of the line, read from the file or quoted by the report.
  joinByContent((one) => byText(one) && `${one.path}\0${byText(one)}`);
  joinByContent((one) => one.finding.quoteHash && `${byWording(one)}\0${one.finding.quoteHash}`);
  // The same in another file, where the old file is gone.
  const knownPaths = new Set(olds.map(({ path }) => path));
  joinByContent(
    (current) => !knownPaths.has(current.path) && byText(current),
    (old) => byText(old) && isGone?.(old.path) && byText(old),
  );
  joinByContent(byLineAlone(news), byLineAlone(olds));

  // What is left has a line with other text, or a line that one of the scans did not see.
  const unlessTied = (keyOf: KeyOf): KeyOf<Old> => (old) =>
    !(old.finding.lineHash && isTiedToLine?.(old.finding)) && keyOf(old);
  // A line was edited if it has the same neighbours or number, and most of its words.
  for (const inPlace of [byContext, byLineNumber]) joinByContent(inPlace, unlessTied(inPlace), isEdit);
  // Where no text of the line is known both times, the message alone has to do, and the nearest line wins.
  for (const seen of new Set(olds.map(textsSeen))) {
    joinByContent(
      (current) => (textsSeen(current) & seen) === 0 && byWording(current),
      unlessTied((old) => textsSeen(old) === seen && byWording(old)),
    );
  }
  return pairs;
}

const byKey: KeyOf = ({ finding }) => finding.key;
const byWording: KeyOf = ({ rule, path, wording }) => `${rule}\0${path}\0${wording}`;
const byText: KeyOf = ({ finding: { lineHash }, rule, wording }) => lineHash && `${rule}\0${lineHash}\0${wording}`;

const byContext: KeyOf = (one) => one.finding.contextHash && `${byWording(one)}\0${one.finding.contextHash}`;
const byLineNumber: KeyOf = (one) => textsSeen(one) > 0 && `${byWording(one)}\0${one.finding.line}`;

/** A run of format 1 has no words to go by, and took any change of a line for an edit. */
const isEdit: Fits = (old, current) => old.wordHashes === undefined || sharesMostWords(old, current);

/** Which texts of its line a finding has, as bits: the file's own, and the one that the report quotes. */
function textsSeen({ finding: { lineHash, quoteHash } }: Candidate): number {
  return (lineHash ? 1 : 0) | (quoteHash ? 2 : 0);
}

/** Lets a message change, where a rule has just the one finding on a line. */
function byLineAlone(all: readonly Candidate[]): KeyOf {
  const keyOf: KeyOf = ({ finding, rule, path }) =>
    finding.rule && finding.lineHash && `${rule}\0${finding.subject}\0${path}\0${finding.lineHash}`;
  const onLine = Map.groupBy(all, keyOf);
  return (one) => onLine.get(keyOf(one))!.length === 1 && keyOf(one);
}

function candidate<T extends Sighting>(finding: T, renames?: ReadonlyMap<string, string>): Candidate<T> {
  const { tool = "", category = "", base = "", rule = "", path = "", message } = finding;
  // A message may name its own file, or another line, and both of those move.
  const wording = (path.length > 2 ? message.replaceAll(path, "\0.") : message)
    .replace(/(\blines? |\.\w{0,8}:)\d+(?:[-:]\d+)*/gi, "$1");
  return {
    finding,
    rule: `${tool}\0${category}\0${base}\0${rule}`,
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
