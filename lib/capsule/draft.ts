import { basename, dirname, join, parse, resolve } from "node:path";
import { oneLine, plainText } from "../../extract/markdown/inline.ts";
import { InputError, Refusal } from "../errors.ts";
import { readDocument } from "../requirements/documents.ts";
import { exists, writeAtomic } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { shorten } from "../words.ts";
import { type Cap, promisedGuards, type PromisedSentence, promisedSentences } from "./candidates.ts";
import type { Support } from "./check.ts";
import { buildCheck } from "./checks.ts";
import type { ShellCommand } from "./checks/guard.ts";
import { holds } from "./judge.ts";
import { type Page, parsePage } from "./page.ts";
import { CAPSULE_FORMAT, type CheckKind, type WrittenCheck } from "./schema.ts";
import { selectCapsules } from "./select.ts";
import { readable } from "./wording.ts";

/** Few enough to review on one screen; `--coverage` lists the rest. */
const MOST_SENTENCES = 12;
const MOST_GUARDS = 4;

interface Entry {
  line: number;
  says: string;
  checks: WrittenCheck[];
}

export interface DraftedCapsule {
  path: string;
  promises: number;
  /** How many more sentences and guards read as promises. */
  leftOut: number;
}

/** The first of some wordings of a check that holds on the page, by one place alone. */
async function firstSound(kind: CheckKind, wordings: WrittenCheck[], page: Page): Promise<WrittenCheck[]> {
  for (const written of wordings) {
    const outcome = await buildCheck(kind, written, page.path).judge(page);
    if (holds(outcome) && (outcome.support.length === 1 || kind === "limit")) return [written];
  }
  return [];
}

/** A check as it is and, in case its text stands twice or under a qualifier, narrowed to its heading or lead-in. */
function narrowings(written: WrittenCheck, { piece }: Support): WrittenCheck[] {
  const { section, item } = piece.block;
  const titles = [section?.title, item?.leadIn?.text].flatMap((title) => title ? readable(title) : []);
  return [written, ...titles.map((title) => ({ ...written, section: title }))];
}

/** The broader regex also catches a second, larger cap in other words. */
function limitsOf({ bound, value, unit }: Cap, { text }: Support): WrittenCheck[] {
  const number = /\d/.test(text) ? "([\\d,]+)" : "(\\w+)";
  return [`${number} ${unit}`, `${bound.toLowerCase()} ${number} ${unit}`].map((limit) => ({
    limit,
    max: value,
  }));
}

async function sentenceEntry(sentence: PromisedSentence, page: Page): Promise<Entry> {
  const { stem, text } = sentence;
  const states = plainText(text);
  const checks = await firstSound(
    "states",
    [states, text].flatMap((each) => stem ? { states: each, section: stem } : narrowings({ states: each }, sentence)),
    page,
  );
  if (checks.length > 0 && sentence.cap) {
    checks.push(...await firstSound("limit", limitsOf(sentence.cap, sentence), page));
  }
  return { line: sentence.line, says: shorten(`${stem ?? ""} ${states.replace(/\.$/, "")}`, 60), checks };
}

async function guardEntry(command: ShellCommand, page: Page): Promise<Entry> {
  const guard = { guard: command.text, within: command.within || undefined };
  const next = page.pieces.slice(page.pieces.indexOf(command.piece) + 1).find((piece) =>
    piece.place === "prose" && piece.statements[0]
  );
  const before = next &&
    readable(next.statements[0]!.text).replace(/^(?:step )?\d+\W+/i, "").split(" ").slice(0, 6).join(" ")
      .replace(/[.:,]$/, "");
  const wordings = [...before ? [{ ...guard, before }] : [], guard].flatMap((each) => narrowings(each, command));
  return {
    line: command.line,
    says: shorten(`Guard: ${oneLine(command.text)}`, 60),
    checks: await firstSound("guard", wordings, page),
  };
}

function render(name: string, runtime: string, entries: Entry[]): string {
  const inline = (value: object): string => JSON.stringify(value, null, 1).replace(/\n */g, " ");
  const promises = entries.map(({ says, checks }, at) => {
    const head = `    { "id": "PG-${at + 1}", "says": ${JSON.stringify(says)}, "checks": [`;
    return `${head}\n${checks.map((check) => `      ${inline(check)}`).join(",\n")} ] }`;
  });
  return [
    `// What ${oneLine(runtime)} promises. \`lc verify\` fails when an edit breaks one of these.`,
    "{",
    `  "format": ${CAPSULE_FORMAT},`,
    `  "name": ${JSON.stringify(name)},`,
    `  "files": ${inline({ runtime })},`,
    `  "promises": [\n${promises.join(",\n")}\n  ]`,
    "}\n",
  ].join("\n");
}

/** A capsule that cannot be read, or whose runtime is gone, may be this document's own. */
async function guardsAnother(path: string, document: string): Promise<boolean> {
  const [capsule] = await selectCapsules([path]).catch(() => []);
  const runtime = capsule?.files.get("runtime");
  return runtime !== undefined && runtime !== document && exists(runtime);
}

/** `capsule.jsonc`, or `NAME.capsule.jsonc` in a folder where another document has that. */
async function freePath(document: string): Promise<string> {
  const plain = join(dirname(document), "capsule.jsonc");
  const named = join(dirname(document), `${parse(document).name}.capsule.jsonc`);
  const path = exists(named) || await guardsAnother(plain, document) ? named : plain;
  if (!exists(path)) return path;
  throw new InputError(
    `Cannot draft "${displayPath(path)}": it already exists`,
    "lc verify --coverage lists what it does not cover",
  );
}

/** Writes a capsule beside a document, from its weightiest promises, its guards and its limits. */
export async function draftCapsule(given: string): Promise<DraftedCapsule> {
  const document = resolve(given);
  const page = parsePage(readDocument(document), displayPath(document));
  const path = await freePath(document);
  const sentences = promisedSentences(page).sort((a, b) => b.weight - a.weight);
  const guards = promisedGuards(page);

  const entries = new Map<string, Entry>();
  const add = (entry: Entry): void => void (entry.checks[0] && entries.set(JSON.stringify(entry.checks[0]), entry));
  for (const sentence of sentences.slice(0, MOST_SENTENCES)) add(await sentenceEntry(sentence, page));
  for (const guard of guards.slice(0, MOST_GUARDS)) add(await guardEntry(guard, page));
  if (entries.size === 0) {
    throw new Refusal(
      `Found no promise, guard or limit in "${given}"`,
      'State them in the document ("This command never …"), or write the capsule by hand',
    );
  }

  const present: Entry = { line: 0, says: "The runtime exists", checks: [{ exists: true }] };
  const { name } = parse(document);
  const title = /^(?:skill|readme|index)$/i.test(name) ? basename(dirname(document)) : name;
  writeAtomic(
    path,
    render(title, basename(document), [present, ...entries.values()].sort((a, b) => a.line - b.line)),
  );
  return { path, promises: entries.size + 1, leftOut: sentences.length + guards.length - entries.size };
}
