import { type AnyCommand, type Help, helpOf } from "./command.ts";

export interface FlagInfo {
  /** Such as `--out`. */
  long: string;
  short: string | undefined;
  /** As the help shows it, such as `-o, --out <file>`. */
  term: string;
  description: string;
  takesValue: boolean;
  choices: string[];
  /** The heading that the help puts it under. */
  group: string | undefined;
}

/** A command as its help shows it, for completions and the reference. */
export interface CommandInfo extends Help {
  /** Such as `lc board claim`. */
  path: string;
  usage: string;
  operands: { name: string; description: string }[];
  /** What may follow it other than a flag or a path: its subcommands, and the choices of its operands. */
  words: { word: string; description: string }[];
  flags: FlagInfo[];
}

/** `command` and all below it, each parent first. */
export function commandTree(command: AnyCommand, path = command.name()): CommandInfo[] {
  const help = command.createHelp();
  const below = help.visibleCommands(command).filter((child) => command.commands.includes(child));
  const info: CommandInfo = {
    path,
    ...helpOf(command),
    usage: `${path} ${command.usage()}`,
    operands: command.registeredArguments.map((operand) => ({
      name: operand.name(),
      description: help.argumentDescription(operand),
    })),
    words: [
      ...below.map((child) => ({ word: child.name(), description: child.summary() })),
      ...command.registeredArguments.flatMap(({ argChoices = [], description }) =>
        argChoices.map((word) => ({ word, description }))
      ),
    ],
    flags: help.visibleOptions(command).map((option) => ({
      long: option.long ?? option.short!,
      short: option.long && option.short,
      term: option.flags,
      description: help.optionDescription(option) + (option.mandatory ? " (required)" : ""),
      takesValue: option.required,
      choices: option.argChoices ?? [],
      group: option.helpGroupHeading,
    })),
  };
  return [info, ...below.flatMap((child) => commandTree(child, `${path} ${child.name()}`))];
}
