import assert from "node:assert/strict";
import { jsonl } from "../support/project.ts";

export const OWNER = { CLAUDE_CODE_SESSION_ID: "s-1" };

/** Item T3 holds once there is a line `T3` in notes.txt. */
export const proofOf = (id) => `grep -qx ${id} notes.txt`;

/** Freezes a job of `items` such items, owned by the session in `env`. */
export async function startJob(p, { name = "notes", items = 3, prefix = "T", flags = [], ...options } = {}) {
  const { env = OWNER, cwd = "." } = options;
  const ids = Array.from({ length: items }, (_, at) => `${prefix}${at + 1}`);
  if (!p.exists(`${cwd}/notes.txt`)) p.write(`${cwd}/notes.txt`, "notes\n");
  p.write(`${cwd}/scope.jsonl`, jsonl(ids.map((id) => ({ id, claim: `The notes mention ${id}` }))));
  if (!p.exists(".git")) await p.commit();
  const terms = ["--mode", "done", "--suite", "grep -q notes notes.txt", "--expect", `${items}`, ...flags];
  await p.lc("init", name, "--from", "scope.jsonl", ...terms, { env, cwd });
}

export async function deliver(p, ...ids) {
  for (const id of ids) {
    p.append("notes.txt", `${id}\n`);
    await p.lc("green", id, "--", proofOf(id));
  }
}

/** Calls a hook from outside the project, as some hosts do, and checks that the reply is one clean JSON line. */
export async function hook(p, event, payload, options = {}) {
  const stdin = typeof payload === "string" ? payload : JSON.stringify(payload);
  const { stdout } = await p.lc("hook", event, { stdin, cwd: "../home", ...options });
  assert.match(stdout, /^\{[^\r\n]*\}\n$/);
  return JSON.parse(stdout);
}

/** What each host sends at the end of a turn. */
export const STOPS = {
  claude: (cwd) => ({ session_id: "s-1", cwd, hook_event_name: "Stop", background_tasks: [] }),
  codex: (cwd) => ({
    session_id: "s-1",
    cwd,
    hook_event_name: "Stop",
    turn_id: "t-1",
    transcript_path: null,
  }),
  gemini: (cwd) => ({
    session_id: "s-1",
    cwd,
    hook_event_name: "AfterAgent",
    timestamp: "2027-01-04T12:00:00Z",
  }),
  cursor: (cwd) => ({
    conversation_id: "s-1",
    generation_id: "g-1",
    workspace_roots: [cwd],
    status: "completed",
  }),
  copilot: (cwd) => ({ sessionId: "s-1", cwd, timestamp: 1799064000000, stopReason: "end_turn" }),
};

export const stop = (p, fields = {}, options = {}) => hook(p, "stop", { ...STOPS.claude(p.root), ...fields }, options);
export const blocks = async (...args) => (await stop(...args)).decision === "block";

/** Stops until the hook lets go, and gives the number of blocks. */
export async function blocksUntilReleased(p, fields) {
  let amount = 0;
  while (amount < 20 && await blocks(p, fields)) amount++;
  return amount;
}
