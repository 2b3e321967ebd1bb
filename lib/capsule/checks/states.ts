// This folder has a file for each kind of capsule check, with the mutants that show that the check can fail.
import { oneLine } from "../../../extract/markdown/inline.ts";
import { anyOf } from "../../../extract/patterns.ts";
import { InputError } from "../../errors.ts";
import { shorten } from "../../words.ts";
import type { Breach, CapsuleCheck } from "../check.ts";
import { type CheckedPage, editedPage } from "../page.ts";
import type { LiveSentence } from "../piece.ts";
import { qualifierOf } from "../qualifiers.ts";
import type { CheckOf } from "../schema.ts";
import { emptyScope, isNamedBy, liveInScope } from "../scope.ts";
import { anyCaseSentences, nearest, readable, sentenceKey } from "../wording.ts";

/** Can only be about the sentence before it. */
const EXCEPTION =
  /^\(?(?:(?:unless|except)\b[^,]*$|(?:the (?:one|only) )?exceptions?\b|(?:this|that)(?: rule)? (?:does not|doesn't|no longer) appl)/;
/** Is about the sentence before it when it shares its paragraph or is nested under it. */
const CONTRAST = anyOf(
  /^\(?(?:unless|except|but|however|no longer|only (?:if|when|on|in|for)|ignore (?:this|that)(?: rule| if| when|$))\b/,
  /^\(?(?:usually|mostly|ideally|deprecated|obsolete|removed|optional|not enforced)\W*$/,
  /^\(?(?:this|that)(?: rule| promise| guarantee)? (?:(?:is|was) (?:no longer|not (?:true|enforced|guaranteed)|dropped|removed|optional)|(?:can|may) be (?:overridden|skipped|ignored|bypassed|waived))/,
);

/** Whether the next sentence takes back part of a statement. */
export function qualifies(next: LiveSentence | undefined, { piece }: LiveSentence): boolean {
  if (!next || next.piece.block.section !== piece.block.section) return false;
  const { item } = piece.block;
  const nextItem = next.piece.block.item;
  const isAttached = next.piece === piece ||
    item !== undefined && [nextItem, nextItem?.parent].includes(item);
  return EXCEPTION.test(next.key) || isAttached && CONTRAST.test(next.key);
}

/** "Never" may become "does not", and "Do not push first" may become "Push only after". */
function isOpposite(pin: string, other: string): boolean {
  const denies = (text: string): boolean => /\b(?:never|not?|nothing|none|only|avoid)\b/.test(sentenceKey(text));
  return denies(pin) !== denies(other);
}

const wording = (run: LiveSentence[]): string => oneLine(run.map(({ text }) => text).join(" "));

/** Live prose has this whole sentence, or these sentences in a row. */
export function states(written: CheckOf<"states">, location: string): CapsuleCheck {
  const pin = written.states;
  const keys = anyCaseSentences(pin).map(({ text }) => sentenceKey(text)).filter(Boolean);
  if (keys.length === 0) throw new InputError(`${location}: "states" has no words in it`);
  const narrowing = { ...written, in: written.in ?? "prose" };
  const statementsOf = (page: CheckedPage): LiveSentence[] =>
    liveInScope(page, narrowing).flatMap(({ statements }) => statements);

  /** The pin's length of sentences from `at`, and any that qualify them. */
  function runFrom(all: LiveSentence[], at: number, length = keys.length): LiveSentence[] {
    const run = all.slice(at, at + length);
    while (qualifies(all[at + run.length], run.at(-1)!)) run.push(all[at + run.length]!);
    return run;
  }

  const startsAt = (all: LiveSentence[], at: number): boolean => keys.every((key, step) => all[at + step]?.key === key);

  /** The words that limit the sentence at `at`, unless the check names them as its section. */
  function limitOn(all: LiveSentence[], at: number): string | undefined {
    const qualifier = qualifierOf(all[at]!, all[at - 1]);
    return qualifier && written.section && isNamedBy(written.section, qualifier) ? undefined : qualifier;
  }

  function runsOf(all: LiveSentence[]): LiveSentence[][] {
    return all.flatMap((_, at) => startsAt(all, at) && !limitOn(all, at) ? [runFrom(all, at)] : []);
  }

  function breachIn(page: CheckedPage, all: LiveSentence[]): Breach {
    const limited = all.findIndex((_, at) => startsAt(all, at) && limitOn(all, at));
    if (limited >= 0) {
      const message = `the words that lead into the sentence limit it: "${shorten(limitOn(all, limited)!, 80)}"`;
      return { message, line: all[limited]!.line, was: pin };
    }
    const asked = keys.join(" ");
    const hidden = page.pieces.find((piece) =>
      !all.some((each) => each.piece === piece && each.key.includes(keys[0]!)) &&
      sentenceKey(piece.block.text).includes(asked)
    );
    if (hidden) {
      return {
        message: "the sentence is no longer live where it is checked",
        line: hidden.block.line,
        was: pin,
      };
    }
    const found = nearest(
      pin,
      all.map((_, at) => runFrom(all, at)).map((run) => ({ run, text: readable(wording(run)) })),
    );
    if (!found || isOpposite(pin, wording(found.run))) return { message: "the sentence is gone", was: pin };
    const now = wording(found.run);
    return {
      message: "the sentence was reworded",
      line: found.run[0]!.line,
      was: pin,
      now,
      repin: { states: now },
    };
  }

  return {
    judge(page) {
      const all = statementsOf(page);
      if (all.length === 0) return emptyScope(narrowing);
      const runs = runsOf(all).filter((run) => run.length === keys.length);
      if (runs.length > 0) {
        return {
          support: runs.map((run) => ({ piece: run[0]!.piece, line: run[0]!.line, text: wording(run) })),
        };
      }
      return { explain: () => breachIn(page, all) };
    },

    mutants(page) {
      const targets = Map.groupBy(runsOf(statementsOf(page)).map((run) => run.at(-1)!), ({ piece }) => piece);
      const hide = (text: string): string =>
        narrowing.in === "prose" ? `<!-- ${text} -->` : `\n${text.replace(/^/gm, "# ")}\n`;
      const changes: Record<string, (text: string) => string> = {
        "the sentence is deleted": () => "",
        "the sentence is hidden in a comment": hide,
        "the sentence is negated": (text) => `It is not true that ${text}`,
        "the sentence gains an exception": (text) => `${text.replace(/[.!]?$/, "")}, unless that is awkward.`,
      };
      return Object.entries(changes).map(([name, change]) => {
        const texts = new Map([...targets].map(([piece, copies]) => {
          const spellings = [...new Set(copies.map(({ text }) => text))];
          return [piece, spellings.reduce((live, text) => live.replaceAll(text, change), piece.live)];
        }));
        return { name, page: editedPage(page, texts) };
      });
    },

    pinsIn(page) {
      const all = liveInScope(page, { in: narrowing.in }).flatMap(({ statements }) => statements);
      return all.map(({ line, text }, at) => ({ line, text, repin: () => ({ states: wording(runFrom(all, at, 1)) }) }));
    },
  };
}
