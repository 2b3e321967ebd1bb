import type { Sighting } from "../scan.ts";
import { isAlarming } from "./all_clear.ts";

const ERROR = String.raw`(?:(?:fatal |internal )?error|fatal)`;
const CODE = String.raw`(?: [A-Z]+\d+|\[[\w-]+\])`;

/** `error TS2688: …`, `error[E0463]: …`, `[ERROR] …` and `TypeError: …`. A warning counts only with a code. */
const BARE = new RegExp(
  String.raw`^(?:${ERROR}${CODE}?:|warning${CODE}:|\[${ERROR}\]|\w+(?:Error|Exception):) +\S`,
  "i",
);
/** `pkg/b.py: error: …`, `mypy: error: …` and `CSC : error CS2001: …`. */
const PREFIXED = /^(?<source>(?:[A-Za-z]:(?=[\\/]))?[^\s:|][^:|]{0,1000}?) ?: +(?<message>\S.*)$/s;
const HAS_SEVERITY = new RegExp(String.raw`^(?:${ERROR}|warning)${CODE}?: `, "i");
const IS_ERROR = new RegExp(`^${ERROR}`, "i");
const FILE = /^[^\s"'`(]*(?:[\\/][^"'`(]*|\.[A-Za-z]\w{0,9})$/;

/** What a tool or its wrapper says at the end, about errors that it has listed already. */
const SUMMARY =
  /\b\d+ (?:previous |other |more )?(?:error|warning|problem|issue|violation)s?\b|aborting due to|could not compile|\bexit(?:ed)? (?:with )?(?:code|status)|\bexit status\b|(?:build|compilation|checking|job|command|task|lint\w*) failed\.?$/i;

/** Reads an error that names no line, such as a file that cannot be parsed or a setting that is wrong. */
export function linelessError(text: string): Sighting | undefined {
  if (SUMMARY.test(text)) return undefined;
  if (BARE.test(text)) return { message: text };
  const { source, message } = PREFIXED.exec(text)?.groups ?? {};
  if (source === undefined || message === undefined) return undefined;
  if (FILE.test(source)) {
    // gcc introduces a function's findings with `a.c: In function 'not_found':`.
    const isFinding = HAS_SEVERITY.test(message) || (isAlarming(message) && !message.endsWith(":"));
    return isFinding ? { path: source, message } : undefined;
  }
  return !/\s/.test(source) && HAS_SEVERITY.test(message) && IS_ERROR.test(message) ? { message: text } : undefined;
}
