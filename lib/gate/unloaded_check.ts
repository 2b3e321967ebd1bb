// In an audit a failing check is a verdict on the code, unless the check itself is what is broken.
import { posix } from "node:path";
import { loadErrorOf } from "../challenge/invented_names.ts";
import { lacksMember } from "../challenge/missing_names.ts";
import { isCheckByName } from "../proof/check_names.ts";
import type { CheckRun } from "../proof/check_run.ts";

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
  return lacksMember(run.tail) || claimNamesIt || liesInSource(run) ? "code" : "check";
}
