// A challenge that does not load has found something only if the claim promised the name that is missing.
import { posix } from "node:path";
import { mentionsIn } from "../evidence/claim_mentions.ts";
import { splitLocation } from "../finding.ts";
import { type CheckRun, neverAsserted } from "../proof/check_run.ts";
import { failedTests } from "../proof/failures.ts";
import { isLoadError } from "../runners/load_errors.ts";
import { escapeRegExp } from "../words.ts";
import { missingNames } from "./missing_names.ts";

const MISSING_FILE = /(?:ENOENT[^']*|No such file or directory: )'([^']+)'|([^\s:]+): [Nn]o such file or directory/;

/** Whether an error is about a file of the project that the claim does not name. One in a temporary folder is output. */
function lacksOwnFile(error: string, claim: string, root: string): boolean {
  const path = MISSING_FILE.exec(error)?.slice(1).find(Boolean);
  return path !== undefined && (!posix.isAbsolute(path) || path.startsWith(root)) &&
    !claim.includes(posix.basename(path));
}

/** Whether the claim gives it as a name in the code, and does not merely use the word. */
function gives(claim: string, name: string): boolean {
  const kinds = "(?:function|method|class|module|package|helper|option|parameter|argument|field|property|constant)";
  const word = escapeRegExp(name);
  return mentionsIn(claim).some(({ kind, text, role }) =>
    role !== "removed" && (kind === "file" ? posix.parse(text).name : text) === name
  ) || new RegExp(`\\b${word} ${kinds}\\b|\\b${kinds} (?:named |called )?${word}\\b`).test(claim);
}

/**
 * The first error of a failing challenge that shows only that it did not load, or asked for a name of its own making.
 * An error that is raised inside the source is the worker's. With the project's `root`, a missing file counts too.
 */
export function loadErrorOf(
  run: CheckRun,
  claim: string,
  isSource: (path: string) => boolean,
  root?: string,
): string | undefined {
  const failed = failedTests(run);
  const inCheck = failed.filter(({ failure }) => !failure?.place || !isSource(splitLocation(failure.place).path));
  const said = failed.length > 0 ? inCheck.map(({ failure }) => failure?.message ?? "") : [run.tail];
  const unread = said.find((error) => root !== undefined && lacksOwnFile(error, claim, root));
  if (unread) return unread;
  const errors = inCheck.filter(({ loadError, failure }) => loadError || failure?.message.split("\n").some(isLoadError))
    .map(({ failure }) => failure?.message || run.tail);
  if (failed.length === 0 && neverAsserted(run)) errors.push(run.tail);
  return errors.find((error) => {
    const names = missingNames(error);
    return names.length === 0 || !names.every((name) => gives(claim, name));
  });
}
