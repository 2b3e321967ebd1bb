import { join } from "node:path";
import { RULE_GROUPS } from "../../lib/rule_groups.ts";
import { readText } from "../../lib/system/files.ts";
import { type CommandInfo, commandTree } from "../command_tree.ts";
import { Io } from "../io.ts";
import { buildProgram } from "../program.ts";
import { PROJECT } from "./build.ts";
import { foldersPage } from "./folders_page.ts";
import { commandsPage, rulesPage } from "./reference.ts";
import { settingsPage } from "./settings_page.ts";

/** Every public name that `lc` has had, one a line. */
const INTERFACE = "fixtures/interface.txt";

export async function allCommands(): Promise<CommandInfo[]> {
  return commandTree(await buildProgram(new Io([])));
}

/** Read from the text, since an exported type leaves no trace at run time. */
function exportedNames(): string[] {
  const lists = readText(join(PROJECT, "mod.ts")).matchAll(/^export (?:type )?\{([^}]*)\}/gm);
  return [...lists].flatMap(([, names = ""]) => names.match(/\w+(?=\s*(,|$))/g) ?? []);
}

/** What users' scripts and programs can depend on today. */
export function publicNames(commands: readonly CommandInfo[]): string[] {
  return [
    ...commands.flatMap(({ path, words, flags }) => [
      ...words.map(({ word }) => `${path} ${word}`),
      ...flags.filter(({ long }) => long !== "--help").flatMap(({ long, short, choices }) =>
        [long, ...short ? [short] : [], ...choices.map((choice) => `${long} ${choice}`)].map((flag) =>
          `${path} ${flag}`
        )
      ),
    ]),
    ...RULE_GROUPS.flatMap(({ rules }) => rules.map(({ code }) => `code ${code}`)),
    ...exportedNames().map((name) => `export ${name}`),
  ];
}

export function releasedNames(): string[] {
  return readText(join(PROJECT, INTERFACE)).split("\n").filter(Boolean);
}

/** The content of each generated file. The interface only grows, so that writing it again hides no loss. */
export async function generatedFiles(): Promise<Record<string, string>> {
  const commands = await allCommands();
  return {
    "docs/commands.md": commandsPage(commands),
    "docs/rules.md": rulesPage(),
    "docs/settings.md": settingsPage(),
    "docs/folders.md": foldersPage(),
    [INTERFACE]: `${[...new Set([...releasedNames(), ...publicNames(commands)])].sort().join("\n")}\n`,
  };
}
