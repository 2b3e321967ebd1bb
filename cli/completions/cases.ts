// This folder writes the scripts that complete commands and flags in bash, zsh and fish.
// bash and zsh both walk the words to find the command, and then pick what to offer with one `case`.
import { shellQuote } from "../../lib/shell.ts";
import type { CommandInfo } from "../command_tree.ts";

export type Offer = CommandInfo["words"];

/** A pattern that matches the path of every subcommand. */
export function subcommandPattern(commands: readonly CommandInfo[]): string {
  return commands.slice(1).map(({ path }) => shellQuote(path)).join(" | ");
}

/** The arms of a `case` on `COMMAND:PREVIOUS WORD:CURRENT WORD`. An empty offer leaves it to file names. */
export function offerArms(commands: readonly CommandInfo[], assign: (offer: Offer) => string): string {
  const arm = (patterns: string[], offer: Offer): string[] =>
    patterns.length === 0 ? [] : [`    ${patterns.join(" | ")}) ${offer.length > 0 ? assign(offer) : ""} ;;`];
  return commands.flatMap(({ path, flags, words }) => {
    const after = ({ long, short }: CommandInfo["flags"][number]): string[] =>
      (short ? [long, short] : [long]).map((flag) => `${shellQuote(`${path}:${flag}:`)}*`);
    const valued = flags.filter(({ takesValue }) => takesValue);
    const own = shellQuote(`${path}:`);
    return [
      ...valued.filter(({ choices }) => choices.length > 0).flatMap((flag) =>
        arm(after(flag), flag.choices.map((word) => ({ word, description: "" })))
      ),
      ...arm(valued.filter(({ choices }) => choices.length === 0).flatMap(after), []),
      ...arm([`${own}*:-*`], flags.map(({ long, description }) => ({ word: long, description }))),
      ...arm(words.length > 0 ? [`${own}*`] : [], words),
    ];
  }).join("\n");
}
