// How runtimes and compilers say that a name is missing. A pattern captures the name where the error gives it.
import { posix } from "node:path";

/** The code loaded, and lacks a function, method, parameter or export that is asked of it. */
const MISSING_MEMBER = [
  /(?:cannot import name|unexpected keyword argument)(?: '([^']+)')?/g,
  /(?<!module '(?:[\w.]+\.)?test\w*' )has no attribute/g,
  /(?:([\w$]+)\)? )?is not a (?:function|constructor)/g,
  /has no field or method(?: (\w+))?|undefined method(?: [`']?([\w:\\]+))?/g,
  /does not provide an export named|TS(?:2305|2339)|undefined: \w+\.\w+|error\[E0(?:425|432|599|609)\]/g,
  /cannot find symbol|Call to undefined/g,
];

/** These give the name, and leave open whether the code or the check is at fault. */
const MISSING_NAME = [
  /(?:No module named|has no attribute) '([^']+)'/g,
  /(?:name '(\w+)'|\b([\w$]+)) is not defined/g,
  /(?:export named|exported member(?: named)?|Property|Cannot find (?:module|package|name)) ['"]([^'"]+)['"]/g,
  /Named export '([^']+)' not found/g,
  /undefined: ([\w.]+)|unknown field (\w+)/g,
  /(?:cannot find \w+|unresolved import|no (?:method|function or associated item|variant or associated item) named|no field) `([^`]+)`/g,
  /symbol:\s+\w+ (\w+)/g,
  /undefined function [`']?([\w:\\]+)|uninitialized constant ([\w:]+)/g,
];

export function lacksMember(error: string): boolean {
  return MISSING_MEMBER.some((pattern) => error.search(pattern) >= 0);
}

/** Each without its module or folder: `fee` for `post.fee`. */
export function missingNames(error: string): string[] {
  return [...MISSING_MEMBER, ...MISSING_NAME].flatMap((pattern) => [...error.matchAll(pattern)])
    .flatMap((match) => match.slice(1).find(Boolean) ?? [])
    .map((name) => posix.basename(name).replace(/\.[cm]?[jt]sx?$/, "").split(/\.|::|\\/).at(-1)!);
}
