// The values that a rule goes by.
import { cellsOf } from "../../../../extract/markdown/table.ts";
import type { SkillPassage } from "../passages.ts";
import type { Quantity } from "../quantities.ts";
import { weakened, type WeakeningDetector } from "../rewording.ts";

const YES = /^\W*?(?:[✓✅✔☑]|(?:yes|true|required|always)\b)/iu;
const NO = /^\W*?(?:[✗✘❌]|(?:no|false|never)\b)|^[-–—]?$/iu;
const ASSIGNMENT = /(?<![\w?&])[A-Za-z_]\w{0,40}=["']?\w+/g;
const CASE_NUMBER = /(?<=\b(?:option|case|mode|tier|level)s? (?:\d+(?:,? (?:and|or|&)|,) ){0,9})\d+/g;

const quantitiesOf = (passages: SkillPassage[]): Quantity[] => passages.flatMap(({ stance }) => stance.quantities);

/** The quantities of some passages that others lack. A number that stands twice counts twice. */
function beyond(passages: SkillPassage[], others: SkillPassage[]): Quantity[] {
  const rest = quantitiesOf(others).map(({ value }) => value);
  return quantitiesOf(passages).filter(({ value }) => {
    const at = rest.indexOf(value);
    if (at >= 0) rest.splice(at, 1);
    return at < 0;
  });
}

export const limitChanged: WeakeningDetector = ({ old, heirs, sources, nearby, after, lost }) => {
  const came = beyond(heirs, sources);
  for (const [at, was] of beyond([old], heirs).entries()) {
    const now = came[at];
    if (now) {
      const isTighter = was.tighter === (now.value < was.value ? "lower" : "higher");
      if (!isTighter && (was.isBound || lost.size < 3)) {
        return { kind: "limit", message: `"${was.text}" is now "${now.text}"` };
      }
    } else if (was.isBound && !quantitiesOf(nearby).some(({ value }) => value === was.value)) {
      // "At least one test" may become "a test".
      if (was.value > 1 || was.tighter === "lower" && !/\b(?:each|per|only|a time|individual|separate)/.test(after)) {
        return { kind: "limit", message: `the limit "${was.text}" is gone` };
      }
    }
  }
};

/** A table of ticks says what is done in each case, with no verb to go by. */
export const tickChanged: WeakeningDetector = ({ old, now }) => {
  const { header } = old.piece.block;
  if (!header || header.join() !== now.piece.block.header?.join()) return;
  const [was, is] = [cellsOf(old.text), cellsOf(now.text)];
  const at = was.findIndex((cell, at) =>
    YES.test(cell) ? NO.test(is[at] ?? "") : NO.test(cell) && YES.test(is[at] ?? "")
  );
  if (at >= 0) return weakened(`under "${header[at]}", "${was[at]}" is now "${is[at] ?? ""}"`);
};

/** "For options 1 and 4" names the cases that a rule covers. They may be renumbered, but stay as many. */
export const casesChanged: WeakeningDetector = ({ old, heirs, sources, lost, gained }) => {
  const casesIn = (passages: SkillPassage[]): string[] => passages.flatMap(({ key }) => key.match(CASE_NUMBER) ?? []);
  const [was, is] = [casesIn(sources), casesIn(heirs)];
  if (casesIn([old]).length === 0 || was.length === is.length || lost.size + gained.size > 0) return;
  return weakened(`it covered ${was.join(", ")}, and now covers ${is.join(", ") || "any case"}`);
};

/** `mode=strict` in a tool call that is shown: an argument like any other. */
export const valueChanged: WeakeningDetector = ({ old, heirs }) => {
  const assignmentsIn = ({ text }: SkillPassage): string[] =>
    text.match(ASSIGNMENT)?.map((each) => each.replace(/["']/, "")) ?? [];
  const [was, is] = [assignmentsIn(old), heirs.flatMap(assignmentsIn)];
  for (const assignment of was.filter((each) => !is.includes(each))) {
    const other = is.find((each) => each.split("=")[0] === assignment.split("=")[0] && !was.includes(each));
    if (other) return { kind: "command", message: `"${assignment}" is now "${other}"` };
  }
};
