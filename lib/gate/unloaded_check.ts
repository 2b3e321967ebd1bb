// In an audit a failing check is a verdict on the code, unless the check itself is what is broken.
import { posix } from "node:path";
import { loadErrorOf } from "../challenge/invented_names.ts";
import { isCheckByName } from "../proof/check_names.ts";
import type { CheckRun } from "../proof/check_run.ts";

/** The code loaded, and lacks a function, method or export that the check asks for. */
const LACKS_A_MEMBER = new RegExp([
  String.raw`(?<!module '(?:[\w.]+\.)?test\w*' )has no attribute`,
  "cannot import name|unexpected keyword argument",
  "is not a (?:function|constructor)|does not provide an export named|TS(?:2305|2339)",
  String.raw`undefined: \w+\.\w+|has no field or method|error\[E0(?:425|432|599|609)\]|cannot find symbol`,
  "undefined method|Call to undefined",
].join("|"));
const PLACE = /(?:^at |\()([^\s:()]+\.\w+):\d+/m;

/** Whether the error lies in the project's own code, and not in the check or in a library. */
function liesInSource({ command, tail }: CheckRun): boolean {
  const [, path] = PLACE.exec(tail) ?? [];
  return path !== undefined && !/^[/.<[]|node_modules|site-packages/.test(path) && !isCheckByName(path) &&
    !command.includes(posix.basename(path));
}

/**
 * For a run in which no assertion failed since something did not load: whether that points at the `code`, which
 * lacks what the claim asks for or is broken itself, or at the `check`. Undefined for any other run.
 */
export function whatDidNotLoad(run: CheckRun, claim: string): "code" | "check" | undefined {
  if (run.passed || !run.report.onlyLoadErrors) return undefined;
  const claimNamesIt = loadErrorOf(run, claim, () => false) === undefined;
  return LACKS_A_MEMBER.test(run.tail) || claimNamesIt || liesInSource(run) ? "code" : "check";
}
