// This folder answers a host's hooks: whether a turn may end, and what a new session has to know.
import { InputError, messageOf } from "../../errors.ts";
import { within } from "../../system/clock.ts";
import { shorten } from "../../words.ts";
import { HOOK_EVENTS, type HookEvent } from "../hosts.ts";
import { noteFiring } from "./firings.ts";
import { sessionFolders } from "./nearby.ts";
import { type HookCall, readCall } from "./payload.ts";
import { contextAtStart } from "./start.ts";
import { decideOnStop } from "./stop.ts";

/** Well inside the timeout that is installed, since a host that kills a hook tells no one. */
const DEADLINE_SECONDS = 8;

export interface HookAnswer {
  /** The JSON object for the host. */
  reply: object;
  /** What kept the hook from doing its work. */
  trouble?: string;
}

export function hooksAreOff(): boolean {
  return /^(off|0|false|no)$/i.test(Deno.env.get("LOOP_HOOK") ?? "");
}

async function replyTo(event: HookEvent, call: HookCall): Promise<object> {
  const { host, session } = call;
  const places = sessionFolders(call);
  if (session) noteFiring(places[0], host.name, event);
  if (hooksAreOff()) return {};
  if (event === "start") {
    const context = await contextAtStart(call, places);
    return context ? host.context(context) : {};
  }
  const { reason, notice } = await decideOnStop(call, places);
  return reason ? host.block(reason) : notice ? host.notice(notice) : {};
}

/** Answers a host's call. It never throws and never hangs: on any trouble of its own it lets the agent go. */
export async function answerHook(name: string, readInput: () => Promise<Uint8Array>): Promise<HookAnswer> {
  let call: HookCall | undefined;
  const answer = async (): Promise<object> => {
    const event = HOOK_EVENTS.find((known) => known === name);
    if (!event) throw new InputError(`Expected the event stop or start, not "${name}"`);
    call = readCall(await readInput());
    return replyTo(event, call);
  };
  try {
    const reply = await within(DEADLINE_SECONDS * 1000, answer());
    if (!reply) throw new InputError(`No answer after ${DEADLINE_SECONDS} seconds`);
    return { reply };
  } catch (error) {
    const trouble = `lc hook stepped aside and checked nothing: ${shorten(messageOf(error), 500)}`;
    return { reply: call?.host.notice(trouble) ?? {}, trouble };
  }
}
