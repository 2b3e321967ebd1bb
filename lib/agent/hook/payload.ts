import * as v from "npm:valibot@1.6.0";
import { InputError } from "../../errors.ts";
import { decodeText } from "../../system/files.ts";
import { type Host, type HostName, HOSTS } from "../hosts.ts";

/** One call of a hook, in the same terms for every host. */
export interface HookCall {
  host: Host;
  /** Empty where the host gave none, and then it owns no job. */
  session: string;
  /** Where the session works, by the host's account. */
  folders: string[];
  /** The agent is not claiming to be done, so the stop hook has nothing to say. */
  standAside: boolean;
  /** The agent will be woken when work in the background ends. */
  waiting: boolean;
  /** Tells one stop from the next, on the hosts that may deliver it twice in a row. */
  stamp: string | undefined;
}

/** A field that is missing, null or of another type counts as absent. */
const loose = <S extends v.GenericSchema>(schema: S) => v.fallback(v.optional(schema), undefined);
const text = loose(v.string());

const PayloadSchema = v.object({
  session_id: text,
  sessionId: text,
  conversation_id: text,
  cwd: text,
  workspace_roots: loose(v.array(v.string())),
  hook_event_name: text,
  permission_mode: text,
  status: text,
  background_tasks: loose(v.array(v.unknown())),
  cursor_version: text,
  generation_id: text,
  loop_count: loose(v.number()),
  stop_reason: text,
  timestamp: loose(v.union([v.string(), v.number()])),
  turn_id: text,
  transcript_path: text,
});
type Payload = v.InferOutput<typeof PayloadSchema>;

/** By the payload alone, since Cursor and Copilot also run the hooks that were written for Claude Code. */
function hostOf(payload: Payload): HostName {
  if (payload.cursor_version || payload.conversation_id) return "cursor";
  if (payload.sessionId || payload.stop_reason) return "copilot";
  if (payload.hook_event_name === "AfterAgent" || payload.timestamp) return "gemini";
  return payload.turn_id || /[\\/]rollout-[^\\/]*$/.test(payload.transcript_path ?? "") ? "codex" : "claude";
}

function stampOf(host: HostName, { generation_id, loop_count, timestamp }: Payload): string | undefined {
  if (host === "cursor" && generation_id) return `${generation_id} ${loop_count}`;
  return host === "copilot" && timestamp ? String(new Date(timestamp).getTime()) : undefined;
}

function parsePayload(bytes: Uint8Array): Payload {
  const json = decodeText(bytes, "standard input").replace(/^\ufeff+/, "");
  try {
    return v.parse(PayloadSchema, JSON.parse(json));
  } catch {
    throw new InputError("Expected the host's JSON object on standard input");
  }
}

export function readCall(bytes: Uint8Array): HookCall {
  const payload = parsePayload(bytes);
  const host = hostOf(payload);
  return {
    host: HOSTS[host],
    session: (payload.conversation_id || payload.session_id || payload.sessionId || "").trim(),
    folders: [payload.cwd ?? "", ...payload.workspace_roots ?? []].filter(Boolean),
    standAside: payload.permission_mode === "plan" || payload.hook_event_name === "SubagentStop" ||
      payload.status === "aborted" || payload.status === "error",
    waiting: Boolean(payload.background_tasks?.length),
    stamp: stampOf(host, payload),
  };
}
