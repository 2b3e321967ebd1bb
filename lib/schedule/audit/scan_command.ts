import { join } from "node:path";
import { InputError } from "../../errors.ts";
import type { Finding } from "../../finding.ts";
import { LIMITS, megabytes } from "../../limits.ts";
import { judge } from "../../rule.ts";
import { decodeLeniently, readBytes, remove } from "../../system/files.ts";
import { LOOPS, stateFolderOf } from "../../system/places.ts";
import { runCommand, type RunResult } from "../../system/run.ts";
import { shorten, stripEscapes, tail } from "../../words.ts";
import type { ScannerFormat } from "../choices.ts";
import { type Schedule, scheduleNames } from "../definition.ts";
import { linelessError } from "../formats/lineless.ts";
import { readReport } from "../formats/read.ts";
import { ADD_STDERR, STREAM_RULES } from "../rules.ts";
import type { Scan } from "../scan.ts";
import { tidy } from "../tidy.ts";

/** Where a scan leaves what it has to say besides its findings, whether or not it gets to the end. */
export interface ScanNotes {
  warnings: Finding[];
  logs: Record<string, string>;
}

/** From here up, a shell, `timeout` or `xargs` is saying that a command was killed or never started. */
const FIRST_ABNORMAL_EXIT = 124;
const STDOUT_KEPT = 64 * 1024;

/** How Python, Go, Rust, Java, Node, Deno, git and the shell say that a program died. */
const CRASH_LINES = [
  /Traceback \(most recent call last\):/,
  /goroutine \d+ \[running\]:/,
  /thread '.{0,80} panicked at /,
  /Exception in thread "/,
  /Node\.js v\d+\.\d+\.\d+\r?$|FATAL ERROR:/,
  /error: Uncaught /,
  /fatal(?: error)?:/,
  /Segmentation fault|Killed\r?$|\S{0,80}sh: (?:line )?\d+: .{1,200}: (?:command )?not found\r?$/,
];
const CRASH = new RegExp(`^(?:${CRASH_LINES.map(({ source }) => source).join("|")})`, "m");

/** Runs a scanner and reads its report. Throws an `InputError` unless the report can be trusted to be whole. */
export async function scanCommand(
  schedule: Schedule,
  { run: command, reads }: { run: string; reads: ScannerFormat },
  notes: ScanNotes,
): Promise<Scan> {
  const { run, stdout } = await runScanner(schedule, command);
  notes.logs["stderr.log"] = run.output;
  notes.logs["stdout.log"] = stdout.slice(-STDOUT_KEPT);
  checkEnding(run, stdout, reads);
  if (run.exit !== 0 && !stdout.trim()) throw noFindings(run, reads);
  const scan = tidy(await readReport(reads, stdout, "stdout", schedule.root), schedule.root);
  if (scan.sightings.length === 0 && run.exit !== 0) throw noFindings(run, reads);
  notes.warnings.push(...judge(STREAM_RULES, {
    findingsOnStdout: scan.sightings.length,
    placesOnStderr: hasFindingsOnStderr(run, reads),
    errorsOnStderr: errorsOnStderr(run, reads),
  }));
  // A scanner that searches the whole project also finds the runs' own records. Kept output would feed on itself.
  delete notes.logs["stdout.log"];
  const ownFolders = [schedule.name, ...scheduleNames(schedule.root)].map((name) => `${LOOPS}/${name}/`);
  const sightings = scan.sightings.filter(({ path }) => !ownFolders.some((own) => path?.startsWith(own)));
  return { ...scan, sightings };
}

async function runScanner(
  { root, folder, timeout }: Schedule,
  command: string,
): Promise<{ run: RunResult; stdout: string }> {
  const stdoutFile = join(stateFolderOf(folder), "stdout");
  let printed = 0;
  const onOutput = (chunk: Uint8Array): void => {
    if ((printed += chunk.length) <= LIMITS.recordFileBytes) return;
    throw new InputError(`The scanner printed more than the limit of ${megabytes(LIMITS.recordFileBytes)}`);
  };
  try {
    const run = await runCommand(command, { cwd: root, timeoutSeconds: timeout, stdoutFile, onOutput });
    // Scanners quote source files, and one stray byte in one of those should not stop the audit.
    return { run, stdout: decodeLeniently(readBytes(stdoutFile)) };
  } finally {
    remove(stdoutFile);
  }
}

function checkEnding(run: RunResult, stdout: string, reads: ScannerFormat): void {
  if (run.timedOut) {
    throw new InputError(
      `The scanner timed out after ${Math.round(run.ms / 1000)} s`,
      "Allow it more with --timeout",
    );
  }
  if (run.exit >= FIRST_ABNORMAL_EXIT) {
    throw new InputError(`The scanner was killed or could not start: ${ending(run)}`);
  }
  // A document that is cut off does not parse, but half of a list of lines does.
  if (reads !== "lines" && reads !== "jsonl") return;
  const crash = CRASH.exec(stripEscapes(`${run.output}\n${stdout}`))?.[0];
  if (!crash) return;
  throw new InputError(
    `The scanner crashed, and printed: ${crash.trim()}`,
    "Fix the scanner; if its report is whole all the same, keep that message out of its output",
  );
}

function errorsOnStderr({ output }: RunResult, reads: ScannerFormat): string[] {
  const lines = reads === "lines" ? stripEscapes(output).split(/\r\n?|\n/) : [];
  return lines.filter((line) => /^\S/.test(line) && linelessError(shorten(line, 1000)));
}

function hasFindingsOnStderr({ output }: RunResult, reads: ScannerFormat): boolean {
  return reads === "lines" && /\.\w+(?::\d+:|: line \d+, )/.test(stripEscapes(output));
}

function noFindings(run: RunResult, reads: ScannerFormat): InputError {
  const likeGrep = run.exit === 1 && !run.output.trim();
  return new InputError(
    `The scanner failed and reported no findings: ${ending(run)}`,
    likeGrep
      ? "If exit 1 means that it found nothing, as with grep, end the command with: || test $? = 1"
      : hasFindingsOnStderr(run, reads)
      ? ADD_STDERR
      : undefined,
  );
}

function ending({ exit, output }: RunResult): string {
  return output.trim() ? `exit ${exit}, "${shorten(tail(output, 1), 200)}"` : `exit ${exit}`;
}
