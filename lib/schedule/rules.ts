import type { Finding } from "../finding.ts";
import { type Draft, judge, type Rule, type RuleInfo } from "../rule.ts";
import { shellQuote } from "../shell.ts";
import { listSome, shorten, tail } from "../words.ts";
import type { Via } from "./choices.ts";
import { describeScope, isSameScope, type Scope } from "./scope.ts";

/** A hint that ends in a command which can be run as it stands. */
function toRun(lead: string, next: string): Pick<Draft, "hint" | "next"> {
  return { hint: `${lead}: ${next}`, next };
}

/** The commands that a schedule would run now, beside those that this machine has agreed to. */
export interface Pinning {
  name: string;
  commands: readonly string[];
  pinned: readonly (string | undefined)[];
}

export const PINNING_RULES: Rule<Pinning>[] = [{
  code: "command-not-pinned",
  severity: "warning",
  summary: "An unattended run uses only the commands that a person approved, or pinned, on this machine",
  why: "A pull can add or change a command, so it is not run until a person runs the schedule by hand. In an " +
    "audit of the project, that holds back only the job concerned. The pin covers the command line, and not " +
    "the scripts that it runs",
  check: ({ name, commands, pinned }) =>
    commands.filter((command) => !pinned.includes(command)).map((command) => ({
      message: `A command was added or changed since it was pinned, so a tick does not run it: ${command}`,
      ...toRun("Read it, then pin it by running the schedule by hand", `lc schedule run ${shellQuote(name)}`),
    })),
}];

/** The finding for a command that is known not to be pinned. */
export function notPinned({ name }: { name: string }, command: string): Finding {
  return judge(PINNING_RULES, { name, commands: [command], pinned: [] })[0]!;
}

/** When a schedule's slots fall. */
export interface Slots {
  hours: readonly number[];
  /** Days of the month, in order. */
  days: readonly number[];
  zone: string;
  clocksChange: boolean;
}

export const SLOT_RULES: Rule<Slots>[] = [{
  code: "time-in-clock-change",
  severity: "warning",
  summary: "A schedule's time is outside the hours in which clocks change",
  why: "On the day of the change, lc runs it once, but up to an hour off. Other schedulers may skip it",
  *check({ hours, zone, clocksChange }) {
    if (!clocksChange || hours.length === 24 || !hours.some((hour) => hour === 1 || hour === 2)) return;
    yield {
      message: `Clocks in ${zone} change between 01:00 and 03:00, and on those days the run may shift`,
      hint: "Choose another time with --at, or --tz UTC",
    };
  },
}, {
  code: "day-not-in-every-month",
  severity: "warning",
  summary: "A monthly schedule falls on a day that every month has",
  why: "A month without that day would go by with no audit",
  *check({ days: [first = 1] }) {
    if (first <= 28) return;
    yield { message: `Months with no day ${first} get no run`, hint: "Choose a day from 1 to 28 with --on" };
  },
}];

/** What starts a schedule on this machine. */
export interface Triggering {
  name: string;
  /** Absent where the schedule is not registered here. */
  via?: Via;
  /** Whether that scheduler has the trigger, or the user asked for none. */
  isInPlace: boolean;
}

export const TRIGGER_RULES: Rule<Triggering>[] = [{
  code: "trigger-missing",
  severity: "warning",
  summary: "Something on this machine starts the schedule",
  why: "An audit that never runs looks just like one that finds nothing. A clone runs no schedule until it is " +
    "registered there",
  *check({ name, via, isInPlace }) {
    if (isInPlace) return;
    if (via === "none") {
      const message = "No scheduler was set up for this machine, so nothing will start the schedule";
      const register = `lc schedule register ${shellQuote(name)} --via <scheduler>`;
      return yield { message, ...toRun(`Choose one with \`${register}\`, or keep this running`, "lc schedule daemon") };
    }
    yield {
      message: via ? `Its ${via} trigger is gone` : "It is not registered on this machine, so no tick runs it",
      ...toRun("To run it here", `lc schedule register ${shellQuote(name)}`),
    };
  },
}];

/** What a scanner printed on stderr, beside how much it reported on stdout. */
export interface ScannerOutput {
  findingsOnStdout: number;
  /** Whether stderr has lines of the form `path:line`. */
  placesOnStderr: boolean;
  /** The errors on stderr that name no line. */
  errorsOnStderr: readonly string[];
}

export const ADD_STDERR = "If the scanner prints its findings on stderr, end the command with 2>&1";

