import { join } from "node:path";
import { exists, readText, writeAtomic } from "../system/files.ts";

const HOST_VARIABLES = [
  "CLAUDE_CODE_SESSION_ID",
  "CODEX_THREAD_ID",
  "CURSOR_CONVERSATION_ID",
  "COPILOT_AGENT_SESSION_ID",
];
const OWNERS = "sessions";

/** Notes the agent session that is working on the job whose state is in `state`, for the stop hook. */
export function noteSession(state: string): void {
  // One host can run inside another, and then both variables are set.
  const names = Deno.env.get("LOOP_SESSION") ? ["LOOP_SESSION"] : HOST_VARIABLES;
  const sessions = names.flatMap((name) => Deno.env.get(name)?.trim() || []);
  if (sessions.length > 0 && sessions.join("\n") !== sessionsOf(state).join("\n")) {
    writeAtomic(join(state, OWNERS), sessions.join("\n"));
  }
}

/** The ids of the session that last worked on a job. */
export function sessionsOf(state: string): string[] {
  return exists(join(state, OWNERS)) ? readText(join(state, OWNERS)).split("\n").filter(Boolean) : [];
}
