import { findProgram, runTool } from "./programs.ts";

/** Every process of a run inherits this variable, so one that left its process group is still found. */
export const RUN_MARK = "LOOP_RUN";

/**
 * Runs the command in "$@" with no input, beside a watcher. The watcher holds a pipe from `lc`, and ends the
 * process group when that closes, which covers the one case that `lc` cannot: being killed outright.
 */
const WATCHED = 'exec 3<&0 <"$0"; ( (trap "" TERM; read _ <&3; kill -KILL -$$) >/dev/null 2>&1 & ); exec 3<&-';

/** The argument vector that starts `argv` as the leader of a new, watched process group. */
export function inOwnGroup(argv: string[], input: string, mergeOutput: boolean): string[] {
  if (Deno.build.os === "windows") return argv;
  const wrapped = ["/bin/sh", "-c", `${WATCHED}; exec "$@"${mergeOutput ? " 2>&1" : ""}`, input, ...argv];
  // Deno 1 ignores `detached`.
  const setsid = Deno.version.deno.startsWith("1.") && findProgram("setsid");
  return setsid ? [setsid, ...wrapped] : wrapped;
}

function markedProcesses(mark: string): number[] {
  if (Deno.build.os !== "linux") return [];
  const decoder = new TextDecoder();
  const pids = [...Deno.readDirSync("/proc")].map(({ name }) => Number(name)).filter(Number.isInteger);
  return pids.filter((pid) => {
    try {
      return decoder.decode(Deno.readFileSync(`/proc/${pid}/environ`)).includes(mark);
    } catch {
      return false; // It has ended, or it is another user's.
    }
  });
}

/** Signals the run's process group and each process that carries its mark, by id. */
export async function signalDescendants(
  leader: number,
  mark: string,
  signal: "SIGTERM" | "SIGKILL",
): Promise<void> {
  if (Deno.build.os === "windows") {
    await runTool("taskkill", ["/pid", String(leader), "/t", "/f"]);
    return;
  }
  for (const pid of [-leader, ...markedProcesses(mark)]) {
    try {
      Deno.kill(pid, signal);
    } catch {
      // It has ended already.
    }
  }
}
