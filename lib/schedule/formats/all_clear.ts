import { InputError } from "../../errors.ts";
import { shorten } from "../../words.ts";

const TROUBLE =
  "(?:issues?|problems?|errors?|warnings?|findings?|offen[cs]es?|violations?|vulnerabilit(?:y|ies)|differences?|matches|leaks?|failures?|failed)";

/** `no type errors`, `0 issues or warnings`, `errors: 0`. */
const NO_TROUBLE = new RegExp(
  String
    .raw`\b(?:no|0|zero|without) (?:[\w-]+ ){0,2}?${TROUBLE}(?: (?:or|and) ${TROUBLE})?\b|\b${TROUBLE}:? 0\b`,
  "gi",
);
const ALL_WELL =
  /\b(?:pass(?:ed)?|success(?:ful(?:ly)?)?|clean|ok|done|finished|completed?|checked|scanned|good|nothing|up to date|rated at 10)\b/i;
const ALARM = new RegExp(
  String.raw`\b(?:${TROUBLE}|fatal|fail|cannot|unable|unavailable|not|timed out)\b`,
  "i",
);
/** JSON or markup, whatever words it holds, is another format. */
const DOCUMENT = /^(?:[{<]|\[\s*[{"])/;
/** What `npm run` and its kin print before the scanner starts, and what a scanner prints as it does. */
const BANNER = /^[>$] |^(?:scanning|checking|linting|running|analy[sz]ing|auditing)\b/i;

/** Whether a text speaks of trouble, other than to say that there is none. */
export function isAlarming(text: string): boolean {
  return ALARM.test(shorten(text, 300).replace(NO_TROUBLE, "ok"));
}

/** Text with no finding in it could be an outage's error page, so it has to say that all is well. */
export function checkAllClear(lines: readonly string[], name: string): void {
  const said = lines.map((line, at) => ({ at, text: shorten(line, 300) }))
    .filter(({ text }) => text && !BANNER.test(text))
    .map((line) => ({ ...line, plain: line.text.replace(NO_TROUBLE, "ok") }));
  const unclear = said.find(({ plain }) => ALARM.test(plain) || DOCUMENT.test(plain)) ??
    (said.some(({ plain }) => ALL_WELL.test(plain)) ? undefined : said[0]);
  if (!unclear) return;
  throw new InputError(
    `${name}:${unclear.at + 1}: this is neither "path:line: message" nor an all-clear: ${shorten(unclear.text)}`,
    "Choose the right --format, or have the scanner print only findings on stdout",
  );
}
