import { Argument, type Define, describe } from "../command.ts";
import { commandTree } from "../command_tree.ts";
import { bashCompletions } from "../completions/bash.ts";
import { fishCompletions } from "../completions/fish.ts";
import { zshCompletions } from "../completions/zsh.ts";

const SCRIPTS = { bash: bashCompletions, zsh: zshCompletions, fish: fishCompletions };

export const define: Define = (command, io) => {
  describe(
    command,
    "Print the script that completes lc's commands and flags in a shell",
    'eval "$(lc completions bash)"',
    "lc completions fish > ~/.config/fish/completions/lc.fish",
  )
    .addArgument(new Argument("<shell>", "the shell").choices(["bash", "zsh", "fish"] as const))
    .action((shell) => io.raw(SCRIPTS[shell](commandTree(command.parent!))));
};
