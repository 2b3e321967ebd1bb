import { posix } from "node:path";
import { shellQuote } from "../shell.ts";
import { listSome } from "../words.ts";
import type { CheckRun } from "./check_run.ts";

const CACHE = /(^|\/)(__pycache__|\.\w+_cache|\.DS_Store|\.idea|\.vscode|\.claude|\.?coverage)$/;

/** What a command may be missing in the scratch tree, and the flags that bring it there. */
export function scratchAdvice(leftOut: readonly string[], run: CheckRun, prefix = "lc amend "): string {
  const ignored = leftOut.filter((path) => !CACHE.test(path));
  const said = `${run.command}\n${run.tail}`;
  const likely = ignored.find((path) => said.includes(posix.parse(path).name));
  const flag = (text: string): string => `\`${prefix}${text}${prefix && " --reason <why>"}\``;
  const setup = `build what it needs there with ${flag("--setup <command>")}`;
  // A branch, which has no prefix, cannot run in place.
  const outside = prefix && ". For state outside the project, freeze a job with --in-place";
  if (ignored.length === 0) {
    return `the scratch tree lies elsewhere, and holds only the project: ${setup}${outside}`;
  }
  return `the scratch tree lacks empty folders and what git ignores (${
    listSome([...new Set([likely ?? [], ignored].flat())])
  }). ` +
    `Stop ignoring a file that is part of the work; bring an input along with ` +
    `${flag(`--carry ${likely ? shellQuote(likely) : "<glob>"}`)}, or ${setup}${outside}`;
}
