import type { Scalar, Shape } from "./code.ts";
import type { Reducer } from "./grammar.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "0": "\0", "\n": "" };

export function literal(value: Scalar): Shape {
  return { kind: "literal", value, parts: [] };
}

/** The value of a number in any of the languages' spellings, or NaN. */
function numberIn(text: string): number {
  const digits = text.replaceAll("_", "").replace(/[iu](8|16|32|64|128|size)$|[nlL]$/, "");
  return Number(/^0x/i.test(digits) ? digits : digits.replace(/f(32|64)$|[fFdD]$/, ""));
}

export const number: Reducer = ({ text }) => {
  const value = numberIn(text);
  return Number.isNaN(value) ? undefined : literal(value);
};

export const boolean: Reducer = ({ text }) => literal(text.toLowerCase() === "true");

export const nothing: Reducer = () => literal(null);

export const string: Reducer = ({ text }) => {
  const [opening, prefix, hashes, quote] = /^([a-z]*)(#*)("""|'''|["'`])/i.exec(text) ?? [];
  if (opening === undefined) return undefined;
  const inside = text.slice(opening.length, -(quote!.length + hashes!.length)).replaceAll("\r\n", "\n");
  return literal(/r/i.test(prefix!) ? inside : unescaped(inside));
};

function unescaped(text: string): string {
  return text.replace(/\\(x[\da-f]{2}|u[\da-f]{4}|u\{0*[\da-f]{1,5}\}|.)/gis, (_, escape: string) => {
    if (escape.length === 1) return ESCAPES[escape] ?? escape;
    return String.fromCodePoint(parseInt(escape.replace(/^.\{?/, ""), 16));
  });
}
