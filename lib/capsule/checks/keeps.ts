import { InputError } from "../../errors.ts";
import { type Breach, type CapsuleCheck, type CheckMutant, type CheckOutcome } from "../check.ts";
import { likeness } from "../duties/align.ts";
import { headingsOf, prohibits, softenersOf, stemOf } from "../duties/duty.ts";
import { changeOf, namesInUse } from "../duties/duty_losses.ts";
import { quoted, type SkillPassage, skillPassagesOf } from "../duties/passages.ts";
import { said } from "../duties/rewording.ts";
import { isMisspelling, likenessOf, shareOf, unionOf } from "../duties/terms.ts";
import { isWayOut } from "../duties/ways_out.ts";
import { type CheckedPage, editedPage, pageOfPin } from "../page.ts";
import type { Piece } from "../piece.ts";
import type { CheckOf } from "../schema.ts";
import { isNamedBy } from "../scope.ts";
import { keepsSetting } from "./keeps_setting.ts";

/** How many passages on each side may be the other half of a split sentence, or an exception to it. */
const REACH = 3;
const LEAST_LIKENESS = 0.5;

/** Whether a passage, alone or with the sentence after it, has enough of a pinned duty's words. */
function mayStandFor(duty: SkillPassage, now: SkillPassage, next: SkillPassage | undefined): boolean {
  const terms = new Set(
    [...now.terms].map((term) => [...duty.terms].find((pinned) => isMisspelling(pinned, term)) ?? term),
  );
  const [share, alike] = [shareOf(duty.terms, terms), likenessOf(duty.terms, terms)];
  if (duty.command) {
    return now.command?.words[0] === duty.command.words[0] && !prohibits(now) && alike >= LEAST_LIKENESS;
  }
  if (now.command || now.kind === "heading") return false;
  const isSplit = share > 0 && share < 0.8 && next?.piece === now.piece && !next.command &&
    shareOf(duty.terms, next.terms) < 0.8 && likenessOf(duty.terms, unionOf([now.terms, next.terms])) >= 0.8;
  return now.key === duty.key || alike >= LEAST_LIKENESS && share > 0.5 || isSplit ||
    share >= 0.8 && (duty.terms.size > 2 || alike >= 0.4);
}

function closeness(duty: SkillPassage, now: SkillPassage): number {
  return likeness(duty, now) + Number(now.key === duty.key) + (prohibits(duty) === prohibits(now) ? 0.15 : 0);
}

function around(passage: SkillPassage, all: SkillPassage[]): { before: SkillPassage[]; after: SkillPassage[] } {
  const at = all.indexOf(passage);
  const isNear = ({ heading, kind }: SkillPassage): boolean => heading === passage.heading && kind !== "heading";
  return {
    before: all.slice(Math.max(0, at - REACH), at).filter(isNear),
    after: all.slice(at + 1, at + 1 + REACH).filter(isNear),
  };
}

const waysOutOf = (passage: SkillPassage, all: SkillPassage[]): SkillPassage[] =>
  around(passage, all).after.filter((next) => isWayOut(next, passage, true));

const numbersIn = ({ stance }: SkillPassage): number[] => stance.quantities.map(({ value }) => value);
const flat = (text: string): string => text.replace(/\s+/g, " ");

/** The `keeps` that pins a passage: a piece of Markdown with its lead-in, and the exceptions that it has now. */
export function excerptOf(passage: SkillPassage, all: SkillPassage[]): string {
  const { command, piece, kind, text } = passage;
  if (command) {
    let first = command;
    while (first.needs) first = first.needs;
    return piece.live.slice(first.start, command.end);
  }
  const exceptions = waysOutOf(passage, all).map((each) => flat(each.text));
  const own = kind === "row"
    ? `| ${flat(text).replace(/^\| ?| ?\|$/g, "")} |`
    : flat(text).replace(/^(?:[-*+>]|\d+[.)]) /, "");
  const stem = kind === "row" ? undefined : stemOf(passage);
  const rule = stem ? `${flat(stem.text).replace(/(?<!:[*_]*)$/, ":")}\n- ${own}` : own;
  return [rule, ...exceptions].join("\n\n");
}

/** A reason or an example may go, so its words do not help to find a rule. */
function ruleTerms(passage: SkillPassage): Set<string> {
  const terms = unionOf(said(passage).map((clause) => clause.terms));
  return terms.size > 0 ? terms : passage.terms;
}

function readPin({ keeps, in: place }: CheckOf<"keeps">): SkillPassage[] {
  const all = skillPassagesOf(pageOfPin(keeps, place));
  const stems = all.flatMap(({ piece, leadIn }) => piece.block.item && leadIn?.leads ? leadIn : []);
  return all.filter((passage) => passage.kind !== "heading" && !stems.includes(passage))
    .filter(({ command }) => place === "code" || !command).map((passage) => ({
      ...passage,
      terms: ruleTerms(passage),
      isPinned: true,
    }));
}

