import { FORMATS, REPORT_FORMATS, SCHEDULERS, VIAS } from "../../lib/schedule/choices.ts";
import { type Command, type Define, describe, Option, positiveNumber, repeated, someText } from "../command.ts";
import type { Io } from "../io.ts";

// A trigger calls `tick` all day, so what the other subcommands need is loaded only when they are called.
const changing = () => import("../schedule/change.ts");
const showing = () => import("../schedule/inspect.ts");
const ticking = () => import("../schedule/tick.ts");

const viaOption = () =>
  new Option("--via <scheduler>", "what starts it (default: the one that this machine has)").choices(VIAS);

export const define: Define = (command, io) => {
  describe(
    command,
    "Audit on a schedule, and report what changed",
    "lc schedule weekly",
    'lc schedule daily --name types --at 07:30 --run "npx tsc --noEmit"',
    "lc schedule run weekly",
  )
    .usage("<when> [options] | <command>")
    .argument("<when>", "hourly, daily, weekly, monthly, or five cron fields in quotes")
    .option("--name <name>", 'what to call it (default: the interval word, or "custom")')
    .option("--at <HH:MM>", "the time of day; hourly takes the minute (default: 09:17)")
    .option("--on <day>", "a weekday for weekly (default: mon), or a date for monthly (default: 1)")
    .option("--tz <zone>", "an IANA time zone (default: this machine's)")
    .addOption(
      new Option("--job <job>", "audit only this job; may be repeated").argParser(repeated)
        .conflicts(["capsules", "run"]),
    )
    .addOption(new Option("--capsules", "audit only the capsules").conflicts("run"))
    .option("--run <command>", "audit with a scanner, which prints its findings on stdout", someText)
    .addOption(new Option("--format <format>", "what the scanner prints (default: lines)").choices(FORMATS))
    .addOption(viaOption())
    .option("--notify <command>", "run on a change or a failure, with the summary on stdin", someText)
    .option("--owner <text>", "who acts on the findings", someText)
    .option(
      "--timeout <seconds>",
      "for each command of a run (default: 1800, or a job's own)",
      positiveNumber,
    )
    .option("--keep <runs>", "how many runs to keep (default: 100)", positiveNumber)
    .option("--json", "print the schedule and its first run as JSON")
    .action(async (when, flags) => (await changing()).create(io, when, flags));
  defineRunning(command, io);
  defineShowing(command, io);
  defineChanging(command, io);
};

function defineRunning(schedule: Command, io: Io): void {
  describe(
    schedule.command("run"),
    "Run a schedule now, and pin its commands",
    "lc schedule run weekly --json",
  )
    .argument("<name>")
    .option("--json", "print the difference as JSON")
    .action(async (name, flags) => (await changing()).run(io, name, flags));

  describe(schedule.command("tick"), "Run whatever is due on this machine", "lc schedule tick")
    .option("--state-home <folder>", "stands for XDG_STATE_HOME, which schedulers do not pass on")
    .action(async (flags) => (await ticking()).tickOnce(io, flags));

  describe(schedule.command("daemon"), "Keep ticking, where there is no scheduler", "lc schedule daemon")
    .action(async () => (await ticking()).tickForever(io));
}

function defineShowing(schedule: Command, io: Io): void {
  describe(schedule.command("list"), "Show each schedule's last run and its next", "lc schedule list")
    .option("--json", "print the list as JSON")
    .action(async (flags) => (await showing()).list(io, flags));

  describe(
    schedule.command("report"),
    "Show what is open, and the runs so far",
    "lc schedule report weekly",
    "lc schedule report weekly --out audit.html",
  )
    .argument("<name>")
    .addOption(new Option("--format <format>", "default: by the extension of --out").choices(REPORT_FORMATS))
    .option("--out <file>", "write it to a .txt, .md, .html or .json file", someText)
    .addOption(new Option("--json", "the same as --format json").conflicts("format"))
    .action(async (name, flags) => (await showing()).report(io, name, flags));

  describe(
    schedule.command("print"),
    "Print a trigger, and install nothing",
    "lc schedule print weekly --for github",
  )
    .argument("<name>")
    .addOption(
      new Option("--for <scheduler>").choices([...SCHEDULERS, "github", "kubernetes"] as const)
        .makeOptionMandatory(),
    )
    .option("--install <command>", "github: the step that installs lc and the scanner", someText)
    .option("--image <image>", "kubernetes: an image that holds lc and the project", someText)
    .action(async (name, flags) => (await showing()).print(io, name, flags));
}

function defineChanging(schedule: Command, io: Io): void {
  describe(
    schedule.command("suppress"),
    "Keep a finding out of the news for a while",
    'lc schedule suppress weekly 3fa9c2d41b7e --reason "fixed upstream in the next release"',
  )
    .argument("<name>")
    .argument("<finding>", "its id")
    .requiredOption("--reason <text>", "why it can wait", someText)
    .option("--until <date>", "its last day, as YYYY-MM-DD (default: in 90 days)")
    .action(async (name, finding, flags) => (await changing()).suppress(io, name, finding, flags));

  describe(
    schedule.command("unsuppress"),
    "End a suppression early",
    "lc schedule unsuppress weekly 3fa9c2d41b7e",
  )
    .argument("<name>")
    .argument("<finding>", "its id")
    .action(async (name, finding) => (await changing()).unsuppress(io, name, finding));

  describe(
    schedule.command("register"),
    "Have this machine run a schedule that came with a clone",
    "lc schedule register weekly",
  )
    .argument("<name>")
    .addOption(viaOption())
    .action(async (name, flags) => (await changing()).register(io, name, flags));

  describe(
    schedule.command("remove"),
    "Remove a schedule and its trigger, and keep its runs",
    "lc schedule remove weekly",
  )
    .argument("<name>")
    .action(async (name) => (await changing()).remove(io, name));
}
