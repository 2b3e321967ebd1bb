// This folder finds and reads Markdown files, extracts their requirements, and compares those with a scope.
import { resolve } from "node:path";
import { type DocumentReading, findRequirements } from "../../extract/find_requirements.ts";
import { assignIds } from "../../extract/ids.ts";
import { CUSTOM_KIND, type Requirement, type UnreadText } from "../../extract/requirement.ts";
import { LIMITS } from "../limits.ts";
import { relativePath } from "../system/paths.ts";
import { type Gap, gapIn, gapWarning } from "./gaps.ts";
import { decodeDocument, findDocuments, parsing, readDocument, STDIN } from "./documents.ts";

export interface ExtractOptions {
  /** The folder that `src` and `files` are relative to; by default, the working directory. */
  base?: string;
  /** A regex for lines that are requirements too. Its `text` group is the claim, and its `id` group the id. */
  pattern?: string;
  /** The kind of the rows that `pattern` finds; by default, `custom`. */
  kind?: string;
  /** Whether each of `unread` comes with its `text`. */
  unreadText?: boolean;
  progress?: (text: string) => void;
}

export interface Extraction {
  requirements: Requirement[];
  /** The passages that gave no row. */
  unread: UnreadText[];
  /** The documents that were read; standard input is `-`. */
  files: string[];
  warnings: string[];
}

async function readInput(path: string): Promise<string> {
  if (path !== STDIN) return readDocument(path);
  const { readStdinBytes } = await import("../system/stdin.ts");
  return decodeDocument(await readStdinBytes(LIMITS.markdownBytes), "standard input");
}

/** What Markdown files, folders, globs or `-` ask for. A file that cannot be read is an `InputError`. */
export async function extractFiles(paths: readonly string[], options: ExtractOptions = {}): Promise<Extraction> {
  const { gaps, ...extraction } = await extractWithGaps(paths, options);
  // That a whole run found nothing shows by itself.
  if (gaps.length > 0 && extraction.requirements.length > 0) extraction.warnings.push(gapWarning(gaps));
  return extraction;
}

/** The same, for a caller that has its own way to speak of files that are mostly unread. */
export async function extractWithGaps(
  paths: readonly string[],
  options: ExtractOptions,
): Promise<Extraction & { gaps: Gap[] }> {
  const base = resolve(options.base ?? ".");
  const ruleFor = options.pattern === undefined
    ? undefined
    : (await import("./pattern_rule.ts")).patternRule(options.pattern, options.kind ?? CUSTOM_KIND);
  const readings = new Map<string, DocumentReading>();
  for (const path of await findDocuments(paths)) {
    const name = path === STDIN ? STDIN : relativePath(base, path);
    options.progress?.(`DocumentReading ${name}`);
    const text = await readInput(path);
    const custom = await ruleFor?.(text, name);
    readings.set(name, parsing(name, () => findRequirements(text, name, custom)));
  }
  const found = [...readings.values()];
  const requirements = found.flatMap(({ rows }) => rows);
  const unread = found.flatMap(({ unread }) => unread);
  return {
    requirements,
    unread: options.unreadText ? unread : unread.map(withoutText),
    files: [...readings.keys()],
    warnings: [...found.flatMap(({ warnings }) => warnings), ...assignIds(requirements)],
    gaps: [...readings].flatMap(([file, reading]) => gapIn(file, reading) ?? []),
  };
}

export function withoutText({ src, end, section }: UnreadText): UnreadText {
  return { src, end, section };
}
