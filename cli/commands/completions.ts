import { Argument, type Define, describe } from "../command.ts";
import { commandTree } from "../command_tree.ts";
import { bashCompletions } from "../completions/bash.ts";
import { fishCompletions } from "../completions/fish.ts";
import { zshCompletions } from "../completions/zsh.ts";

const SCRIPTS = { bash: bashCompletions, zsh: zshCompletions, fish: fishCompletions };

export const define: Define = (command, io) => {
  describe(command, {
    examples: ['eval "$(lc completions bash)"', "lc completions fish > ~/.config/fish/completions/lc.fish"],
    summary: "Print the script that completes lc's commands and flags in a shell",
    details: "For bash, put the first example in ~/.bashrc. For zsh, put the same line with zsh after compinit in " +
      "~/.zshrc.",
  })
    .addArgument(new Argument("<shell>", "the shell that you use").choices(["bash", "zsh", "fish"] as const))
    .action((shell) => io.raw(SCRIPTS[shell](commandTree(command.parent!))));
};