/** Live text still asks what the pin asks, in these words or in others. It is judged as `--base` judges an edit. */
export function keeps(written: CheckOf<"keeps">, location: string): CapsuleCheck {
  if (written.in === "frontmatter") return keepsSetting(written, location);
  const pinned = readPin(written);
  const [first] = pinned;
  if (!first) throw new InputError(`${location}: "keeps" has no ${written.in === "code" ? "command" : "words"} in it`);
  const duties = pinned.filter((each) => each === first || !isWayOut(each, first, true));
  const was = written.keeps;

  /** A heading that was renamed narrows nothing. */
  function inSection(all: SkillPassage[]): SkillPassage[] {
    const { section } = written;
    const named = section ? all.filter(({ kind, text }) => kind === "heading" && isNamedBy(section, text)) : [];
    return named.length > 0 ? all.filter((each) => headingsOf(each).some((above) => named.includes(above))) : all;
  }

  function candidatesFor(duty: SkillPassage, all: SkillPassage[]): SkillPassage[] {
    return inSection(all).filter((now, at, scope) => mayStandFor(duty, now, scope[at + 1])).sort((a, b) =>
      closeness(duty, b) - closeness(duty, a)
    );
  }

  /** Why a candidate does not keep a duty, if it does not. */
  function shortfallOf(duty: SkillPassage, now: SkillPassage, all: SkillPassage[]): string | undefined {
    const { before, after } = around(now, all);
    const missing = new Set([...duty.terms].filter((term) => !now.terms.has(term)));
    const lacking = numbersIn(duty).filter((number) => !numbersIn(now).includes(number));
    const isHalf = (each: SkillPassage): boolean =>
      shareOf(ruleTerms(each), missing) >= 0.5 ||
      each.piece === now.piece && numbersIn(each).some((number) => lacking.includes(number));
    const halves = now.command ? [] : [...before, ...after].filter(isHalf);
    const change = changeOf({ old: duty, heirs: [now, ...halves], sources: [duty], nearby: [] }, namesInUse(all));
    if (change) return change.message;
    const isNew = (exception: SkillPassage): boolean =>
      !pinned.some((each) => likeness(each, exception) >= LEAST_LIKENESS && each !== duty);
    const exception = now.command ? undefined : waysOutOf(now, all).find(isNew);
    return exception && `an exception follows it: ${flat(exception.text)}`;
  }

  /** The passages that keep a duty. One that is further from the pin cannot stand in for a closer one that fails. */
  function keepersOf(duty: SkillPassage, all: SkillPassage[]): SkillPassage[] {
    const candidates = candidatesFor(duty, all);
    const keepers = candidates.filter((now) => !shortfallOf(duty, now, all));
    return keepers[0] && (duty.command || closeness(duty, keepers[0]) === closeness(duty, candidates[0]!))
      ? keepers
      : [];
  }

  function repinned(now: SkillPassage, all: SkillPassage[]): Pick<Breach, "line" | "now" | "repin"> {
    return { line: now.line, now: quoted(now), repin: { keeps: excerptOf(now, all) } };
  }

  function breachOf(duty: SkillPassage, all: SkillPassage[]): Breach {
    const [now] = candidatesFor(duty, all);
    if (!now) return { message: `the ${duty.command ? "command" : "rule"} is gone, or no longer live`, was };
    const breach = { message: shortfallOf(duty, now, all)!, was, ...repinned(now, all) };
    return duties.length === 1 && prohibits(duty) === prohibits(now) ? breach : { ...breach, repin: undefined };
  }

  return {
    judge(page): CheckOutcome {
      const all = skillPassagesOf(page);
      const keepers = duties.map((duty) => keepersOf(duty, all));
      const lost = duties[keepers.findIndex((found) => found.length === 0)];
      return lost ? { explain: () => breachOf(lost, all) } : { support: keepers.at(-1)! };
    },

    mutants(page): CheckMutant[] {
      const duty = duties.at(-1)!;
      const byPiece = Map.groupBy(keepersOf(duty, skillPassagesOf(page)), ({ piece }) => piece);
      const mutant = (name: string, change: (text: string) => string): CheckMutant => {
        const texts = [...byPiece].map(([piece, own]): [Piece, string] => [
          piece,
          [...new Set(own.map(({ text }) => text))].reduce((live, text) => live.replaceAll(text, change), piece.live),
        ]);
        return { name, page: editedPage(page, new Map(texts)) };
      };
      if (duty.command) {
        return [
          mutant("the command is deleted", () => ""),
          mutant("the command gains a flag", (text) => `${text} --mutant`),
        ];
      }
      const exceptions = ", unless that is awkward or tedious".repeat(softenersOf(duty).exception.length + 1);
      return [
        mutant("the rule is deleted", () => ""),
        mutant("the rule gains an exception", (text) => text.replace(/[.!:]?[\s*_|]*$/, (end) => exceptions + end)),
      ];
    },

    pinsIn(page: CheckedPage) {
      const all = skillPassagesOf(page);
      return all.filter(({ kind, command }) => kind !== "heading" && !command === !first.command)
        .map((now) => ({ line: now.line, text: now.text, repin: () => ({ keeps: excerptOf(now, all) }) }));
    },
  };
}
