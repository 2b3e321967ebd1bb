import type { Define } from "./command.ts";

type Loaders = Record<string, () => Promise<{ define: Define }>>;

/** Every command under its heading, in the order of the help. Each is loaded only when called, to keep start-up short. */
const BY_TASK: Record<string, Loaders> = {
  "Start a job:": {
    extract: () => import("./commands/extract.ts"),
    init: () => import("./commands/init.ts"),
  },
  "Work on a job:": {
    red: () => import("./commands/red.ts"),
    green: () => import("./commands/green.ts"),
    attest: () => import("./commands/attest.ts"),
    challenge: () => import("./commands/challenge.ts"),
    review: () => import("./commands/review.ts"),
    verdict: () => import("./commands/verdict.ts"),
    block: () => import("./commands/block.ts"),
    decide: () => import("./commands/decide.ts"),
    amend: () => import("./commands/amend.ts"),
    metric: () => import("./commands/metric.ts"),
    status: () => import("./commands/status.ts"),
    sync: () => import("./commands/sync.ts"),
  },
  "Check a job or a branch:": {
    gate: () => import("./commands/gate.ts"),
    explain: () => import("./commands/explain.ts"),
  },
  "Share a job among workers:": {
    next: () => import("./commands/next.ts"),
    board: () => import("./commands/board.ts"),
  },
  "Guard skills, and audit on a schedule:": {
    verify: () => import("./commands/verify.ts"),
    schedule: () => import("./commands/schedule.ts"),
    diff: () => import("./commands/diff.ts"),
  },
  "Run agents:": {
    install: () => import("./commands/install.ts"),
    uninstall: () => import("./commands/uninstall.ts"),
    hook: () => import("./commands/hook.ts"),
    pause: () => import("./commands/pause.ts"),
    loop: () => import("./commands/loop.ts"),
  },
  "Set up and get help:": {
    doctor: () => import("./commands/doctor.ts"),
    completions: () => import("./commands/completions.ts"),
  },
};

export const COMMANDS: Loaders = Object.fromEntries(Object.values(BY_TASK).flatMap(Object.entries));

export function headingOf(name: string): string {
  return Object.entries(BY_TASK).find(([, commands]) => name in commands)![0];
}
