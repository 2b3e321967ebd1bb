// This folder talks to the operating system: processes, files, locks, the clock and git.
import { InputError, Interrupted, messageOf } from "../errors.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../limits.ts";
import { Capture } from "./capture.ts";
import { within } from "./clock.ts";
import { inOwnGroup, RUN_MARK, signalDescendants } from "./descendants.ts";
import { remove } from "./files.ts";
import { withInterrupt } from "./interrupt.ts";
import { childEnvironment, feed, shellArgv } from "./programs.ts";
import { Mask, type Sink } from "./secrets.ts";

const GRACE_MS = 2000;

export interface RunOptions {
  cwd: string;
  timeoutSeconds?: number;
  env?: Record<string, string>;
  /** Without it the command gets no input. */
  stdin?: string;
  /** A file for the whole output. */
  log?: string;
  /** A file for standard output alone, which `output` and `log` then leave out. */
  stdoutFile?: string;
  /** Sees the output as it arrives. */
  onOutput?: (chunk: Uint8Array) => void;
}

export interface RunResult {
  /** As a shell gives it: 126 or 127 where the command could not start, 128 and up after a signal. */
  exit: number;
  timedOut: boolean;
  ms: number;
  /** Both streams; of a very long output, the start and the end. Secrets are masked, in the files too. */
  output: string;
}

/**
 * Runs a user's command, a shell line or an argument vector, and leaves no descendant of it behind.
 * Throws `Interrupted` after Ctrl-C, SIGTERM or SIGHUP.
 */
export async function runCommand(command: string | string[], options: RunOptions): Promise<RunResult> {
  const output = new Capture(options.log);
  const stdout = options.stdoutFile === undefined ? undefined : new Capture(options.stdoutFile);
  const input = options.stdin === undefined ? undefined : Deno.makeTempFileSync({ prefix: "lc-" });
  let ending: Omit<RunResult, "output">;
  let text: string;
  try {
    if (input) Deno.writeTextFileSync(input, options.stdin!);
    const argv = typeof command === "string" ? shellArgv(command) : command;
    const mask = Mask.at(options.cwd, options.env);
    const keep = (capture: Capture): Sink =>
      mask.before((chunk) => {
        capture.add(chunk);
        options.onOutput?.(chunk);
      });
    const sinks = { stdout: keep(stdout ?? output), stderr: keep(output) };
    ending = await withInterrupt((interrupted) =>
      supervise(inOwnGroup(argv, input ?? "/dev/null", !stdout), options, sinks, interrupted)
    );
  } finally {
    stdout?.finish();
    text = output.finish();
    if (input) remove(input);
  }
  return { ...ending, output: text };
}

function start([program, ...args]: string[], options: RunOptions, mark: string): Deno.ChildProcess {
  // An `lc` that a check starts keeps the outer mark beside its own.
  const marks = `${Deno.env.get(RUN_MARK) ?? ""} ${mark}`.trim();
  try {
    return new Deno.Command(program!, {
      args,
      cwd: options.cwd,
      clearEnv: true,
      env: childEnvironment({ PWD: options.cwd, ...options.env, [RUN_MARK]: marks }),
      detached: Deno.build.os !== "windows",
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  } catch (error) {
    throw new InputError(`Cannot start a command in "${options.cwd}": ${messageOf(error)}`);
  }
}

async function supervise(
  argv: string[],
  options: RunOptions,
  sinks: Record<"stdout" | "stderr", Sink>,
  interrupted: Promise<Interrupted>,
): Promise<Omit<RunResult, "output">> {
  const began = performance.now();
  const mark = crypto.randomUUID();
  const child = start(argv, options, mark);
  const fed = Deno.build.os === "windows" ? feed(child, options.stdin ?? "") : undefined;
  const readers = { stdout: child.stdout.getReader(), stderr: child.stderr.getReader() };
  const drained = Promise.all([drain(readers.stdout, sinks.stdout), drain(readers.stderr, sinks.stderr)]);
  try {
    const limit = (options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000;
    const ended = await within(
      limit,
      Promise.race([child.status, interrupted, drained.then(() => child.status)]),
    );
    const ms = Math.round(performance.now() - began);
    if (ended && !(ended instanceof Interrupted)) return { exit: ended.code, timedOut: false, ms };
    await signalDescendants(child.pid, mark, "SIGTERM");
    await within(GRACE_MS, child.status);
    if (ended) throw ended;
    return { exit: 124, timedOut: true, ms };
  } finally {
    await signalDescendants(child.pid, mark, "SIGKILL");
    await Promise.allSettled([child.status, fed ?? child.stdin.close()]);
    // A process that escaped both the group and the mark may still hold the pipe.
    await within(GRACE_MS, drained);
    await Promise.allSettled([readers.stdout.cancel(), readers.stderr.cancel(), drained]);
  }
}

async function drain(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  sink: Sink,
): Promise<void> {
  for (let next = await reader.read(); !next.done; next = await reader.read()) sink.write(next.value);
  sink.end();
}
