// This folder finds edits that make a check ask less: a lost CI step, a relaxed setting or a wide suppression.
// It reads only the changed files, and runs nothing. So it cannot see a setting that a script computes or that `extends`
// brings in, and it reports a removed step even where a file that did not change still runs it.
import type { ChangedFile } from "../fitted/work.ts";
import { LIMITS } from "../limits.ts";
import { surplus } from "../surplus.ts";
import { checkersIn } from "./checkers.ts";
import { type Loosening, newLineWith } from "./loosening.ts";
import { howRelaxed } from "./relaxed.ts";
import { holdsSettings, settingsInData, settingsInFlags, settingsInRust, type ToolSetting } from "./tool_settings.ts";
import {
  type CheckStep,
  holdsStepsAsData,
  holdsStepsAsLines,
  lostSteps,
  stepsInData,
  stepsInLines,
} from "./check_steps.ts";
import { addedSuppressions } from "./suppressions.ts";

/** The work, and what has to be known of the project around it. */
export interface ChangeInProject {
  changes: readonly ChangedFile[];
  isCheck(path: string): boolean;
  /** The proofs, the oracle and the suite. */
  commands: readonly string[];
  /** Whether any file of base holds this word. */
  baseMentions(word: string): Promise<boolean>;
}

/** What the changed files ask of the project, in one version. */
interface Demands {
  steps: CheckStep[];
  settings: ToolSetting[];
}

const SAMPLE = /(^|\/)(node_modules|vendor|fixtures?|__fixtures__|testdata|examples?|templates?)\//;

/** Undefined for a file that does not parse. */
async function demandsIn(path: string, saved: string): Promise<Demands | undefined> {
  const text = saved.replace(/^\uFEFF|\r/g, "");
  if (text.length > LIMITS.examinedBytes) return undefined;
  if (path.endsWith(".rs")) return { steps: [], settings: settingsInRust(path, text) };
  if (holdsStepsAsLines(path)) return { steps: stepsInLines(path, text), settings: [] };
  if (!holdsStepsAsData(path) && !holdsSettings(path)) return undefined;
  const { readData } = await import("./read_data.ts");
  const data = await readData(path, text);
  if (data === undefined) return undefined;
  return {
    steps: holdsStepsAsData(path) ? stepsInData(path, data) : [],
    settings: holdsSettings(path) ? settingsInData(path, data) : [],
  };
}

const placeOf = ({ path, tool }: CheckStep | ToolSetting): string => `${path}\n${tool}`;
const idOf = ({ tool, name }: ToolSetting): string => `${tool}\n${name}`;
const valueKey = (setting: ToolSetting): string => `${idOf(setting)}\n${setting.value.toLowerCase()}`;

/** The settings of a version, and those of them that only came or went with a whole step. */
function settingsWithFlags(
  { steps, settings }: Demands,
  other: Demands,
): { all: ToolSetting[]; ofWholeSteps: Set<ToolSetting> } {
  const inBoth = new Set(other.steps.map(placeOf));
  const flags = steps.map((step) => ({
    stays: inBoth.has(placeOf(step)) || step.isMuted,
    flags: settingsInFlags(step),
  }));
  // A flag that two jobs give is one demand.
  const distinct = new Map(
    flags.flatMap(({ flags }) => flags).map((flag) => [`${flag.path}\n${valueKey(flag)}`, flag]),
  );
  return {
    all: [...settings, ...distinct.values()],
    ofWholeSteps: new Set(flags.flatMap(({ stays, flags }) => stays ? [] : flags)),
  };
}

async function relaxedSettings(base: Demands, head: Demands, diff: ChangeInProject): Promise<Loosening[]> {
  const [before, after] = [settingsWithFlags(base, head), settingsWithFlags(head, base)];
  const files = new Map(diff.changes.map((file) => [file.path, file]));
  const toolsOf = ({ all }: typeof before): Set<string> => new Set(all.map(({ tool }) => tool));
  const [oldTools, newTools] = [toolsOf(before), toolsOf(after)];
  const isMigration = [...newTools].some((tool) => !oldTools.has(tool));
  const dropsTool = [...oldTools].some((tool) => !newTools.has(tool));
  const inPlace = (setting: ToolSetting): string => `${setting.path}\n${valueKey(setting)}`;
  const [left, came] = [surplus(before.all, after.all, inPlace), surplus(after.all, before.all, inPlace)];
  // The settings of a package that came or went as a whole loosen nothing, and nor do those of a replaced tool.
  const inherits = new Set(came.filter(({ name }) => name === "extends").map(placeOf));
  const lost = surplus(left, came, valueKey).filter((setting) =>
    !before.ofWholeSteps.has(setting) && (newTools.has(setting.tool) || !isMigration) &&
    !(files.get(setting.path)!.after === "" && setting.path.includes("/"))
  );
  const gained = surplus(came, left, valueKey).filter((setting) =>
    !after.ofWholeSteps.has(setting) && !(files.get(setting.path)!.before === undefined && setting.path.includes("/"))
  );
  const [lostBy, gainedBy] = [Map.groupBy(lost, idOf), Map.groupBy(gained, idOf)];
  const found: Loosening[] = [];
  for (const id of new Set([...lostBy.keys(), ...gainedBy.keys()])) {
    const shift = { lost: lostBy.get(id) ?? [], gained: gainedBy.get(id) ?? [] };
    const { tool } = (shift.lost[0] ?? shift.gained[0])!;
    const [at, what] = howRelaxed({ ...shift, now: after.all.filter((setting) => setting.tool === tool) }) ?? [];
    if (!at || !what || (shift.lost.includes(at) && inherits.has(placeOf(at)))) continue;
    // A tool that the work brings in asks more than none, whatever it leaves out.
    const wasUsed = oldTools.has(tool) ||
      (!dropsTool && (diff.commands.some((command) => command.includes(tool)) || await diff.baseMentions(tool)));
    const { before = "", after: text } = files.get(at.path)!;
    const line = shift.gained.includes(at)
      ? newLineWith(before, text, at.label, at.value) ?? newLineWith(before, text, at.value)
      : undefined;
    if (wasUsed) found.push({ path: at.path, line, what });
  }
  return found;
}

/** The CI steps that were removed, the settings that were relaxed and the blanket suppressions that were added. */
export async function findLoosenings(diff: ChangeInProject): Promise<Loosening[]> {
  const changes = diff.changes.filter(({ path }) => !SAMPLE.test(path));
  const versions: [Demands, Demands][] = [];
  for (const { path, before = "", after } of changes) {
    const [base, head] = [await demandsIn(path, before), await demandsIn(path, after)];
    if (base && head) versions.push([base, head]);
  }
  const [base, head] = ([0, 1] as const).map((side) => ({
    steps: versions.flatMap((pair) => pair[side].steps),
    settings: versions.flatMap((pair) => pair[side].settings),
  })) as [Demands, Demands];
  const goneWithPackage = new Set(
    changes.filter(({ path, after }) => after === "" && /^[^.].*\//.test(path)).map(({ path }) => path),
  );
  const relied = diff.commands.flatMap((command) => checkersIn(command))
    .map(({ purpose, args }) => args.some((arg) => /^--?cov/.test(arg)) ? "coverage" : purpose);
  return [
    ...lostSteps(base.steps, head.steps).filter(({ path }) => !goneWithPackage.has(path)),
    ...await relaxedSettings(base, head, diff),
    ...await addedSuppressions(changes, diff.isCheck, new Set(relied)),
  ];
}
