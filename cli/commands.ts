import type { Define } from "./command.ts";

/** Every command, in the order of the help. Each is loaded only when it is called, to keep start-up short. */
export const COMMANDS: Record<string, () => Promise<{ define: Define }>> = {
  extract: () => import("./commands/extract.ts"),
  init: () => import("./commands/init.ts"),
  red: () => import("./commands/red.ts"),
  green: () => import("./commands/green.ts"),
  verdict: () => import("./commands/verdict.ts"),
  block: () => import("./commands/block.ts"),
  decide: () => import("./commands/decide.ts"),
  amend: () => import("./commands/amend.ts"),
  metric: () => import("./commands/metric.ts"),
  status: () => import("./commands/status.ts"),
  gate: () => import("./commands/gate.ts"),
  explain: () => import("./commands/explain.ts"),
  next: () => import("./commands/next.ts"),
  board: () => import("./commands/board.ts"),
  verify: () => import("./commands/verify.ts"),
  schedule: () => import("./commands/schedule.ts"),
  diff: () => import("./commands/diff.ts"),
  install: () => import("./commands/install.ts"),
  uninstall: () => import("./commands/uninstall.ts"),
  hook: () => import("./commands/hook.ts"),
  pause: () => import("./commands/pause.ts"),
  loop: () => import("./commands/loop.ts"),
  doctor: () => import("./commands/doctor.ts"),
  completions: () => import("./commands/completions.ts"),
};
