// A regex cannot be stopped from the thread that runs it. Deno 2 can cut off a script that `node:vm` runs,
// but not a worker; Deno 1, the offline build's runtime, can do only the reverse.
import { InputError, messageOf } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { within } from "./clock.ts";

/** A regex that a user wrote. */
export interface Pattern {
  source: string;
  /** How an error names it: the flag or the `path:line` that it came from, and its text. */
  name: string;
}

export interface Subject {
  text: string;
  flags: string;
}

export interface Match {
  /** Which of the subjects it is in. */
  subject: number;
  index: number;
  text: string;
  /** Where the first group that took part starts and ends. */
  capture?: [number, number];
  groups?: Record<string, string | undefined>;
}

/** Checks a regex, in JavaScript's syntax or with Python's named groups and leading `(?i)`. */
export function compilePattern(written: string, origin: string): Pattern & { ignoresCase: boolean } {
  const source = written.replace(/^\(\?i\)/, "").replaceAll("(?P<", "(?<").replace(
    /\(\?P=(\w+)\)/g,
    "\\k<$1>",
  );
  try {
    new RegExp(source);
  } catch (error) {
    throw new InputError(
      `${origin}: cannot use the regex "${written}": ${messageOf(error).replace(/^.*: /s, "").toLowerCase()}`,
    );
  }
  return { source, name: `${origin}: the regex "${written}"`, ignoresCase: written.startsWith("(?i)") };
}

/** Runs from its source text in a worker, so it can refer to nothing outside itself. */
function matchAll(source: string, subjects: Subject[]): Match[] {
  const regexes = new Map<string, RegExp>();
  const matches: Match[] = [];
  for (const [subject, { text, flags }] of subjects.entries()) {
    if (!regexes.has(flags)) regexes.set(flags, new RegExp(source, `dg${flags}`));
    for (const match of text.matchAll(regexes.get(flags)!)) {
      if (match[0] === "" && matches.at(-1)?.subject === subject) continue;
      const capture = match.indices!.slice(1).find(Boolean);
      matches.push({ subject, index: match.index, text: match[0], capture, groups: { ...match.groups } });
    }
  }
  return matches;
}

async function inScript(source: string, subjects: Subject[], timeout: number): Promise<Match[] | undefined> {
  const { runInThisContext } = await import("node:vm");
  const slot = Symbol.for("lc.search");
  Reflect.set(globalThis, slot, () => matchAll(source, subjects));
  try {
    return runInThisContext('globalThis[Symbol.for("lc.search")]()', { timeout });
  } catch {
    return undefined;
  } finally {
    Reflect.deleteProperty(globalThis, slot);
  }
}

let idleWorker: Worker | undefined;

async function inWorker(source: string, subjects: Subject[], timeout: number): Promise<Match[] | undefined> {
  const program =
    `onmessage = ({ data }) => { try { postMessage((${matchAll})(...data)) } catch { postMessage(undefined) } }`;
  const worker = idleWorker ??
    new Worker(`data:text/javascript,${encodeURIComponent(program)}`, { type: "module" });
  idleWorker = undefined;
  const answer = new Promise<Match[] | undefined>((resolve) => worker.onmessage = ({ data }) => resolve(data));
  worker.postMessage([source, subjects]);
  const matches = await within(timeout, answer);
  if (matches && !idleWorker) idleWorker = worker;
  else worker.terminate();
  return matches;
}

/** Every match of a user's regex in some texts. One that runs away is stopped, and named in an `InputError`. */
export async function search({ source, name }: Pattern, subjects: Subject[], path: string): Promise<Match[]> {
  const megabytes = subjects.reduce((sum, { text }) => sum + text.length, 0) / 2 ** 20;
  const timeout = Math.round(LIMITS.regexMs * (1 + megabytes));
  const matches = await (Deno.version.deno.startsWith("1.") ? inWorker : inScript)(source, subjects, timeout);
  if (matches) return matches;
  throw new InputError(
    `${name} ran away on ${path}, and was stopped after ${Math.round(timeout / 1000)} s`,
    "Rewrite it with no repeat inside a repeat, such as (a+)+",
  );
}
