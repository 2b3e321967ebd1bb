// Runs a real host against a scripted model. docs/architecture.md says what it needs.
import assert from "node:assert/strict";
import { dirname, join, resolve } from "node:path";
import { projectTest } from "../support/project.ts";

export const [CLAUDE, CODEX] = ["LC_CLAUDE", "LC_CODEX"].map((name) => resolve(Deno.env.get(name) ?? ""));

/** A test that runs only where `variable` names an installed host. */
export function realHostTest(variable, name, body, needs = []) {
  const options = Deno.env.get(variable) ? { needs } : { skip: `${variable} does not name the host's executable` };
  projectTest(name, body, { ...options, endToEnd: true });
}

/** Runs a command with a temporary home, no other variable but PATH, and no network but its own loopback. */
export async function isolated(p, ...argv) {
  const path = `${p.scratch}/bin:${dirname(Deno.execPath())}:/usr/bin:/bin:/usr/sbin`;
  const environment = ["env", "-i", `HOME=${p.env.HOME}`, `PATH=${path}`, "DENO_NO_UPDATE_CHECK=1"];
  const namespace = [
    "unshare",
    "--map-root-user",
    "--net",
    "sh",
    "-c",
    'ip link set lo up && exec "$@"',
    "sh",
  ];
  const done = await p.run([...environment, "timeout", "300", ...namespace, ...argv]);
  assert.equal(done.code, 0, done.all);
  return done;
}

export const claude = (
  ...args
) => [CLAUDE, "-p", "--permission-mode", "acceptEdits", "--allowedTools", "Bash", ...args];

/** Plays `turns` as the model. `heard[n]` is the conversation that the host sent for turn n. */
export async function converse(p, turns, argv) {
  const [script, log] = [p.path("../script.json"), p.path("../requests.jsonl")];
  p.write(script, JSON.stringify(turns));
  p.write(log, "");
  const model = [
    "deno",
    "run",
    "-A",
    "--no-config",
    join(import.meta.dirname, "scripted_model.ts"),
    script,
    log,
  ];
  return { ...await isolated(p, ...model, ...argv), heard: p.read(log).trim().split("\n") };
}

export const INIT = "lc init notes --from TASKS.md --mode done --suite 'grep -q notes notes.txt' --expect 2";
export const deliver = (id) => `lc red ${id} -- grep -qx ${id} notes.txt && echo ${id} >> notes.txt && lc green ${id}`;
export const blocksIn = (conversation) => conversation.match(/The turn can end once/g)?.length ?? 0;

export async function setUp(p) {
  p.write("TASKS.md", "- [ ] T1 The notes mention T1\n- [ ] T2 The notes mention T2\n");
  p.write("notes.txt", "notes\n");
  await p.commit();
}
