import { Command, describe } from "./command.ts";
import { COMMANDS, headingOf } from "./commands.ts";
import type { Io } from "./io.ts";
import { VERSION_LINE } from "./version.ts";

/** The `lc` command with the named subcommands; by default, all of them. */
export async function buildProgram(io: Io, names: string[] = Object.keys(COMMANDS)): Promise<Command> {
  const program = describe(new Command("lc"), {
    examples: [
      "lc gate",
      'lc init shop --from ROADMAP.md --suite "npm test"',
      "lc red T1 -- npm test -- cart.test.js",
      "lc green T1",
      "lc status",
    ],
    summary: "Decides whether work is really finished. A check counts only once lc has seen it fail",
    details: "To check a branch, run `lc gate`. For work with many items, freeze the list as a job with `lc init`, " +
      "take each item from `lc red` to `lc green`, and then run `lc gate`. The exit code is 0 for a pass, 1 " +
      "for a failure or a refused step, and 2 for bad input.",
  });
  program.version(VERSION_LINE)
    .enablePositionalOptions()
    .hook("preAction", (_program, called) => {
      // lc schedule has a --job of another meaning.
      if (called.name() !== "schedule") io.job = called.getOptionValue("job") as string | undefined;
    })
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .exitOverride()
    .showHelpAfterError("(add --help for examples and flags)")
    .configureOutput({ writeOut: (text) => io.raw(text), writeErr: (text) => io.err(text.trimEnd()) });
  const modules = await Promise.all(names.map((name) => COMMANDS[name]!()));
  for (const [at, name] of names.entries()) modules[at]!.define(program.command(name).helpGroup(headingOf(name)), io);
  program.commandsGroup(headingOf("doctor")).helpCommand("help [command]", "Show the examples and flags of a command");
  return program;
}
