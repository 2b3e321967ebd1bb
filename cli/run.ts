import { ExpectedError, InputError, messageOf } from "../lib/errors.ts";
import { onSpareState } from "../lib/system/places.ts";
import { CommanderError } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { Io, type Streams } from "./io.ts";
import { buildProgram } from "./program.ts";
import { VERSION_LINE } from "./version.ts";

const BAD_INPUT = 2;
const BUG = 70;

/** Once the working folder is deleted, whatever fails next would name another cause. */
function lostFolder(): InputError | undefined {
  try {
    Deno.cwd();
  } catch {
    return new InputError("The working folder was deleted", "Change to a folder that exists, and run this again");
  }
}

/** Says what went wrong and gives the exit code. */
function report(error: unknown, io: Io): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  if (error instanceof ExpectedError) {
    io.err(`lc: ${error.message}`, "red");
    if (error.hint) io.err(io.next(error.hint));
    return error.exitCode;
  }
  if (/\(os error \d+\)/.test(messageOf(error))) {
    io.err(`lc: ${messageOf(error)}`, "red");
    return BAD_INPUT;
  }
  io.err(`This is a bug in ${VERSION_LINE}:\n${error instanceof Error ? error.stack : String(error)}`);
  return BUG;
}

/** Agents call `lc` hundreds of times a job, so it loads only what is called. Help and completions need it all. */
function commandsToLoad(first: string): string[] {
  if (first === "--version") return [];
  return Object.hasOwn(COMMANDS, first) && first !== "completions" ? [first] : Object.keys(COMMANDS);
}

/** Runs one command line, and gives its exit code. */
export async function runCli(argv: string[], streams?: Streams): Promise<number> {
  const dashes = argv.includes("--") ? argv.indexOf("--") : argv.length;
  const words = argv.slice(0, dashes);
  const io = new Io(argv.slice(dashes + 1), streams);
  const [first = ""] = words;
  onSpareState((message) => io.err(`note: ${message}`, "dim"));
  try {
    await (await buildProgram(io, commandsToLoad(first))).parseAsync(words, { from: "user" });
    return io.exitCode;
  } catch (thrown) {
    const error = thrown instanceof CommanderError ? thrown : lostFolder() ?? thrown;
    const exitCode = report(error, io);
    if (exitCode !== 0 && words.includes("--json") && !io.wroteResult) {
      const hint = error instanceof ExpectedError ? error.hint : undefined;
      io.json({ passed: false, error: messageOf(error), hint, findings: [], warnings: [] });
    }
    return exitCode;
  }
}
