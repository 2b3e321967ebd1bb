import { collapseSpace, printable } from "../words.ts";

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** For an element's content or a quoted attribute. */
export function escapeHtml(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => ENTITIES[character]!);
}

/** The same, with line ends and tabs that survive in an attribute. */
export function escapeXml(text: string): string {
  return escapeHtml(text.toWellFormed()).replace(/[\n\t]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** An underscore inside a word means nothing, and is left so that names can be searched for. */
const MARKDOWN_SYNTAX = /[\\`*[\]<>|~$]|&(?=[#\w])|(?<![^\W_])_|_(?![^\W_])|^[#+=-]|#$|(?<=^\d{1,9})[.)](?= |$)/g;

/** Most text is words with single spaces, and most code has no backtick: these need no escape. */
const PLAIN_WORDS = /^[A-Za-z][A-Za-z\d,.:;'"/() -]*$/;
const PLAIN_CODE = /^[ -_a-~]+$/;

/** One line that shows as written in a paragraph, heading, list or table. */
export function escapeMarkdown(text: string): string {
  if (PLAIN_WORDS.test(text) && !text.includes("  ") && !text.endsWith(" ")) return text;
  return printable(collapseSpace(text)).replace(MARKDOWN_SYNTAX, "\\$&");
}

/** A code span, for anywhere but a table. */
export function markdownCode(text: string): string {
  if (PLAIN_CODE.test(text)) return `\`${text.trim() || " "}\``;
  const code = printable(text).replaceAll("\n", " ↵ ").trim() || " ";
  const fence = fenceFor(code, 1);
  return fence.length > 1 ? `${fence} ${code} ${fence}` : fence + code + fence;
}

export function markdownCodeBlock(text: string, language = "text"): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${printable(text)}\n${fence}`;
}

function fenceFor(text: string, shortest: number): string {
  const runs: string[] = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

/** A path with forward slashes, as a URL that nothing in its names can turn into another kind. */
export function pathUrl(path: string): string {
  return encodeURIComponent(path.toWellFormed()).replaceAll("%2F", "/")
    .replaceAll("(", "%28").replaceAll(")", "%29");
}

/** `printable` spells the controls that `stringify` leaves alone as JSON does, so the value stays the same. */
export function jsonText(value: object): string {
  return `${printable(JSON.stringify(value, null, 2))}\n`;
}
