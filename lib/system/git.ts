import { Buffer } from "node:buffer";
import { InputError } from "../errors.ts";
import { runTool, type ToolOptions, type ToolResult } from "./programs.ts";

/** Keeps git from refreshing the index, starting a monitor, prompting, or fetching a missing object. */
const QUIET_GIT = { GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0", GIT_NO_LAZY_FETCH: "1", LC_ALL: "C" };

/** Runs git, whatever its exit code. */
export function tryGit(args: string[], options: ToolOptions): Promise<ToolResult> {
  const settings = ["-c", "core.fsmonitor=false", "-c", "core.quotePath=false"];
  return runTool("git", [...settings, ...args], { ...options, env: { ...QUIET_GIT, ...options.env } });
}

async function succeed(args: string[], options: ToolOptions): Promise<ToolResult> {
  const result = await tryGit(args, options);
  if (result.exit === 0) return result;
  const verb = args.find((word, at) => !word.startsWith("-") && args[at - 1] !== "-c");
  throw new InputError(`Cannot run git ${verb}: ${result.stderr.trim() || `exit ${result.exit}`}`);
}

/** Runs git and gives its output, less the last line end; a failure is an error that quotes git. */
export async function git(args: string[], options: ToolOptions): Promise<string> {
  return (await succeed(args, options)).stdout.replace(/\n$/, "");
}

export async function gitBytes(args: string[], options: ToolOptions): Promise<Uint8Array> {
  return (await succeed(args, options)).bytes;
}

/** The entries of `-z` output. */
export function splitNul(output: string): string[] {
  return output.split("\0").filter(Boolean);
}

/** File names need not be UTF-8. Read a character for a byte, they go back to git as they came. */
export function namesFrom(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString("latin1");
}

export function namesTo(names: string): Uint8Array {
  return Buffer.from(names, "latin1");
}
