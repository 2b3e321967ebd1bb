// Which agent session is working on a job, for the stop hook.
import { basename, dirname, join } from "node:path";
import { ensureLines, exists, readText, writeAtomic } from "../system/files.ts";
import { stateFolderOf } from "../system/places.ts";

const HOST_VARIABLES = [
  "CLAUDE_CODE_SESSION_ID",
  "CODEX_THREAD_ID",
  "CURSOR_CONVERSATION_ID",
  "COPILOT_AGENT_SESSION_ID",
];
const OWNERS = "sessions";

/**
 * A hook runs outside the agent's sandbox, with another environment, so the project is the one place that both reach.
 * In the job's own folder, the note would stay behind on a branch that lacks the job.
 */
const noteOf = (folder: string): string => join(dirname(folder), ".sessions", basename(folder));

const idsIn = (path: string): string[] => exists(path) ? readText(path).split("\n").filter(Boolean) : [];

function currentSessions(): string[] {
  // One host can run inside another, and then both variables are set.
  const names = Deno.env.get("LOOP_SESSION") ? ["LOOP_SESSION"] : HOST_VARIABLES;
  return names.flatMap((name) => Deno.env.get(name)?.trim() || []);
}

/** Makes this session the owner of a job. The copy in the machine's state spares the hook a search. */
export function takeOwnership({ folder, state }: { folder: string; state: string }): void {
  const sessions = currentSessions().join("\n");
  if (!sessions) return;
  ensureLines(join(dirname(noteOf(folder)), ".gitignore"), ["*"]);
  for (const path of [noteOf(folder), join(state, OWNERS)]) {
    if (sessions !== idsIn(path).join("\n")) writeAtomic(path, sessions);
  }
}

/** The ids of the session that last worked on a job. An earlier release noted them in the machine's state alone. */
export function sessionsOf(folder: string): string[] {
  return exists(noteOf(folder)) ? idsIn(noteOf(folder)) : sessionsIn(stateFolderOf(folder));
}

export function sessionsIn(state: string): string[] {
  return idsIn(join(state, OWNERS));
}
