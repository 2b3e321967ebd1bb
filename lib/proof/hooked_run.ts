import { basename, join } from "node:path";
import { controlsOf, variableWithFlags } from "../runners/controls.ts";
import type { HookedMutant, HookOrders } from "../runners/hooks.ts";
import type { TestCase, TestReport } from "../runners/test_report.ts";
import { exists, writeAtomic } from "../system/files.ts";
import { shortHash } from "../system/hash.ts";
import { stripEscapes } from "../words.ts";
import { isTestFileName } from "./check_names.ts";
import { type CheckRun, outputOf } from "./check_run.ts";
import { failedIds, failedTests } from "./failures.ts";
import type { Probe } from "./probe.ts";
import { withArguments } from "./runner_arguments.ts";
import type { TreeRunner } from "./tree_runner.ts";

/** With fewer tests than this, picking among them saves less than it costs to confirm the pick. */
const FEW_TESTS = 10;

/** Another way to run a check, which should give the same answer sooner. */
export interface Shortcut extends Pick<Probe, "command" | "env"> {
  /** It leaves tests out, so a pass says nothing. */
  isPartial?: boolean;
}

/** Writes a file whose folder is named after its text, so that a run which uses it can be kept. Gives that folder. */
function place({ state }: TreeRunner, name: string, text: string): string {
  const folder = join(state, "logs/scratch/hooks", shortHash(text));
  if (!exists(join(folder, name))) writeAtomic(join(folder, name), text);
  return folder;
}

/** The variables that load the hook of a check's runner. Undefined where it has none, or too few tests. */
export function hookedEnvironment(runner: TreeRunner, { report }: CheckRun, orders: HookOrders): Probe["env"] {
  const { hook, loadsHook } = controlsOf(report);
  if (!hook || report.passed < FEW_TESTS) return undefined;
  const current = runner.environment();
  return {
    ...hook.load(place(runner, hook.file, hook.text), current),
    ...loadsHook && variableWithFlags(loadsHook, current),
    LC_HOOK: JSON.stringify(orders),
  };
}

/** What is known of the tests that may kill a mutant. */
export interface LikelyTests {
  /** A hook's keys for the tests that reach it. */
  reaching: string[];
  /** The check's run on base. */
  onBase: TestReport;
  /** The check files that the work changed. */
  changed: string[];
}

/**
 * The test files of the change: those that went from red to green, or else the changed ones that the check was seen to
 * run. There are none where the command picks them itself, or where they are too many to pay for another start.
 */
async function filesOfChange(
  { trees, head }: TreeRunner,
  onHead: CheckRun,
  { onBase, changed }: LikelyTests,
): Promise<string[]> {
  const stillFailing = failedIds(onHead);
  const fixed = new Set(
    failedTests({ report: onBase }).filter(({ id }) => !stillFailing.has(id)).map(({ file }) => file),
  );
  const printed = new Set(fixed.size > 0 ? [] : stripEscapes(outputOf(onHead)).split(/\s+(?:\.\/)?/));
  const all = (await trees.paths(head)).filter(isTestFileName);
  const files = all.filter((path) => fixed.has(path) || (printed.has(path) && changed.includes(path)));
  return 4 * files.length <= all.length && !files.some((path) => onHead.command.includes(basename(path))) ? files : [];
}

/** Has a check stop at its first failure, and run only the `likely` tests where they are few enough. */
export async function shortcutFor(
  runner: TreeRunner,
  onHead: CheckRun,
  likely?: LikelyTests,
): Promise<Shortcut | undefined> {
  const whole = onHead.share?.whole ?? onHead;
  const { command, report } = whole;
  if (report.passed < FEW_TESTS) return undefined;
  const { hook, stopsEarly, picksFile } = controlsOf(report);
  // The first failure may be an old one, or another item's.
  const stopEarly = whole.passed && !onHead.share;
  if (hook) {
    const { reaching = [] } = likely ?? {};
    const isPartial = reaching.length > 0 && 2 * reaching.length <= report.passed;
    const only = isPartial ? join(place(runner, "only.json", JSON.stringify(reaching)), "only.json") : undefined;
    if (!stopEarly && !isPartial) return undefined;
    return { command, env: hookedEnvironment(runner, whole, { only, stopEarly }), isPartial };
  }
  if (typeof stopsEarly !== "string") {
    return stopsEarly && stopEarly ? { command, env: variableWithFlags(stopsEarly, runner.environment()) } : undefined;
  }
  const files = likely && picksFile ? await filesOfChange(runner, whole, likely) : [];
  const args = [...stopEarly ? [stopsEarly] : [], ...files.map((path) => picksFile!(join(runner.root, path)))];
  const read = async (path: string): Promise<string | undefined> =>
    (await runner.trees.read(runner.head, [path])).get(path);
  const longer = await withArguments(command, report.runners[0]!, args, read);
  return longer ? { command: longer, isPartial: files.length > 0 } : undefined;
}

/** Has a check's runner try all of `mutants` in one process, where it can. Their paths are from the root. */
export function inOneProcess(
  runner: TreeRunner,
  onHead: CheckRun,
  mutants: () => HookedMutant[],
): Shortcut | undefined {
  // The hook cannot tell whose test failed.
  if (onHead.share || !controlsOf(onHead.report).hook?.takesAllOrders) return undefined;
  const placed = JSON.stringify(mutants().map((mutant) => ({ ...mutant, path: join(runner.root, mutant.path) })));
  const env = hookedEnvironment(runner, onHead, {
    mutants: join(place(runner, "mutants.json", placed), "mutants.json"),
  });
  return env && { command: onHead.command, env };
}

/**
 * The variables with which a check gets to all of its `named` tests on a tree where others fail or hang. Tests are
 * left out only where the named ones are seen to pass without them on head.
 */
export async function toReachAll(runner: TreeRunner, onHead: CheckRun, named: TestCase[]): Promise<Probe["env"]> {
  const { command, report } = onHead;
  const { goesOn, hook } = controlsOf(report);
  if (goesOn) return variableWithFlags(goesOn, runner.environment());
  if (!hook?.takesAllOrders) return undefined;
  const titles = join(place(runner, "titles.json", JSON.stringify(named.map(({ name }) => name))), "titles.json");
  const env = hookedEnvironment(runner, onHead, { titles });
  const standAlone = env && await runner.recallOr([runner.head, env], command, async () => {
    const alone = await runner.runOne(runner.head, { command, env, label: "The named tests alone", cutOffBy: onHead });
    const passed = new Set(alone.report.tests.filter(({ status }) => status === "passed").map(({ id }) => id));
    return named.every(({ id, status }) => status !== "passed" || passed.has(id));
  });
  return standAlone ? env : undefined;
}
