import { Buffer } from "node:buffer";
import { sleep } from "../../lib/system/clock.ts";

/** `deno task test` gives a bundle. Under plain `deno test`, as for coverage, it is the source. */
const CLI = Deno.env.get("LC_MODULE") ?? import.meta.resolve("../../cli/run.ts");

function collector() {
  const decoder = new TextDecoder();
  return {
    text: "",
    isTerminal: () => false,
    writeSync(bytes) {
      this.text += decoder.decode(bytes, { stream: true });
      return bytes.length;
    },
  };
}

function setEnvironment(env) {
  for (const name of Object.keys(Deno.env.toObject())) if (!(name in env)) Deno.env.delete(name);
  for (const [name, value] of Object.entries(env)) Deno.env.set(name, value);
}

/** Gives the call its input, and the age of a new process, by which a hook tells a second stop from a twin. */
async function asNewProcess(stdin) {
  const [realStdin, now] = [Deno.stdin, performance.now.bind(performance)];
  // The clock counts whole milliseconds, and no process starts in the one in which the last call answered.
  await sleep(2);
  const began = now();
  let unread = Buffer.from(stdin);
  Deno.stdin = {
    isTerminal: () => false,
    read(buffer) {
      const length = unread.copy(buffer);
      unread = unread.subarray(length);
      return Promise.resolve(length || null);
    },
  };
  performance.now = () => now() - began;
  return () => {
    Deno.stdin = realStdin;
    delete performance.now;
  };
}

let busy = false;

/** Whether a call is under way, so that one more has to start a process. */
export const isBusy = () => busy;

/**
 * Runs `lc` in this process, which spares its start. The working directory and the environment are the process's,
 * so calls cannot overlap, and each test file has a process of its own.
 */
export async function runInProcess(args, { cwd, env, stdin = "" }) {
  const before = { cwd: Deno.cwd(), env: Deno.env.toObject() };
  const streams = { stdout: collector(), stderr: collector() };
  busy = true;
  const { runCli } = await import(CLI);
  const restore = await asNewProcess(stdin);
  try {
    Deno.chdir(cwd);
    setEnvironment(env);
    const code = await runCli(args, streams);
    const [stdout, stderr] = [streams.stdout.text, streams.stderr.text];
    return { code, stdout, stderr, all: stdout + stderr };
  } finally {
    busy = false;
    restore();
    setEnvironment(before.env);
    Deno.chdir(before.cwd);
  }
}
