import { type Code, nameOf, partsOf, within } from "./syntax/code.ts";

const LOGS = /^(log|logger|logging|slog|console|debug|trace|warn|warnings|eprintln)$/i;

/** Whether a statement only writes to a log. */
export function isLogging(statement: Code): boolean {
  const [call] = partsOf(statement);
  return statement.kind === "effect" && call?.kind === "call" &&
    within(call.parts[0]).some((part) => LOGS.test(nameOf(part)));
}
