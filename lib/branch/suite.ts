// Which command tests a branch, and where it runs.
import { join } from "node:path";
import { InputError } from "../errors.ts";
import { type Settings, SETTINGS_FILE } from "../settings/schema.ts";
import { shellQuote } from "../shell.ts";
import type { Suite } from "../suites/ecosystem.ts";
import { findSuites } from "../suites/find_suites.ts";
import { exists } from "../system/files.ts";
import type { Trees } from "../tree/trees.ts";
import { packageAround, packagesAmong, runInPackage } from "./package_folder.ts";

/** One version of the project. */
interface Version {
  tree: string;
  settings: Settings;
}

interface BranchCommands {
  suite: Suite;
  /** `--setup`, as it is run from the root. */
  setup?: string;
}

const pathsOf = async (trees: Trees, { tree }: Version): Promise<string[]> =>
  (await trees.paths(tree)).filter((path) => !path.startsWith("../"));

async function suitesOf(trees: Trees, version: Version, within: string | undefined): Promise<Suite[]> {
  const { tree, settings } = version;
  if (settings.suite !== undefined) return [{ command: settings.suite, from: SETTINGS_FILE }];
  return findSuites({
    paths: await pathsOf(trees, version),
    read: (paths) => trees.read(tree, paths),
    isOnDisk: (path) => exists(join(trees.repository.top, trees.fromTop(path))),
  }, within);
}

/** The suite of base, so that a branch cannot pick an easier one. Only where base has none does head's count. */
async function findSuite(trees: Trees, base: Version, head: Version, within: string | undefined): Promise<Suite> {
  const ofBase = await suitesOf(trees, base, within);
  const suites = ofBase.length > 0 ? ofBase : await suitesOf(trees, head, within);
  const [first] = suites;
  if (first && suites.length === 1) {
    return ofBase.length > 0 ? first : { ...first, from: `this branch's ${first.from}` };
  }
  const lasting = `To have it found, merge an ${SETTINGS_FILE} with { "suite": "<command>" }`;
  if (!first) {
    throw new InputError(
      `Cannot tell how ${
        within
          ? `the tests of ${within} are run: no manifest there`
          : "this project's tests are run: no manifest at its root"
      } says so`,
      `Name the command with \`lc gate --suite <command>\`${
        within ? "" : ", or run `lc gate` in the folder of one package"
      }. ${lasting}`,
    );
  }
  const choices = head.settings.suite === undefined ? suites.map(({ command }) => command) : [head.settings.suite];
  throw new InputError(
    `This project has several suites: ${suites.map(({ command, from }) => `\`${command}\` (${from})`).join(", ")}`,
    `Choose with ${choices.map((command) => `\`lc gate --suite ${shellQuote(command)}\``).join(" or ")}. ${lasting}`,
  );
}

/** `folder` is where the user stands, from the root. The flags run in its package where the root has no manifest. */
export async function branchCommands(
  trees: Trees,
  { base, head }: Record<"base" | "head", Version>,
  folder: string,
  flags: Pick<Settings, "suite" | "setup">,
): Promise<BranchCommands> {
  const [oldPaths, paths] = folder ? await Promise.all([pathsOf(trees, base), pathsOf(trees, head)]) : [[], []];
  const within = packageAround(folder, packagesAmong(paths));
  const isRootAPackage = packagesAmong(oldPaths).has(".") || base.settings.suite !== undefined;
  const placed = (command: string): string =>
    within && !isRootAPackage ? runInPackage(command, within, paths) : command;
  const setup = flags.setup && placed(flags.setup);
  if (flags.suite === undefined) return { suite: await findSuite(trees, base, head, within), setup };
  const command = placed(flags.suite);
  return { suite: { command, from: "--suite", folder: command === flags.suite ? undefined : within }, setup };
}
