// `! grep -rq old_name src` exits 0 when nothing matches, and also when grep could not look. So a line that counts on
// finding nothing runs with its search programs wrapped in shell functions, which note how each search ended.
import { relative, resolve } from "node:path";
import { shellLine } from "../shell.ts";
import { exists, realPath, remove } from "../system/files.ts";
import { shellArgv } from "../system/programs.ts";
import { runCommand, type RunOptions, type RunResult } from "../system/run.ts";
import { simpleCommandsOf } from "./syntax.ts";

/** A search that could not look where it was told to. */
export interface FailedSearch {
  /** Such as `grep` or `git grep`. */
  program: string;
  exit: number;
  /** What it was to read and is not there, from the folder of the command. With none, the program itself failed. */
  missing: string[];
  patterns: string[];
  /** The letters of its short flags. */
  flags: string;
}

const SEARCHERS = ["grep", "egrep", "fgrep", "rg", "ag", "git", "find"];
/** `!`, `test -z "$(…)"`, a count, a look at the exit code, or a branch that fails on a match. */
const WANTS_NOTHING =
  /(^|[\s;&|({'"])!\s|\s-z\s|\s(-eq|-lt|-le|==?)\s+["']?[01]?["']?(\s|$|\])|\$\?|\bexit [1-9]|\bfalse\b|\|.*\bwc\b/;
const TAKES_VALUE =
  /^(-[a-zA-Z]*[efmABCdgtT]|--(regexp|file|max-count|(after-|before-)?context|include|exclude(-dir)?|i?glob|type(-not)?|max-depth))$/;

/** The programs of a line that have to be watched. */
function watchedIn(line: string): string[] {
  if (!WANTS_NOTHING.test(line) || shellArgv(line)[1] !== "-c") return [];
  const words = new Set(simpleCommandsOf(line).flatMap(({ words }) => words.flatMap((word) => word.split(/[\s(`|]+/))));
  // A function would answer `command -v rg` for a program that is not installed.
  const searchers = SEARCHERS.filter((name) =>
    words.has(name) && (name !== "git" || words.has("grep")) &&
    !new RegExp(`\\b(command -v|type|hash) ${name}\\b`).test(line)
  );
  return searchers.length > 0 && words.has("cat") ? [...searchers, "cat"] : searchers;
}

function preludeFor(programs: readonly string[]): string {
  const note = `printf '%s\\0' "$lc_exit" "$PWD" "$#" "$@" >> "$LC_SEARCHES"`;
  const inner = (shell: string): string =>
    `${shell}() { case "\${1-}" in -*c) lc_flag=$1 lc_line=$2; shift 2; set -- "$lc_flag" "$LC_PRELUDE$lc_line" "$@";; esac; command ${shell} "$@"; }; `;
  return `lc_search() { lc_exit=0; command "$@" || lc_exit=$?; [ $lc_exit = 0 ] || ${note}; return $lc_exit; }; ` +
    programs.map((name) => `${name}() { lc_search ${name} "$@"; }; `).join("") + inner("sh") + inner("bash");
}

function readArguments(
  program: string,
  args: string[],
): Pick<FailedSearch, "patterns" | "flags"> & { paths: string[] } {
  if (program === "find") {
    const end = args.findIndex((arg) => /^([(!]|-..)/.test(arg));
    return { patterns: [], flags: "", paths: args.slice(0, end < 0 ? undefined : end).filter((arg) => arg[0] !== "-") };
  }
  const found = { patterns: [] as string[], flags: "", paths: [] as string[] };
  let needsPattern = program !== "cat";
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    if (arg === "--") {
      found.paths.push(...args.slice(at + 1));
      break;
    }
    if (!arg.startsWith("-")) {
      found.paths.push(arg);
      continue;
    }
    found.flags += /^-([a-zA-Z]+)$/.exec(arg)?.[1] ?? (arg === "--recursive" ? "r" : "");
    const value = TAKES_VALUE.test(arg) ? args[++at] : /^--(?:regexp|file)=(.*)/s.exec(arg)?.[1];
    if (/^(-[a-zA-Z]*[ef]$|--(regexp|file)(=|$))/.test(arg)) needsPattern = false;
    if (value !== undefined && /^(-[a-zA-Z]*e$|--regexp)/.test(arg)) found.patterns.push(value);
  }
  if (needsPattern) found.patterns.push(...found.paths.splice(0, 1));
  return found;
}

function failureOf(exit: number, folder: string, words: string[], cwd: string): FailedSearch[] {
  const isGit = words[0] === "git";
  const start = isGit ? words.indexOf("grep") + 1 : 1;
  // A program that a closed pipe ended has been read as far as was needed.
  if (start === 0 || exit > 128) return [];
  const [program, args] = [isGit ? "git grep" : words[0]!, words.slice(start)];
  const { paths, ...search } = readArguments(words[0]!, args);
  const isNoMatch = exit === 1 && !/^(cat|find)$/.test(program);
  // Git says nothing of a path after `--` that matches no file. Of a pattern, only the folder can be looked for.
  const sought = !isGit || !isNoMatch
    ? paths
    : args.slice(args.includes("--") ? args.indexOf("--") + 1 : args.length).filter((path) => !path.startsWith(":"))
      .map((path) => path.replace(/[^/]*[*?[].*/s, ""));
  const from = resolve(folder, isGit && words[1] === "-C" ? words[2]! : ".");
  const missing = exit === 127 || (isNoMatch && !isGit) ? [] : sought.filter((path) => !exists(resolve(from, path)))
    .map((path) => relative(realPath(cwd), resolve(realPath(from), path)).replaceAll("\\", "/"));
  return isNoMatch && missing.length === 0 ? [] : [{ program, exit, missing, ...search }];
}

function failuresIn(notes: string, cwd: string): FailedSearch[] {
  const fields = notes.split("\0");
  const failures: FailedSearch[] = [];
  for (let at = 0; at + 3 < fields.length; at += 3 + Number(fields[at + 2])) {
    const words = fields.slice(at + 3, at + 3 + Number(fields[at + 2]));
    if (words.length > 0) failures.push(...failureOf(Number(fields[at]), fields[at + 1]!, words, cwd));
  }
  return failures;
}

/** Runs a command as `runCommand` does. Where it counts on finding nothing, also says which searches could not look. */
export async function runWithSearches(
  command: string | string[],
  options: RunOptions,
): Promise<RunResult & { failedSearches?: FailedSearch[] }> {
  const line = typeof command === "string" ? command : /^(ba)?sh$/.test(command[0]!) ? shellLine(command) : "";
  const programs = watchedIn(line);
  if (programs.length === 0) return runCommand(command, options);
  const [prelude, notes] = [preludeFor(programs), Deno.makeTempFileSync({ prefix: "lc-" })];
  try {
    const env = { ...options.env, LC_SEARCHES: notes, LC_PRELUDE: prelude };
    const result = await runCommand(prelude + line, { ...options, env });
    const failedSearches = failuresIn(Deno.readTextFileSync(notes), options.cwd);
    return failedSearches.length > 0 ? { ...result, failedSearches } : result;
  } finally {
    remove(notes);
  }
}
