import { shellQuote } from "./shell.ts";

/** The commands that work on one job, which `--job` names. */
export const JOB_COMMANDS = [
  ...["red", "green", "attest", "challenge", "review", "verdict", "block", "decide", "amend", "metric"],
  ...["status", "sync", "gate", "next", "pause", "loop"],
  ...["claim", "release", "publish", "send"].map((name) => `board ${name}`),
];

/** A command runs to a backtick or the end of the hint. Its quoted arguments are a user's text, and are passed over. */
const COMMAND = new RegExp(`(?<=^|[\`\\s])(lc (?:${JOB_COMMANDS.join("|")}))\\b((?:'[^']*'|"[^"]*"|[^\`'"])*)`, "g");

/** What to put after a command's name so that it reaches `job`. Without a job, it is empty. */
export function jobOption(job: string | undefined): string {
  return job === undefined ? "" : ` --job ${shellQuote(job)}`;
}

/**
 * Makes the commands of a hint reach `job`. Rules and steps write their hints without knowing how the caller named the
 * job, so this is the one place that reads a hint. Build a command with `jobOption` wherever the job is known.
 */
export function hintForJob(hint: string, job: string | undefined): string {
  return hint.replace(
    COMMAND,
    (whole, name, rest) => rest.startsWith(" --job ") ? whole : name + jobOption(job) + rest,
  );
}
