import { posix } from "node:path";
import { shellLine } from "../shell.ts";
import { tasksIn } from "./check_files.ts";
import { scriptsOf } from "./scripts.ts";
import { simpleCommandsOf } from "./syntax.ts";

/** A package script that is run by its name alone. Other flags may pick another package. */
const RUNS_SCRIPT = /^(npm|pnpm|yarn|bun)( -s| --silent| run| run-script)* \w\S*( -s| --silent)?( -- .*)?$/;

/** The words of a line's last command. There are none where a redirection or a bracket follows them. */
function lastWords(line: string): string[] {
  const { words = [] } = simpleCommandsOf(line).at(-1) ?? {};
  const isInnerShell = /\bsh -|\bbash -/.test(line);
  return !isInnerShell && line.trimEnd().replace(/["']$/, "").endsWith(words.at(-1) ?? "") ? words : [];
}

function runs(program: string, words: string[]): boolean {
  return words.some((word) => posix.basename(word) === program) && !words.includes("--");
}

/**
 * The command with more arguments for `program`, where it ends in that program or in a package script that does.
 * A flag that it has already is not added again. `read` gives the text of a file of the project.
 */
export async function withArguments(
  command: string,
  program: string,
  args: readonly string[],
  read: (path: string) => Promise<string | undefined>,
): Promise<string | undefined> {
  const words = lastWords(command);
  const task = RUNS_SCRIPT.test(words.join(" ")) ? scriptsOf(command).tasks.at(-1) : undefined;
  const script = task && tasksIn(await read(task.manifest))[task.name];
  const runnerWords = typeof script === "string" ? lastWords(script) : words;
  if (!runs(program, runnerWords)) return undefined;
  const flagOf = (word: string): string => word.split("=")[0]!;
  const present = new Set([...words, ...runnerWords].filter((word) => word.startsWith("--")).map(flagOf));
  const added = args.filter((arg) => !present.has(flagOf(arg)));
  const separator = words[0] === "npm" && !words.includes("--") ? ["--"] : [];
  return added.length > 0 ? `${command.trimEnd()} ${shellLine([...separator, ...added])}` : undefined;
}
