// The text of a host's hook file, with and without the hooks of `lc`. `name` is the path that errors show.
import * as v from "npm:valibot@1.6.0";
import { type JSONPath, parseJsonc } from "../../jsonc.ts";
import { validate } from "../../validate.ts";
import { HOOK_EVENTS, type HookEvent, type Host } from "../hosts.ts";
import { appendMember, isBare, removeMember } from "./json_edit.ts";

const object = v.custom<Record<string, unknown>>(
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  "expected an object",
);
const Entries = v.optional(v.array(v.unknown(), "expected a list"));
const Group = v.object({ hooks: v.array(v.unknown()) });
const Handler = v.object({ command: v.string() });

/** Also where the user has given the program a path or the command a flag, but not inside a longer script. */
const OWN_COMMAND = /^(?:(?:\S*[\\/])?lc(?:\.exe)?|["'].*[\\/]lc(?:\.exe)?["']) hook (\w+)[-\w =]*(?:; exit 0)?$/;

export interface HostSettings {
  values: Record<string, unknown>;
  hooks: Record<string, unknown[] | undefined> | undefined;
}

export function readSettings(text: string, name: string, { events }: Host): HostSettings {
  const { value, locate } = parseJsonc(text, name);
  const lists = v.pipe(object, v.object({ [events.stop]: Entries, [events.start]: Entries }));
  const values = validate(object, value, locate);
  return { values, hooks: validate(v.object({ hooks: v.optional(lists) }), values, locate).hooks };
}

/** The path of the hook for an event: the whole entry, unless the user's own handlers share it. */
export function findHook({ hooks }: HostSettings, host: Host, event: HookEvent): JSONPath | undefined {
  const isOwn = (handler: unknown): boolean =>
    v.is(Handler, handler) && OWN_COMMAND.exec(handler.command)?.[1] === event;
  for (const [at, entry] of (hooks?.[host.events[event]] ?? []).entries()) {
    const handlers = v.is(Group, entry) ? entry.hooks : [entry];
    const own = handlers.findIndex(isOwn);
    if (own >= 0) return ["hooks", host.events[event], at, ...handlers.length > 1 ? ["hooks", own] : []];
  }
  return undefined;
}

/**
 * Appends, since Codex takes a reordered hook for a new one. The command calls `lc` from `PATH`, so the file can be
 * committed, and blocks nothing for someone who lacks `lc`.
 */
export function withHooks(old: string, name: string, host: Host): string {
  let text = old.trim() ? old : "{}\n";
  const settings = readSettings(text, name, host);
  for (const [key, value] of Object.entries(host.preamble ?? {})) {
    if (!Object.hasOwn(settings.values, key)) text = appendMember(text, [], value, key);
  }
  if (!settings.hooks) text = appendMember(text, [], {}, "hooks");
  for (const event of HOOK_EVENTS.filter((event) => !findHook(settings, host, event))) {
    const key = host.events[event];
    const entry = host.entry(`lc hook ${event}`, event);
    text = settings.hooks?.[key]
      ? appendMember(text, ["hooks", key], entry)
      : appendMember(text, ["hooks"], [entry], key);
  }
  return text;
}

/** Undefined where the hooks were all that the file held. */
export function withoutHooks(old: string, name: string, host: Host): string | undefined {
  if (!old.trim()) return old;
  let text = old;
  const find = (event: HookEvent): JSONPath | undefined => findHook(readSettings(text, name, host), host, event);
  for (const event of HOOK_EVENTS) {
    for (let path = find(event); path; path = find(event)) {
      text = removeMember(text, path);
      for (const around of [path.slice(0, 2), path.slice(0, 1)]) {
        if (isBare(text, around)) text = removeMember(text, around);
      }
    }
  }
  return text !== old && text.replace(/\s/g, "") === JSON.stringify(host.preamble ?? {}) ? undefined : text;
}
