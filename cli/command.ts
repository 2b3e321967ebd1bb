import { type Command, InvalidArgumentError } from "npm:@commander-js/extra-typings@15.1.0";
import { parseDuration } from "../lib/duration.ts";
import { InputError } from "../lib/errors.ts";
import { shellLine } from "../lib/shell.ts";
import type { Io } from "./io.ts";

export {
  Argument,
  Command,
  CommanderError,
  InvalidArgumentError,
  Option,
} from "npm:@commander-js/extra-typings@15.1.0";
export type { CommandUnknownOpts as AnyCommand } from "npm:@commander-js/extra-typings@15.1.0";

/** What each file in `commands/` exports: it gives a bare command its help, its flags and its action. */
export type Define = (command: Command, io: Io) => void;

/** A command's help. With its flags, it has to be enough to use the command. */
export interface Help {
  examples: [string, ...string[]];
  /** One line with no final period, for the list of commands. */
  summary: string;
  /** Whole sentences on what the summary and the flags leave out. */
  details?: string;
}

const helps = new WeakMap<object, Help>();

/** Gives a command its help, which opens with the examples. */
export function describe(command: Command, help: Help): Command {
  const { examples, summary, details } = help;
  helps.set(command, help);
  const title = examples.length === 1 ? "Example" : "Examples";
  return command.summary(summary).description(details ? `${summary}.\n\n${details}` : `${summary}.`)
    .addHelpText("before", `${title}:\n${examples.map((line) => `  ${line}\n`).join("")}`);
}

export function helpOf(command: object): Help {
  return helps.get(command)!;
}

/** Reads a flag's value as a whole number, from 0 up. */
export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Expected a whole number.");
  return Number(text);
}

/** Reads a flag's value as a whole number, from 1 up. */
export function positiveNumber(text: string): number {
  if (wholeNumber(text) === 0) throw new InvalidArgumentError("Expected 1 or more.");
  return Number(text);
}

/** Reads a flag's value as seconds. */
export function duration(text: string): number {
  const seconds = parseDuration(text);
  if (!seconds) throw new InvalidArgumentError("Expected a duration above zero, such as 90s, 45m or 1h30m.");
  return seconds;
}

/** Reads a flag's value as text that says something. */
export function someText(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError("Expected some text.");
  return text;
}

/** Collects a flag that may be given several times. */
export function repeated(value: string, earlier: string[] | undefined): string[] {
  return [...earlier ?? [], someText(value)];
}

/** The command after `--`, where one may be left out. */
export function optionalCommand(io: Io, usage: string): string | undefined {
  return io.trailing.length > 0 ? trailingCommand(io, usage) : undefined;
}

/** The command after `--`, as a shell line. */
export function trailingCommand(io: Io, usage: string): string {
  const line = shellLine(io.trailing);
  if (!line.trim()) throw new InputError("Expected a command after --", usage);
  return line;
}
