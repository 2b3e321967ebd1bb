import { resolve } from "node:path";
import { decodeLeniently, readBytes, realPath, stat } from "../system/files.ts";
import { isInside } from "../system/paths.ts";
import { count } from "../words.ts";
import { type Citation, isUrl, readingsOf } from "./citation.ts";

interface Content {
  text: string;
  lines: number;
  words?: Set<string>;
}

type Target = { problem: string } | { file: string; isFolder: boolean; content?: Content };

const WORD = /[\p{L}\p{N}_$]+/gu;

/** Resolves citations against a root, and reads each file once however many rows cite it. */
export class CitationResolver {
  readonly #root: string;
  readonly #targets = new Map<string, Target>();

  constructor(root: string) {
    this.#root = realPath(root);
  }

  /** Why a citation does not resolve, or undefined where it does. A URL is taken as it is. */
  problemWith(text: string): string | undefined {
    if (text === "") return "it is blank";
    if (isUrl(text)) return undefined;
    const problems = readingsOf(text).map((citation) => this.#check(citation));
    return problems.includes(undefined) ? undefined : problems[0];
  }

  #check({ path, lines, names }: Citation): string | undefined {
    const target = this.#targets.get(path) ?? this.#find(path);
    this.#targets.set(path, target);
    if ("problem" in target) return target.problem;
    if (!lines && names.length === 0) return undefined;
    if (target.isFolder) return `a folder has no ${lines ? "lines" : "tests"}`;
    const content = target.content ??= contentOf(target.file);
    if (lines?.from === 0) return "lines start at 1";
    if (lines && lines.to < lines.from) return "the range is reversed";
    if (lines && lines.to > content.lines) return `the file has ${count(content.lines, "line")}`;
    const absent = names.find((name) => !mentions(content, name.replace(/\[.*/s, "").trim()));
    return absent === undefined ? undefined : `"${absent}" is not in the file`;
  }

  #find(path: string): Target {
    const given = resolve(this.#root, path);
    const info = path.trim() ? stat(given) : undefined;
    const file = info ? Deno.realPathSync(given) : given;
    if (!isInside(this.#root, file)) return { problem: "it lies outside the root" };
    if (info) return { file, isFolder: !info.isFile };
    const [start = ""] = path.split(/[:# ]/, 1);
    const isFile = stat(resolve(this.#root, start))?.isFile;
    return { problem: isFile ? `what follows ${start} is no line, range or test` : "there is no such path" };
  }
}

// Evidence may be in any encoding, or binary: only its lines and names matter here.
function contentOf(file: string): Content {
  const bytes = readBytes(file);
  const text = decodeLeniently(bytes);
  const lines = text.split(/\r\n?|\n/);
  return { text, lines: lines.length - (lines.at(-1) === "" ? 1 : 0) };
}

/** A name counts word by word, so `test_a` is not found inside `test_add`, and `Suite.test` is found in parts. */
function mentions(content: Content, name: string): boolean {
  const words = content.words ??= new Set(content.text.match(WORD));
  const parts = name.match(WORD) ?? [];
  const phrases = name.includes(" ") ? name.split(" > ") : [];
  return parts.length > 0 && parts.every((part) => words.has(part)) &&
    phrases.every((phrase) => content.text.includes(phrase));
}
