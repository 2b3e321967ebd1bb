// This folder reads what the sentences and commands of a skill ask for, and finds what an edit took away.
import { align, type Alignment, termIndex } from "./align.ts";
import { commandChange, namesIn, recklessFlag } from "./command_change.ts";
import { asks, dutyOf, headingsOf, holdsBack, isFirm, leadInsOf, prohibits, stops, termsInContext } from "./duty.ts";
import type { SkillPassage } from "./passages.ts";
import type { Rewording, Weakening } from "./rewording.ts";
import { countShared, shareOf, unionOf } from "./terms.ts";
import { isWayOut, mayBeWayOut } from "./ways_out.ts";
import { weakeningOf } from "./weakening.ts";

export interface DutyLoss extends Weakening {
  old?: SkillPassage;
  now: SkillPassage[];
  /** Nothing stands for it. */
  isGone?: boolean;
  /** Then, the passage that now stands last before its place. */
  place?: SkillPassage;
}

/** How many passages back a new sentence can still be about a rule. */
const BESIDE = 3;

/** All that governs a passage, in a form that is the same while none of it changes. */
function contextOf(passage: SkillPassage): string {
  const { command } = passage;
  const above = [...leadInsOf(passage), ...headingsOf(passage)].map(({ key }) => key);
  return [...above, command?.conditions, command?.needs?.words].join("\n");
}

/** Whether a variable or placeholder still stands in some command. */
export function namesInUse(passages: SkillPassage[]): (name: string) => boolean {
  let names: Set<string> | undefined;
  return (name) => (names ??= unionOf(passages.map(({ command }) => command ? namesIn(command) : []))).has(name);
}

/** How the heirs of a sentence or a command ask for less, if they do. */
export function changeOf(rewording: Rewording, isInUse: (name: string) => boolean): Weakening | undefined {
  const { old, heirs: [now] } = rewording;
  if (!old.command) return weakeningOf(rewording);
  if (prohibits(old)) return undefined;
  const change = commandChange(old.command, now!.command!, isInUse);
  return change ? { kind: "command", message: `the command ${change}` } : undefined;
}

/** Whether another passage says all that one which is gone said. */
function restates(now: SkillPassage, old: SkillPassage): boolean {
  if (old.command || now.command) return old.key === now.key && !prohibits(now);
  // "Stop." says the same only in the same place.
  const inContext = old.terms.size < 3 ? shareOf(termsInContext(old), termsInContext(now)) : 1;
  const share = Math.min(shareOf(old.terms, now.terms), inContext);
  const isSameKind = !holdsBack(old) || holdsBack(now);
  return isSameKind && (share >= 0.8 || old.key === now.key && old.terms.size > 1) && now.kind !== "heading" &&
    !weakeningOf({ old, heirs: [now], sources: [old], nearby: [] });
}

/** Whether the new text in an old duty's place reads as the same kind of duty, in other words. */
function isRewrittenAs(old: SkillPassage, near: SkillPassage[]): boolean {
  // Another program in a command's place does something else. Prose there may say the same.
  const words = near.filter(({ kind }) => kind !== "heading" && !(old.command && kind === "command"));
  if (!isFirm(old)) return words.length > 0;
  const isAlike = (now: SkillPassage): boolean =>
    asks(old) ? asks(now) : stops(old) ? stops(now) : prohibits(old) && prohibits(now);
  return words.some((now) =>
    isAlike(now) && (words.length === 1 || countShared(old.terms, now.terms) > 0) &&
    !weakeningOf({ old, heirs: [now], sources: [old], nearby: [] })
  ) ||
    !holdsBack(old) && shareOf(old.terms, unionOf(words.map(termsInContext))) >= 0.5;
}

function* lossesOfOld(
  olds: SkillPassage[],
  news: SkillPassage[],
  { heirs, sources, inPlace }: Alignment,
): Generator<DutyLoss> {
  const isInUse = namesInUse(news);
  const sharing = termIndex(news);
  let place: SkillPassage | undefined;
  for (const old of olds) {
    const now = heirs.get(old);
    place = now?.[0] ?? place;
    const near = inPlace.get(old) ?? [];
    if (now && !inPlace.has(old) && contextOf(old) === contextOf(now[0]!)) continue;
    if (now) {
      const from = [...new Set(now.flatMap((heir) => sources.get(heir)!.slice(0, 10)).concat(old))];
      const nearby = near.filter((each) => !now.includes(each) && each.heading === now[0]!.heading);
      const change = changeOf({ old, heirs: now, sources: from, nearby }, isInUse);
      if (change) yield { ...change, old, now };
      continue;
    }
    const duty = dutyOf(old);
    // A lead-in is judged by what becomes of its entries, and a code span with its sentence.
    if (!duty || old.leads && !asks(old) && old.terms.size < 3 || old.command && old.piece.place === "prose") continue;
    const unclaimed = near.filter((each) => !sources.has(each));
    if (
      sharing(old).some((each) => restates(each, old)) ||
      isRewrittenAs(old, isFirm(old) || old.command ? unclaimed : near)
    ) {
      continue;
    }
    const replacement = unclaimed.length < 3 ? unclaimed.filter(({ kind }) => kind !== "heading") : [];
    yield { kind: "removed", message: `the ${duty} is gone`, old, now: replacement, isGone: true, place };
  }
}

function* lossesByNew(
  olds: SkillPassage[],
  news: SkillPassage[],
  { sources, inPlace }: Alignment,
): Generator<DutyLoss> {
  const kept = news.filter((now) => sources.has(now) && !now.command);
  const sharing = termIndex(kept);
  const oldFlags = unionOf(olds.map(({ command }) => command?.flags ?? []));
  const oldKeys = new Set(olds.map(({ key }) => key));
  const replaced = Map.groupBy(
    [...inPlace].flatMap(([old, near]) => near.map((now) => ({ old, now }))),
    ({ now }) => now,
  );
  for (const [at, added] of news.entries()) {
    if (sources.has(added) || oldKeys.has(added.key)) continue;
    const flag = added.command && !prohibits(added) && recklessFlag(added.command);
    if (flag && !oldFlags.has(flag) && sources.has(added.heading ?? news[0]!)) {
      yield { kind: "command", message: `a new command has ${flag}`, now: [added] };
    }
    if (!mayBeWayOut(added)) continue;
    const beside = [added.leadIn, ...news.slice(Math.max(0, at - BESIDE), at).reverse(), news[at + 1]]
      .filter((each): each is SkillPassage => !!each && sources.has(each) && each.heading === added.heading);
    const rule = beside.find((each) => isWayOut(added, each, true)) ??
      sharing(added).find((each) => each.path === added.path && isWayOut(added, each, false));
    // An exception that was only reworded is not new.
    if (!rule || replaced.get(added)?.some(({ old }) => isWayOut(old, rule, true))) continue;
    yield {
      kind: "weakened",
      message: "new text makes an exception to it",
      old: sources.get(rule)![0],
      now: [rule, added],
    };
  }
}

/**
 * The duties that `news` no longer state as `olds` did. A duty may move to one of the `receivers`, whose other text is
 * not new. This goes by English wording, so it misses one noun put for another, and two steps that change places.
 */
export function lossesBetween(olds: SkillPassage[], news: SkillPassage[], receivers: ReadonlySet<string>): DutyLoss[] {
  const alignment = align(olds, news);
  const own = news.filter(({ path }) => !receivers.has(path));
  return [...lossesOfOld(olds, news, alignment), ...lossesByNew(olds, own, alignment)];
}
