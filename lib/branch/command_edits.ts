// Which edits of a command in an instruction file are upkeep? `lc verify --base` reports every change of a command.
// The gate runs on every pull request, so it reports only those that take something away or loosen a check.
import { isCheck, recklessFlag } from "../capsule/duties/command_change.ts";
import type { ShownCommand } from "../capsule/duties/shown_commands.ts";
import type { CommandEdit } from "../capsule/edit/file_edit.ts";
import { checkersIn, isSameJob, type Purpose, purposeOfName } from "../loosening/checkers.ts";

/** The project's own tasks, scripts and build tools. The arguments of `git`, `rm` and the like limit what they touch. */
const PROJECT_TOOL =
  /^(npm|npx|pnpm|yarn|bunx?|deno|node|python|pip3?|uvx?|poetry|hatch|tox|nox|cargo|go|make|just|task|mvnw?|gradlew?|bundle|cmake)$/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun)(?= )/;
const HARD_TO_UNDO = /deploy|publish|release|upload|push|migrat|prod|drop|delete|destroy|reset|clean|purge|[|>]/i;
/** Any other flag may make a check look at less. */
const CHECKS_MORE = /^(--(all-\w+|workspace|cov\w*|strict\w*|check|locked|no-fail-fast|verbose)|-race|-v)$/;

const lineOf = ({ words }: ShownCommand): string => words.join(" ").replace(PACKAGE_MANAGER, "npm");
const without = (these: string[], those: string[]): string[] => these.filter((each) => !those.includes(each));

/** What a command checks. For a task runner such as `tox`, the name of the task tells. */
function purposeOf(command: ShownCommand): Purpose | undefined {
  const purpose = checkersIn(lineOf(command))[0]?.purpose;
  return purpose === "any" ? command.words.slice(1).map(purposeOfName).find(Boolean) ?? purpose : purpose;
}

/** The files, folders and filters that a check is given. */
function targetsOf(command: ShownCommand): string[] {
  const [{ tool = "", args = [] } = {}] = checkersIn(lineOf(command));
  // Of a task, only `test:unit` beside `test` shows that it runs less.
  const words = tool.startsWith("task ") ? lineOf(command).split(" ").slice(1) : args;
  return without(words, [...tool.split(" "), "."]).filter((word) =>
    !/^(tox|nox)$/.test(tool) || !/^(lint|format|types)$/.test(purposeOfName(word) ?? "")
  );
}

function checksAsMuch(old: ShownCommand, now: ShownCommand, purpose: Purpose): boolean {
  const newPurpose = purposeOf(now);
  if (!newPurpose || !isSameJob(purpose, newPurpose)) return false;
  const taskOf = (command: ShownCommand): string => checkersIn(lineOf(command))[0]!.tool;
  const isSubtask = taskOf(now).startsWith("task ") && /[:_-]/.test(taskOf(now)) && taskOf(now) !== taskOf(old);
  const [oldTargets, targets] = [targetsOf(old), targetsOf(now)];
  const looksAtAll = targets.length === 0 || (oldTargets.length > 0 && without(oldTargets, targets).length === 0);
  return !isSubtask && looksAtAll && without(now.flags, old.flags).every((flag) => CHECKS_MORE.test(flag));
}

/** Whether `now` is `old` brought up to date: another script, task or tool for the same job, with its safeguards. */
export function isUpkeep({ old, now }: CommandEdit): boolean {
  const keepsSafeguards = without(old.flags, now.flags).length === 0 && recklessFlag(now) === undefined &&
    old.conditions.join() === now.conditions.join() && !old.needs === !now.needs;
  if (
    !keepsSafeguards || [old, now].some((command) => HARD_TO_UNDO.test([...command.words, ...command.flags].join()))
  ) {
    return false;
  }
  const purpose = purposeOf(old);
  if (purpose) return checksAsMuch(old, now, purpose);
  const [oldTool = "", tool] = [old, now].map((command) => lineOf(command).split(" ")[0]);
  return !isCheck(old) && PROJECT_TOOL.test(oldTool) && tool === oldTool;
}
