// `Lc-Waive: [CODE] FILE[::TEST] reason` in a commit message: a waiver that has an author, and ends with its branch.
import { posix } from "node:path";
import { git, splitNul } from "./system/git.ts";

export const WAIVE_KEY = "Lc-Waive";

/** What one trailer waives. Without a code, it covers modified old tests, overfitted code and edits to a skill. */
export interface WaiveRequest {
  code?: string;
  /** From the repository's root, with forward slashes. */
  file: string;
  test?: string;
  reason: string;
}

export interface TrailerOrigin {
  commit: string;
  /** `Name <address>`. */
  author: string;
  /** What follows the key, on one line. */
  text: string;
}

export interface Trailers {
  /** Oldest first. */
  waivers: (WaiveRequest & TrailerOrigin)[];
  /** Trailers that waive nothing, each with what is wrong with it. */
  malformed: (TrailerOrigin & { problem: string })[];
}

const TRAILER = new RegExp(`^${WAIVE_KEY}[ \\t]*:(.*(?:\\n[ \\t]+\\S.*)*)`, "gim");
const QUOTED = String.raw`"(?:\\.|[^"\\])*"|'[^']*'|\x60[^\x60]*\x60`;
/** A quote opens only a whole file or test, so an apostrophe in a name is part of it. */
const PLACE = new RegExp(String.raw`^(${QUOTED}|[^\s"'\x60]\S*?)(?:::(${QUOTED}|[^\s"'\x60]\S*))?(?:[:,]?\s+|$)`);

function unquote(word: string): string {
  if (word.startsWith('"')) return word.slice(1, -1).replace(/\\(["\\])/g, "$1");
  return /^['`]/.test(word) ? word.slice(1, -1) : word;
}

const quote = (name: string): string => /^["'`]|\s|[:,]$/.test(name) ? `"${name.replace(/["\\]/g, "\\$&")}"` : name;

/**
 * The values of a message's trailers. They count in any paragraph, though git reads only the last: a squash joins
 * messages, and tools add paragraphs of their own.
 */
export function trailerValues(message: string): string[] {
  const lines = message.replace(/\r\n?/g, "\n");
  return Array.from(lines.matchAll(TRAILER), ([, value]) => value!.replace(/[ \t]*\n[ \t]+/g, " ").trim());
}

/** Reads a trailer's value. Its first word is a code when `codes` has it, or when it stands in brackets. */
export function parseWaiver(text: string, codes: ReadonlySet<string>): WaiveRequest | { problem: string } {
  const [first = "", bracketed, bare = ""] = /^(?:\[([a-z-]+)\]|([a-z-]+))(?:\s+|$)/i.exec(text) ?? [];
  const code = (bracketed ?? (codes.has(bare.toLowerCase()) ? bare : undefined))?.toLowerCase();
  const rest = code ? text.slice(first.length) : text;
  const [place, written, named] = PLACE.exec(rest) ?? [];
  if (place === undefined) return { problem: rest ? "a quote is not closed" : "it names no file" };
  const [path = "", ...inner] = unquote(written!).split("::");
  const file = path && posix.normalize(path.replaceAll("\\", "/")).replace(/^\//, "");
  if (!file) return { problem: "it names no file" };
  const reason = rest.slice(place.length).replace(/^[-–—:]+(?:\s+|$)/, "");
  if (!reason) return { problem: "it gives no reason" };
  const test = [...inner, ...named ? [unquote(named)] : []].join("::") || undefined;
  return { code, file, test, reason };
}

/** The line to put in a commit message. */
export function formatWaiver({ code, file, test, reason }: WaiveRequest): string {
  const place = test === undefined ? quote(file) : `${quote(file)}::${quote(test)}`;
  return `${WAIVE_KEY}: ${code ? `${code} ` : ""}${place} ${reason}`;
}

/** The trailers of the commits that `head` has and `base` lacks. */
export async function readTrailers(
  cwd: string,
  base: string,
  codes: ReadonlySet<string>,
  head = "HEAD",
): Promise<Trailers> {
  const flags = ["-z", "--reverse", "--no-show-signature", "--encoding=UTF-8", "--format=%H%n%an <%ae>%n%B"];
  const log = await git(["log", ...flags, "-i", `--grep=^${WAIVE_KEY}`, `${base}..${head}`, "--"], { cwd });
  const trailers: Trailers = { waivers: [], malformed: [] };
  for (const entry of splitNul(log)) {
    const [commit = "", author = "", ...message] = entry.split("\n");
    for (const text of trailerValues(message.join("\n"))) {
      const parsed = parseWaiver(text, codes);
      if ("problem" in parsed) trailers.malformed.push({ commit, author, text, ...parsed });
      else trailers.waivers.push({ commit, author, text, ...parsed });
    }
  }
  return trailers;
}
