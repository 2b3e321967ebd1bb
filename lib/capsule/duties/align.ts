// Pairs old passages with new ones by content, so that a move is no change.
import type { SkillPassage } from "./passages.ts";
import { programOf } from "./shown_commands.ts";
import { likenessOf, shareOf, unionOf } from "./terms.ts";

export interface Alignment {
  /** What stands for an old passage now: its closest successor first, then any that it was split into. */
  heirs: Map<SkillPassage, SkillPassage[]>;
  /** The old passages that a new one stands for. */
  sources: Map<SkillPassage, SkillPassage[]>;
  /** For an old passage that changed, the new text that stands where it stood. */
  inPlace: Map<SkillPassage, SkillPassage[]>;
}

/** Keeps the work in line with the input: a commoner term, or a longer rewrite, says little about a pair. */
const MOST_CANDIDATES = 60;

const isCommand = ({ kind }: SkillPassage): boolean => kind === "command";
const isSameProgram = (one: SkillPassage, other: SkillPassage): boolean =>
  programOf(one.command!) === programOf(other.command!);
const family = ({ kind }: SkillPassage): string => kind === "command" || kind === "heading" ? kind : "words";

/** Finds the passages that share a term with another. */
export function termIndex(passages: SkillPassage[]): (passage: SkillPassage) => SkillPassage[] {
  const postings = new Map<string, SkillPassage[]>();
  for (const passage of passages) {
    for (const term of passage.terms) postings.get(term)?.push(passage) ?? postings.set(term, [passage]);
  }
  return ({ terms }) => {
    const lists = [...terms].map((term) => postings.get(term) ?? []).sort((a, b) => a.length - b.length);
    return [...new Set(lists.slice(0, 8).flatMap((list) => list.slice(0, MOST_CANDIDATES)))];
  };
}

export const likeness = (one: SkillPassage, other: SkillPassage): number => likenessOf(one.terms, other.terms);

/** Whether a passage elsewhere is close enough to be a rewording of an old one. */
function resembles(old: SkillPassage, now: SkillPassage): boolean {
  if (isCommand(old) !== isCommand(now)) return false;
  if (isCommand(old)) return isSameProgram(old, now) && likeness(old, now) >= 0.6;
  const share = shareOf(old.terms, now.terms);
  return likeness(old, now) >= 0.6 || share >= 0.6 && likeness(old, now) >= 0.45 || share >= 0.8 && old.terms.size > 2;
}

function pairUnchanged(
  olds: SkillPassage[],
  news: SkillPassage[],
  link: (old: SkillPassage, now: SkillPassage) => void,
) {
  const keys = [
    (each: SkillPassage) => [each.path, each.heading?.key, each.leadIn?.key].join("\n"),
    (each: SkillPassage) => each.heading?.key,
    (each: SkillPassage) => each.leadIn?.key,
    () => "",
  ];
  for (const context of keys) {
    const keyOf = (each: SkillPassage): string => `${family(each)}\n${each.key}\n${context(each)}`;
    const waiting = Map.groupBy(news.toReversed(), keyOf);
    const taken = new Set<SkillPassage>();
    olds = olds.filter((old) => {
      const now = waiting.get(keyOf(old))?.pop();
      if (now) link(old, now);
      return !now || !taken.add(now);
    });
    news = news.filter((now) => !taken.has(now));
  }
}

/** For each changed old passage, the changed new ones next to the heirs of its unchanged neighbours. */
function placesOf(
  olds: SkillPassage[],
  news: SkillPassage[],
  { heirs, sources }: Alignment,
): Map<SkillPassage, SkillPassage[]> {
  const places = new Map<SkillPassage, SkillPassage[]>();
  for (const [oldOrder, newOrder] of [[olds, news], [olds.toReversed(), news.toReversed()]] as const) {
    const runs = new Map<SkillPassage | undefined, SkillPassage[]>();
    let anchor: SkillPassage | undefined;
    for (const now of newOrder) {
      if (sources.has(now)) anchor = now;
      else runs.get(anchor)?.push(now) ?? runs.set(anchor, [now]);
    }
    let step = 0;
    anchor = undefined;
    for (const old of oldOrder) {
      if (heirs.has(old)) [anchor, step] = [heirs.get(old)![0], 0];
      else {
        const from = Math.max(0, step++ - MOST_CANDIDATES / 2);
        const run = runs.get(anchor)?.slice(from, from + MOST_CANDIDATES) ?? [];
        places.set(old, [...new Set([...places.get(old) ?? [], ...run])]);
      }
    }
  }
  return places;
}

function fitsInPlace(old: SkillPassage, now: SkillPassage): boolean {
  if (isCommand(old) !== isCommand(now)) return false;
  if (isCommand(old)) return isSameProgram(old, now) || likeness(old, now) >= 0.5;
  return likeness(old, now) >= 0.3 || shareOf(old.terms, now.terms) >= 0.5 ||
    old.terms.size === 0 && old.leads === now.leads;
}

export function align(olds: SkillPassage[], news: SkillPassage[]): Alignment {
  const alignment: Alignment = { heirs: new Map(), sources: new Map(), inPlace: new Map() };
  const { heirs, sources } = alignment;
  const link = (old: SkillPassage, now: SkillPassage): void => {
    heirs.get(old)?.push(now) ?? heirs.set(old, [now]);
    sources.get(now)?.push(old) ?? sources.set(now, [old]);
  };
  for (const kind of [true, false]) {
    const [oldPart, newPart] = [olds, news].map((all) => all.filter((each) => isCommand(each) === kind));
    pairUnchanged(oldPart!, newPart!, link);
  }
  const inPlace = alignment.inPlace = placesOf(olds, news, alignment);
  const sharing = termIndex(news.filter((now) => !sources.has(now)));

  const pairs = [...inPlace].flatMap(([old, near]) => {
    const scored = (now: SkillPassage, bonus: number) => ({
      old,
      now,
      score: likeness(old, now) + bonus + (family(old) === family(now) ? 0 : -0.3),
    });
    return [
      ...near.filter((now) => fitsInPlace(old, now)).map((now) => scored(now, 0.2)),
      ...sharing(old).filter((now) => resembles(old, now)).map((now) => scored(now, 0)),
    ];
  }).sort((a, b) => b.score - a.score);
  for (const { old, now } of pairs) if (!heirs.has(old) && !sources.has(now)) link(old, now);
  // Two sentences that were joined.
  for (const { old, now } of pairs) {
    if (heirs.has(old) || isCommand(old)) continue;
    const known = unionOf(sources.get(now)!.slice(0, 10).map(({ terms }) => terms));
    const own = new Set([...old.terms].filter((term) => !known.has(term)));
    if (shareOf(old.terms, now.terms) >= 0.5 && (own.size === 0 || shareOf(own, now.terms) >= 0.4)) link(old, now);
  }
  // A sentence that was split, or turned into a list.
  for (const [old, near] of inPlace) {
    for (const now of isCommand(old) || !heirs.has(old) ? [] : near) {
      const found = unionOf(heirs.get(old)!.map(({ terms }) => terms));
      const missing = new Set([...old.terms].filter((term) => !found.has(term)));
      if (!isCommand(now) && shareOf(now.terms, missing) >= 0.3) link(old, now);
    }
  }
  return alignment;
}
