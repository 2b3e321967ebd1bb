import type { Finding } from "../finding.ts";
import type { RuleInfo } from "../rule.ts";
import { shellQuote } from "../shell.ts";

const RULES = {
  "command-not-pinned": {
    severity: "warning",
    summary: "A tick runs only the commands that were pinned on this machine",
    why: "A pull can add or change a command. It is reported until a person runs the schedule by hand",
  },
  "day-not-in-every-month": {
    severity: "warning",
    summary: "A monthly schedule falls on a day that every month has",
    why: "A month without that day would go by with no audit",
  },
  "different-scopes": {
    severity: "warning",
    summary: "Two runs that are compared looked at the same thing",
    why: "What one run never looked for would be listed as new or fixed",
  },
  "findings-on-stderr": {
    severity: "warning",
    summary: "A scanner prints its findings on stdout",
    why: "Only stdout is read, so that a crash's own messages are never taken for findings",
  },
  "notify-failed": {
    severity: "warning",
    summary: "The --notify command succeeds",
    why: "A change is announced once. If that fails, only the report shows it",
  },
  "time-in-clock-change": {
    severity: "warning",
    summary: "A schedule's time is outside the hours in which clocks change",
    why: "lc runs such a slot once, but up to an hour off; other schedulers may skip it",
  },
  "trigger-missing": {
    severity: "warning",
    summary: "Something on this machine starts the schedule",
    why: "An audit that never runs looks just like one that finds nothing",
  },
} as const;

export const SCHEDULE_RULES: RuleInfo[] = Object.entries(RULES).map(([code, rule]) => ({ code, ...rule }));

export function warning(code: keyof typeof RULES, message: string, hint: string): Finding {
  return { code, message, hint };
}

export function notPinned({ name }: { name: string }, command: string): Finding {
  return warning(
    "command-not-pinned",
    `A command was added or changed since it was pinned, so a tick does not run it: ${command}`,
    `Read it, then pin it by running the schedule by hand: lc schedule run ${shellQuote(name)}`,
  );
}

export function notRegistered(
  { name }: { name: string },
  message = "It is not registered on this machine, so no tick runs it",
): Finding {
  return warning("trigger-missing", message, `To run it here: lc schedule register ${shellQuote(name)}`);
}
