import { FORMATS, REPORT_FORMATS, SCHEDULERS, VIAS } from "../../lib/schedule/choices.ts";
import { type Command, type Define, describe, Option, positiveNumber, repeated, someText } from "../command.ts";
import type { Io } from "../io.ts";

// A trigger calls `tick` all day, so what the other subcommands need is loaded only when they are called.
const changing = () => import("../schedule/change.ts");
const showing = () => import("../schedule/inspect.ts");
const ticking = () => import("../schedule/tick.ts");

const viaOption = () =>
  new Option(
    "--via <scheduler>",
    "the scheduler that starts it (default: the one that it had here, or else this machine's)",
  ).choices(
    VIAS,
  );

export const define: Define = (command, io) => {
  describe(command, {
    examples: [
      "lc schedule weekly",
      'lc schedule daily --name types --at 07:30 --run "npx tsc --noEmit"',
      "lc schedule run weekly",
    ],
    summary: "Repeat an audit on a schedule, and report what changed",
    details: "By default it runs the checks of every job again, and verifies every capsule. With --run it runs any " +
      "scanner. It takes a first run at once, and adds a trigger to this machine's scheduler; if that run " +
      "fails, nothing is scheduled. Later runs report what is new, what came back and what was fixed. Using a " +
      "name again replaces that schedule, and keeps its runs.",
  })
    .usage("<when> [options] | <command>")
    .argument("<when>", "hourly, daily, weekly, monthly, or five cron fields in quotes")
    .option("--name <name>", 'what to call it (default: the interval word, or "custom")')
    .option("--at <HH:MM>", "the time of day; hourly takes the minute (default: 09:17)")
    .option("--on <day>", "a weekday for weekly (default: mon), or a date for monthly (default: 1)")
    .option("--tz <zone>", "an IANA time zone (default: this machine's)")
    .addOption(
      new Option("--job <job>", "audit only this job; one that runs in place is audited only this way (repeatable)")
        .argParser(repeated)
        .conflicts(["capsules", "run"]),
    )
    .addOption(new Option("--capsules", "audit only the capsules").conflicts("run"))
    .option("--run <command>", "audit with this scanner, which prints its findings on stdout", someText)
    .addOption(
      new Option(
        "--format <format>",
        "what the scanner prints; lines is path:line: message, and jsonl is {message, id?, rule?, path?, line?} (default: lines)",
      ).choices(FORMATS),
    )
    .addOption(viaOption())
    .option(
      "--notify <command>",
      "a command to run after a change or a failure. It gets the summary on stdin, and LOOP_SCHEDULE and " +
        "LOOP_STATUS",
      someText,
    )
    .option("--owner <text>", "who acts on the findings, for summaries and reports", someText)
    .option(
      "--timeout <seconds>",
      "the time limit for each command of a run (default: 1800, or a job's own)",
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
  describe(schedule.command("run"), {
    examples: ["lc schedule run weekly --json"],
    summary: "Run a schedule now",
    details:
      "This also approves, or pins, its commands as they are now: an unattended run refuses a command that was " +
      "added or changed since. The exit code is 1 if a finding is new or came back, and 2 if the run failed. A " +
      "failed run marks nothing as fixed.",
  })
    .argument("<name>", "the schedule")
    .option("--json", "print the difference as JSON")
    .action(async (name, flags) => (await changing()).run(io, name, flags));

  describe(schedule.command("tick"), {
    examples: ["lc schedule tick"],
    summary: "Run the schedules that are due on this machine",
    details: "The triggers call this at least every 15 minutes, so missed times become one run. It exits 0 whatever " +
      "the runs find. A run gets the PATH, HOME and locale that its schedule was registered with, and no " +
      "stored secrets.",
  })
    .option("--state-home <folder>", "use this as XDG_STATE_HOME, which schedulers do not pass on")
    .action(async (flags) => (await ticking()).tickOnce(io, flags));

  describe(schedule.command("daemon"), {
    examples: ["lc schedule daemon"],
    summary: "Run schedules as they fall due, on a machine that has no scheduler",
    details: "It stays in the foreground, and looks every ten seconds.",
  })
    .action(async () => (await ticking()).tickForever(io));
}

function defineShowing(schedule: Command, io: Io): void {
  describe(schedule.command("list"), {
    examples: ["lc schedule list"],
    summary: "Show each schedule's last run and its next",
    details: "It lists this project's schedules, and all others on this machine. One is OVERDUE if it was due 30 " +
      "minutes ago and no run has completed since.",
  })
    .option("--json", "print the list as JSON")
    .action(async (flags) => (await showing()).list(io, flags));

  describe(schedule.command("report"), {
    examples: ["lc schedule report weekly", "lc schedule report weekly --out audit.html"],
    summary: "Show a schedule's open findings, and its runs so far",
  })
    .argument("<name>", "the schedule")
    .addOption(
      new Option("--format <format>", "the report's format (default: by the extension of --out, or text)").choices(
        REPORT_FORMATS,
      ),
    )
    .option("--out <file>", "write it to a .txt, .md, .html or .json file", someText)
    .addOption(new Option("--json", "the same as --format json").conflicts("format"))
    .action(async (name, flags) => (await showing()).report(io, name, flags));

  describe(schedule.command("print"), {
    examples: ["lc schedule print weekly --for github"],
    summary: "Print a trigger, a GitHub workflow or a Kubernetes CronJob, and install nothing",
    details: "Commit the schedule's folder first. The workflow keeps its runs on the branch lc-NAME-runs, and " +
      "downloads lc from the address in the repository variable LC_URL unless you give --install.",
  })
    .argument("<name>", "the schedule")
    .addOption(
      new Option("--for <scheduler>", "what the trigger is for").choices(
        [...SCHEDULERS, "github", "kubernetes"] as const,
      )
        .makeOptionMandatory(),
    )
    .option("--install <command>", "for github, the command that installs lc and the scanner", someText)
    .option(
      "--image <image>",
      "for kubernetes, an image that holds lc, the scanner, and the project at /project",
      someText,
    )
    .action(async (name, flags) => (await showing()).print(io, name, flags));
}

function defineChanging(schedule: Command, io: Io): void {
  describe(schedule.command("suppress"), {
    examples: ['lc schedule suppress weekly 3fa9c2d41b7e --reason "fixed upstream in the next release"'],
    summary: "Stop reporting a finding for a while",
    details:
      "The suppression is tied to the text of the finding's line, so other text on that line is a new finding. " +
      "When it ends, the finding is reported as regressed.",
  })
    .argument("<name>", "the schedule")
    .argument("<finding>", "the finding's id, as `lc schedule report` shows it")
    .requiredOption("--reason <text>", "why it can wait", someText)
    .option("--until <date>", "its last day, as YYYY-MM-DD (default: in 90 days)")
    .action(async (name, finding, flags) => (await changing()).suppress(io, name, finding, flags));

  describe(schedule.command("unsuppress"), {
    examples: ["lc schedule unsuppress weekly 3fa9c2d41b7e"],
    summary: "End a suppression early",
  })
    .argument("<name>", "the schedule")
    .argument("<finding>", "the finding's id, as `lc schedule report` shows it")
    .action(async (name, finding) => (await changing()).unsuppress(io, name, finding));

  describe(schedule.command("register"), {
    examples: ["lc schedule register weekly"],
    summary: "Have this machine run a schedule that came with a clone",
    details: "A clone runs nothing until you do this. Do it again after you move the lc binary, or edit the time in " +
      "schedule.jsonc.",
  })
    .argument("<name>", "the schedule")
    .addOption(viaOption())
    .action(async (name, flags) => (await changing()).register(io, name, flags));

  describe(schedule.command("remove"), {
    examples: ["lc schedule remove weekly"],
    summary: "Remove a schedule and its trigger, and keep its runs",
    details: "For a project that was deleted or moved, it works from any folder.",
  })
    .argument("<name>", "the schedule")
    .action(async (name) => (await changing()).remove(io, name));
}
