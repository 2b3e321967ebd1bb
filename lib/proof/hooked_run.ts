import { join } from "node:path";
import { controlsOf, withFlags } from "../runners/controls.ts";
import type { HookedMutant, HookOrders } from "../runners/hooks.ts";
import type { TestCase } from "../runners/test_report.ts";
import { exists, writeAtomic } from "../system/files.ts";
import { shortHash } from "../system/hash.ts";
import type { CheckRun } from "./check_run.ts";
import type { Probe } from "./probe.ts";
import { stagesOf } from "./syntax.ts";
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
    ...loadsHook && withFlags(loadsHook, current),
    LC_HOOK: JSON.stringify(orders),
  };
}

/** Has a check run only the tests with these keys, where they are few enough, and stop at its first failure. */
export function shortcutFor(runner: TreeRunner, onHead: CheckRun, reaching: string[] = []): Shortcut | undefined {
  const whole = onHead.share?.whole ?? onHead;
  const { command, report } = whole;
  // The first failure may be an old one, or another item's.
  const stopEarly = whole.passed && !onHead.share;
  const isPartial = reaching.length > 0 && 2 * reaching.length <= report.passed;
  if (report.passed < FEW_TESTS || (!stopEarly && !isPartial)) return undefined;
  const only = isPartial ? join(place(runner, "only.json", JSON.stringify(reaching)), "only.json") : undefined;
  const env = hookedEnvironment(runner, whole, { only, stopEarly });
  if (env) return { command, env, isPartial };

  const { stopsEarly } = controlsOf(report);
  if (!stopsEarly || !stopEarly) return undefined;
  if (typeof stopsEarly !== "string") return { command, env: withFlags(stopsEarly, runner.environment()) };
  // A flag can only be added where the line ends in the runner's own words.
  const { words = [] } = stagesOf(command).at(-1) ?? {};
  const takesFlag = words.some((word) => word.split("/").at(-1) === report.runners[0]) && !words.includes("--") &&
    command.endsWith(words.at(-1)!);
  return takesFlag ? { command: `${command} ${stopsEarly}` } : undefined;
}

/** Has a check's runner try all of `mutants` in one process, where it can. Their paths are from the root. */
export function inOneProcess(runner: TreeRunner, onHead: CheckRun, mutants: HookedMutant[]): Shortcut | undefined {
  // The hook cannot tell whose test failed.
  if (onHead.share || !controlsOf(onHead.report).hook?.takesAllOrders) return undefined;
  const placed = JSON.stringify(mutants.map((mutant) => ({ ...mutant, path: join(runner.root, mutant.path) })));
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
  if (goesOn) return withFlags(goesOn, runner.environment());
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
