import { posix } from "node:path";
import { checkEdits, withChecksOf } from "../../proof/overlay.ts";
import type { Scratch } from "../plan.ts";
import { passesOnBase } from "../rules/fails_before.ts";
import type { ComparedCheck } from "../rules/skipped_tests.ts";

/** Base gets head's ticks along with its checks. Did a proof pass there only because of those? */
export async function passesOnTicks(
  { runner, checkFiles, head }: Scratch,
  check: ComparedCheck,
  base: string,
): Promise<boolean> {
  const { proof, run } = check;
  if (!proof || !passesOnBase(check)) return false;
  // An excused proof is meant to pass on base, so it is worth another run only where it names the plan.
  if (proof.excuse && !checkFiles.head.documents.some((path) => run.command.includes(posix.basename(path)))) {
    return false;
  }
  const { trees } = runner;
  const unticked = await trees.compose(base, await checkEdits(trees, checkFiles.head, head, base));
  if (unticked === await withChecksOf(trees, checkFiles.head, head, base)) return false;
  return !(await runner.runOne(unticked, {
    command: run.command,
    label: `${proof.id} without the ticks`,
    cutOffBy: run,
  })).passed;
}
