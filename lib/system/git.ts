import { InputError } from "../errors.ts";
import { runTool, type ToolOptions, type ToolResult } from "./programs.ts";

/** Keeps git from refreshing the index, starting a monitor, prompting, or fetching a missing object. */
const QUIET_GIT = { GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0", GIT_NO_LAZY_FETCH: "1", LC_ALL: "C" };

/** Runs git, whatever its exit code. */
export function tryGit(args: string[], options: ToolOptions): Promise<ToolResult> {
  const settings = ["-c", "core.fsmonitor=false", "-c", "core.quotePath=false"];
  return runTool("git", [...settings, ...args], { ...options, env: { ...QUIET_GIT, ...options.env } });
}

/** Runs git and gives its output, less the last line end; a failure is an error that quotes git. */
export async function git(args: string[], options: ToolOptions): Promise<string> {
  const { exit, stdout, stderr } = await tryGit(args, options);
  if (exit === 0) return stdout.replace(/\n$/, "");
  const verb = args.find((word, at) => !word.startsWith("-") && args[at - 1] !== "-c");
  throw new InputError(`Cannot run git ${verb}: ${stderr.trim() || `exit ${exit}`}`);
}

/** The entries of `-z` output. */
export function splitNul(output: string): string[] {
  return output.split("\0").filter(Boolean);
}
