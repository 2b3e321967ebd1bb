import { runCli } from "../../cli/run.ts";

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

let busy = false;

/** Whether a call is under way, so that one more has to start a process. */
export const isBusy = () => busy;

/**
 * Runs `lc` in this process, which spares its start. The working directory and the environment are the process's,
 * so calls cannot overlap, and each test file has a process of its own.
 */
export async function runInProcess(args, cwd, env) {
  const before = { cwd: Deno.cwd(), env: Deno.env.toObject() };
  const streams = { stdout: collector(), stderr: collector() };
  busy = true;
  try {
    Deno.chdir(cwd);
    setEnvironment(env);
    const code = await runCli(args, streams);
    const [stdout, stderr] = [streams.stdout.text, streams.stderr.text];
    return { code, stdout, stderr, all: stdout + stderr };
  } finally {
    busy = false;
    setEnvironment(before.env);
    Deno.chdir(before.cwd);
  }
}
