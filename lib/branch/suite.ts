import { join } from "node:path";
import { InputError } from "../errors.ts";
import { type Settings, SETTINGS_FILE } from "../settings/schema.ts";
import { shellQuote } from "../shell.ts";
import type { Suite } from "../suites/ecosystem.ts";
import { findSuites } from "../suites/find_suites.ts";
import { exists } from "../system/files.ts";
import type { Trees } from "../tree/trees.ts";

/** One version of the project. */
interface Version {
  tree: string;
  settings: Settings;
}

async function suitesOf(trees: Trees, { tree, settings }: Version): Promise<Suite[]> {
  if (settings.suite !== undefined) return [{ command: settings.suite, from: SETTINGS_FILE }];
  return findSuites({
    paths: (await trees.paths(tree)).filter((path) => !path.startsWith("../")),
    read: (paths) => trees.read(tree, paths),
    isOnDisk: (path) => exists(join(trees.repository.top, trees.fromTop(path))),
  });
}

/** The suite of base, so that a branch cannot pick an easier one. Only where base has none does head's count. */
export async function findSuite(trees: Trees, base: Version, head: Version): Promise<Suite> {
  const ofBase = await suitesOf(trees, base);
  const suites = ofBase.length > 0 ? ofBase : await suitesOf(trees, head);
  const [first] = suites;
  if (first && suites.length === 1) {
    return ofBase.length > 0 ? first : { ...first, from: `this branch's ${first.from}` };
  }
  const lasting = `To have it found, merge an ${SETTINGS_FILE} with { "suite": "<command>" }`;
  if (!first) {
    throw new InputError(
      "Cannot tell how this project's tests are run: no manifest says so",
      `Name the command with \`lc gate --suite <command>\`. ${lasting}`,
    );
  }
  const choices = head.settings.suite === undefined ? suites.map(({ command }) => command) : [head.settings.suite];
  throw new InputError(
    `This project has several suites: ${suites.map(({ command, from }) => `\`${command}\` (${from})`).join(", ")}`,
    `Choose with ${choices.map((command) => `\`lc gate --suite ${shellQuote(command)}\``).join(" or ")}. ${lasting}`,
  );
}
