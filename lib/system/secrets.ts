// The values that must not reach a log, a record or a report. Output is masked as it is captured, so that every later
// use is covered. A short value or a plain word is left, since masking it would spoil test names and messages.
import { Buffer } from "node:buffer";
import { dirname, isAbsolute, join } from "node:path";
import { escapeRegExp } from "../words.ts";
import { decodeLeniently, readBytes, stat } from "./files.ts";
import { findUp } from "./places.ts";
import { secretKindOf } from "./secret_files.ts";

const MASK = "***";
const LARGEST_FILE = 256 * 1024;
/** Far enough for `apps/api/.env`. */
const DEEPEST = 2;

const SECRET_NAME =
  /SECRET|TOKEN(?!S|IZ)|PASS(WOR)?D|PASSPHRASE|CREDENTIAL|AUTHORIZATION|(API|ACCESS|PRIVATE)KEY|(^|_)(KEY|PASS|PAT|DSN)(_|$)|_(PWD?|AUTH)$/i;
const NAMES_A_PLACE = /_(FILE|PATH|DIR|NAME|TYPE)$|^GIT_CONFIG_KEY_/i;
const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*[=:][ \t]*(?:(["'`])((?:\\[^]|(?!\2)[^\\])*)\2|(.*))/gm;
const PASSWORD_IN_URL = /:\/\/[^\s:/@]*:([^\s/@]+)@/;
const KEY_MATERIAL = /[\w+/=-]{16,}/g;

/** Passwords that everyone knows, and that are common in the names of tests and folders. */
const PLACEHOLDER = /^(password|postgres|secret|changeme|example|testing|development|default|mongodb|rabbitmq)$/i;

const WORD_OR_NUMBER = /^([A-Z]?[a-z]{0,13}\d?|[A-Z]{1,13}|\d{1,5})$/;

/** Masking `development`, `8080` or `src/app` would spoil test names and messages, and hide nothing. */
function isOrdinary(value: string): boolean {
  return value.split(/[-_./:,= ]/).every((part) => WORD_OR_NUMBER.test(part));
}

function secretsOfVariable(name: string, value: string, isFromFile: boolean): string[] {
  const isNamed = SECRET_NAME.test(name) && !NAMES_A_PLACE.test(name) && !(isAbsolute(value) && stat(value));
  // A key may span lines, and output is masked line by line.
  const parts = value.split(/\r?\n|\\n/).map((line) => line.trim()).filter((line) =>
    isNamed ? line.length >= 6 : isFromFile && line.length >= 8 && !isOrdinary(line)
  );
  const password = PASSWORD_IN_URL.exec(value)?.[1] ?? "";
  return (password.length >= 6 ? [...parts, password] : parts).filter((part) => !PLACEHOLDER.test(part));
}

function secretsOfFile(path: string, kind: "variables" | "key"): string[] {
  // A secret manager may serve `.env` through a pipe, and a sandbox may forbid reading it.
  const info = stat(path);
  if (!info?.isFile || info.size > LARGEST_FILE) return [];
  let text: string;
  try {
    text = decodeLeniently(readBytes(path));
  } catch {
    return [];
  }
  if (kind === "key") return text.match(KEY_MATERIAL)?.filter((word) => !isOrdinary(word)) ?? [];
  return [...text.matchAll(ASSIGNMENT)].flatMap(([, name, , quoted, bare]) =>
    secretsOfVariable(name!, quoted ?? bare!.replace(/\s#.*/, ""), true)
  );
}

function secretsBelow(folder: string, depth: number): string[] {
  let entries: Deno.DirEntry[];
  try {
    entries = [...Deno.readDirSync(folder)];
  } catch {
    return [];
  }
  return entries.flatMap(({ name, isDirectory }) => {
    const path = join(folder, name);
    if (isDirectory) {
      return depth > 0 && !/^(node_modules|\.git|\.?venv)$/.test(name) ? secretsBelow(path, depth - 1) : [];
    }
    const kind = secretKindOf(name);
    return kind ? secretsOfFile(path, kind) : [];
  });
}

const XML_ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function spellingsOf(secret: string): string[] {
  const inXml = secret.replace(/[&<>"]/g, (character) => XML_ENTITIES[character]!);
  return [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret), inXml];
}

/** Words that someone typed for the record, such as a reason, without the secrets of the project at `root`. */
export function withoutSecrets<Text extends string | undefined>(root: string, text: Text): Text {
  return (text && Mask.at(root).text(text)) as Text;
}

export interface Sink {
  write(chunk: Uint8Array): void;
  end(): void;
}

/** Puts `***` in the place of secrets. */
export class Mask {
  readonly #pattern: RegExp | undefined;
  readonly #longest: number;

  constructor(secrets: readonly string[]) {
    // A character for a byte, so that output which is not text passes unchanged.
    const distinct = [...new Set(secrets.flatMap(spellingsOf))].map((form) => Buffer.from(form).toString("latin1"))
      .sort((a, b) => b.length - a.length);
    // A password such as "shipping" is no reason to spoil `test_shipping_rates`.
    const patterns = distinct.map((form) => /^[a-z]{1,13}$/i.test(form) ? `\\b${form}\\b` : escapeRegExp(form));
    this.#pattern = patterns.length > 0 ? new RegExp(patterns.join("|"), "g") : undefined;
    this.#longest = distinct[0]?.length ?? 0;
  }

  /** For a command that runs in `cwd`: the secrets of the environment, and of the files around it in its repository. */
  static at(cwd: string, env: Record<string, string> = {}): Mask {
    const variables = Object.entries({ ...Deno.env.toObject(), ...env });
    const secrets = [
      ...variables.flatMap(([name, value]) => secretsOfVariable(name, value, false)),
      ...secretsBelow(cwd, DEEPEST),
    ];
    const top = findUp(cwd, [".git"]) ?? cwd;
    for (let folder = cwd; folder.length > top.length;) secrets.push(...secretsBelow(folder = dirname(folder), 0));
    return new Mask(secrets);
  }

  text(text: string): string {
    return this.#pattern ? Buffer.from(this.#masked(Buffer.from(text).toString("latin1")), "latin1").toString() : text;
  }

  /** Masks a stream on its way to `next`. What may be the start of a secret waits for the next chunk, or the end. */
  before(next: (chunk: Uint8Array) => void): Sink {
    const pattern = this.#pattern;
    if (!pattern) return { write: next, end() {} };
    const pass = (text: string): void => next(new Uint8Array(Buffer.from(this.#masked(text), "latin1")));
    let held = "";
    return {
      write: (chunk) => {
        const text = held + Buffer.from(chunk).toString("latin1");
        let cut = Math.max(text.lastIndexOf("\n") + 1, text.length - this.#longest);
        for (const { index, 0: secret } of cut < text.length ? text.matchAll(pattern) : []) {
          if (index < cut && cut < index + secret.length) cut = index;
        }
        held = text.slice(cut);
        pass(text.slice(0, cut));
      },
      end: () => pass(held),
    };
  }

  #masked(text: string): string {
    return this.#pattern ? text.replace(this.#pattern, MASK) : text;
  }
}
