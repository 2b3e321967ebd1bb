import { InputError } from "../../errors.ts";
import type { Subject } from "../../system/regex.ts";
import { shorten } from "../../words.ts";
import { broken, type CapsuleCheck } from "../check.ts";
import { lineOf, matcher, type RegexHit } from "../matches.ts";
import { SCALES, SPELLED_NUMBER, valueOfWords } from "../number_words.ts";
import { type CheckedPage, editedPage } from "../page.ts";
import type { Piece } from "../piece.ts";
import type { CheckOf } from "../schema.ts";
import { emptyScope, liveInScope } from "../scope.ts";

const GROUPING = /(?<=\d)[,_\s](?=\d{3}(?!\d))/g;

const inDigits = (words: string): string => String(valueOfWords(words));

/** `at most (\d+) rows` would not match "at most 1,000 rows" or "at most fifty rows", and so would not see too many. */
function withPlainDigits({ spellings }: Piece): Subject[] {
  return spellings.map((form) => ({
    ...form,
    text: form.text.replace(GROUPING, "").replace(SPELLED_NUMBER, inDigits),
  }));
}

interface Figure {
  hit: RegexHit;
  start: number;
  end: number;
  /** NaN for words that are no number. */
  value: number;
}

/** The whole number that a hit has part of: `(\d+) rows` captures only "000" of "5,000 rows". */
function figureOf(hit: RegexHit): Figure[] {
  const { form, index, text, capture } = hit;
  let [start, end] = capture ?? [index, index + text.length];
  const taken = form.slice(start, end);
  const digit = taken.search(/\d/);
  if (digit < 0) {
    return /\p{L}/u.test(taken) ? [{ hit, start, end, value: /^a$/i.test(taken) ? NaN : valueOfWords(taken) }] : [];
  }
  start += digit;
  const head = form.slice(Math.max(0, start - 40), start + 1);
  start -= /(?:(?<![\w-])-)?\d(?:[,._]?\d| (?=\d{3})\d)*$|\d{1,3} \d$/.exec(head)![0].length - 1;
  const [digits] = /^-?\d(?:[,._]?\d| \d{3}(?!\d))*/.exec(form.slice(start, start + 80))!;
  end = start + digits.length;
  const [scale = ""] = /^(?:k| (?:dozen|hundred|thousand|million))\b/i.exec(form.slice(end, end + 10)) ?? [];
  const value = Number(digits.replace(/[,_ ]/g, "")) * (SCALES[scale.trim().toLowerCase()] ?? 1);
  return [{ hit, start, end: end + scale.length, value }];
}

/** The number is stated, and every statement of it is within the bounds. */
export function limit(written: CheckOf<"limit">, location: string): CapsuleCheck {
  const { min = -Infinity, max = Infinity } = written;
  if (min === -Infinity && max === Infinity) {
    throw new InputError(`${location}: "limit" needs "min" or "max"`);
  }
  if (min > max) throw new InputError(`${location}: "min" is above "max"`);
  const find = matcher(written.limit, location);

  async function figuresIn(page: CheckedPage): Promise<Figure[]> {
    const pieces = liveInScope(page, written);
    const styled = pieces.filter(({ live }) => live.search(GROUPING) >= 0 || live.search(SPELLED_NUMBER) >= 0);
    const inPlainDigits = styled.length > 0 ? await find(styled, page.path, withPlainDigits) : [];
    return [...await find(pieces, page.path), ...inPlainDigits].flatMap(figureOf);
  }

  return {
    async judge(page) {
      if (liveInScope(page, written).length === 0) return emptyScope(written);
      const figures = await figuresIn(page);
      if (figures.length === 0) {
        return broken({ message: `the limit is not stated: no live text matches /${written.limit}/` });
      }
      const wrong = figures.find(({ value }) => !(value >= min && value <= max));
      if (!wrong) {
        return {
          support: figures.map(({ hit }) => ({
            piece: hit.piece,
            line: hit.piece.block.line,
            text: hit.text,
          })),
        };
      }
      const { hit, start, end, value } = wrong;
      const problem = value > max
        ? `above the most allowed, ${max}`
        : value < min
        ? `below the least allowed, ${min}`
        : "not a number";
      const now = shorten(hit.form.slice(Math.max(0, start - 60)), 160);
      return broken({ message: `${hit.form.slice(start, end)} is ${problem}`, line: lineOf(hit), now });
    },

    async mutants(page) {
      const { hit: { piece, form }, start, end } = (await figuresIn(page))[0]!;
      return [max + 1, min - 1].filter(Number.isFinite).map((value) => ({
        name: `the number becomes ${value}`,
        page: editedPage(page, new Map([[piece, form.slice(0, start) + value + form.slice(end)]])),
      }));
    },
  };
}
