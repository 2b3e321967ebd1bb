import { sleep } from "./clock.ts";
import { findProgram, runTool } from "./programs.ts";

/** Every process of a run inherits this variable, so one that left its process group is still found. */
export const RUN_MARK = "LOOP_RUN";

const MOST_TRIES = 10;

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

/** Undefined where the process has ended, or is another user's. */
function aboutProcess(pid: number, file: "environ" | "stat"): string | undefined {
  try {
    return new TextDecoder().decode(Deno.readFileSync(`/proc/${pid}/${file}`));
  } catch {
    return undefined;
  }
}

/** A process shows no environment while it is starting another program, so a young one that is at work is asked again. */
async function environmentOf(pid: number, leader: number): Promise<string | undefined> {
  for (let tries = 0;; tries++) {
    const environment = aboutProcess(pid, "environ");
    if (environment !== "" || pid < leader || tries === MOST_TRIES) return environment;
    if (!/\) [RD] /.test(aboutProcess(pid, "stat") ?? "")) return aboutProcess(pid, "environ");
    await sleep(5);
  }
}

async function markedProcesses(leader: number, mark: string): Promise<number[]> {
  if (Deno.build.os !== "linux") return [];
  const pids = [...Deno.readDirSync("/proc")].map(({ name }) => Number(name)).filter(Number.isInteger);
  const environments = await Promise.all(pids.map((pid) => environmentOf(pid, leader)));
  return pids.filter((_, at) => environments[at]?.includes(mark));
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
  for (const pid of [-leader, ...await markedProcesses(leader, mark)]) {
    try {
      Deno.kill(pid, signal);
    } catch {
      // It has ended already.
    }
  }
}
