// A doctest or an inline test gets a new name when its source file moves, and has not changed for that.
import type { CheckRun } from "../proof/check_run.ts";
import type { TestCase } from "../runners/test_report.ts";
import { surplus } from "../surplus.ts";
import { sameFile } from "../system/paths.ts";
import type { Change } from "../tree/trees.ts";

/** Python puts the module before the name of a doctest. */
const ownName = ({ name }: TestCase): string => name.slice(name.lastIndexOf(".") + 1);

/**
 * The `lost` tests, less those whose file moved byte for byte and that pass in `after` under a new name.
 * `changes` are those of the source.
 */
export function withoutMovedTests(
  lost: readonly TestCase[],
  changes: readonly Change[],
  { before, after }: Record<"before" | "after", CheckRun>,
): TestCase[] {
  const added = new Set(changes.filter(({ before }) => !before).map(({ after }) => after!.blob));
  const removed = changes.filter(({ path, after }) => !after && /\.(py|rs)$/.test(path));
  // The file of a Rust test is a guess from its name, so it could be any of the removed ones.
  if (!removed.every(({ before }) => added.has(before!.blob))) return [...lost];
  const moved = lost.filter(({ status, file }) =>
    status === "passed" && file !== undefined && removed.some(({ path }) => sameFile(path, file))
  );
  const known = new Set(before.report.tests.map(({ id }) => id));
  const arrived = after.report.tests.filter(({ id, status }) => status === "passed" && !known.has(id));
  const missing = new Set(surplus(moved, arrived, ownName));
  const found = new Set(moved.filter((test) => !missing.has(test)));
  return lost.filter((test) => !found.has(test));
}