export const STREAM_RULES: Rule<ScannerOutput>[] = [{
  code: "findings-on-stderr",
  severity: "warning",
  summary: "A scanner prints its findings on stdout",
  why: "Only stdout is read, so that a crash's own messages are never taken for findings",
  *check({ findingsOnStdout, placesOnStderr, errorsOnStderr: [error] }) {
    if (findingsOnStdout === 0 && placesOnStderr) {
      yield { message: "Only stderr has lines like findings", hint: ADD_STDERR };
    } else if (error) {
      yield { message: `An error on stderr is not among the findings: ${shorten(error, 200)}`, hint: ADD_STDERR };
    }
  },
}];

/** How the `--notify` command ended. */
export interface Notification {
  name: string;
  exit: number;
  timedOut: boolean;
  output: string;
}

export const NOTIFICATION_RULES: Rule<Notification>[] = [{
  code: "notify-failed",
  severity: "warning",
  summary: "The --notify command succeeds",
  why: "A change is announced only once. If the command fails, or takes over five minutes, only the report shows it",
  *check({ name, exit, timedOut, output }) {
    if (exit === 0) return;
    yield {
      message: `The --notify command ${timedOut ? "timed out" : `exited ${exit}`}`,
      ...toRun("Fix it, and pass on this run's report yourself", `lc schedule report ${shellQuote(name)}`),
      detail: tail(output) || undefined,
    };
  },
}];

/** What there is to know about two scans that were compared, besides their findings. */
export interface ScanComparison {
  /** What each looked at, where both are runs of a schedule. */
  scopes?: [Scope, Scope];
  /** The SARIF runs that only the earlier scan has. */
  missing: readonly string[];
  /** The tests of the later scan that failed, and then passed. */
  retried: readonly string[];
  /** Two folders that were taken for checkouts of one project, and whether the evidence is strong. */
  checkouts?: { from: string; to: string; isSure: boolean };
}

export const COMPARISON_RULES: Rule<ScanComparison>[] = [{
  code: "different-scopes",
  severity: "warning",
  summary: "Two runs that are compared looked at the same thing",
  why: "What one run never looked for would be listed as new or fixed",
  *check({ scopes }) {
    if (!scopes || isSameScope(...scopes)) return;
    yield {
      message: `One run audited ${describeScope(scopes[0])}, and the other ${describeScope(scopes[1])}`,
      hint: "Compare runs with the same command and scope",
    };
  },
}, {
  code: "analysis-missing",
  severity: "warning",
  summary: "A SARIF report has a run for each tool and category that the earlier one had",
  why: "An analysis that did not run looks just like one that found nothing, so its findings stay open. A run's " +
    "category is its automationDetails.id, up to the last slash",
  *check({ missing }) {
    if (missing.length === 0) return;
    yield {
      message: `The later report has no run of ${listSome(missing)}, so nothing is marked fixed there`,
      hint: "Find out why it did not run. If it was dropped on purpose, suppress the findings that it left open",
    };
  },
}, {
  code: "passed-on-retry",
  severity: "warning",
  summary: "A test in a JUnit report passes at its first attempt",
  why: "A test that fails and then passes is not a finding, but it is flaky, or shares its name with one that fails",
  *check({ retried }) {
    if (retried.length === 0) return;
    yield {
      message: `Failed and then passed, so counted as passing: ${listSome(retried)}`,
      hint: "Find out why the first attempt failed. If these are two tests, give each its own name",
    };
  },
}, {
  code: "checkout-guessed",
  severity: "warning",
  summary: "Reports with paths in different folders are clearly from two checkouts of one project",
  why: "lc compares /ci/17/src/a.py with /ci/18/src/a.py when both reports have the same findings there. But " +
    "two parts of one project can also each have a file of that name, with a similar finding",
  *check({ checkouts }) {
    if (!checkouts || checkouts.isSure) return;
    const [from, to] = [checkouts.from || "this project", checkouts.to || "this project"];
    yield {
      message: `Took ${from} and ${to} for two checkouts of one project, since they have similar findings`,
      hint: "If they are not, those findings are new. Have the scanner print paths from the project's root",
    };
  },
}];

export const SCHEDULE_RULES: RuleInfo[] = [
  ...PINNING_RULES,
  ...SLOT_RULES,
  ...TRIGGER_RULES,
  ...STREAM_RULES,
  ...NOTIFICATION_RULES,
  ...COMPARISON_RULES,
].sort((a, b) => a.code < b.code ? -1 : 1);
