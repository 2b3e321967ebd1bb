import { type Command, InvalidArgumentError } from "npm:@commander-js/extra-typings@15.1.0";
import { parseDuration } from "../lib/agent/loop/duration.ts";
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

const examplesOf = new WeakMap<object, readonly string[]>();

/** Gives a command its one-line summary, and the examples that open its help. */
export function describe(command: Command, summary: string, ...examples: [string, ...string[]]): Command {
  examplesOf.set(command, examples);
  const title = examples.length === 1 ? "Example" : "Examples";
  return command.description(summary)
    .addHelpText("before", `${title}:\n${examples.map((line) => `  ${line}\n`).join("")}`);
}

export function examples(command: object): readonly string[] {
  return examplesOf.get(command) ?? [];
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

/** The command after `--`, as a shell line. */
export function trailingCommand(io: Io, usage: string): string {
  const line = shellLine(io.trailing);
  if (!line.trim()) throw new InputError("Expected a command after --", usage);
  return line;
}
