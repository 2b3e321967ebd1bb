// This folder connects `lc` to coding agents, and to the programs that run them, which are called hosts.
export const HOST_NAMES = ["claude", "codex", "gemini", "cursor", "copilot"] as const;
export type HostName = typeof HOST_NAMES[number];

export const HOOK_EVENTS = ["stop", "start"] as const;
export type HookEvent = typeof HOOK_EVENTS[number];

/** A program that runs an agent: where it keeps hooks and skills, and the JSON that it expects back. */
export interface Host {
  name: HostName;
  title: string;
  /** The folder of its settings: in a project, in the home folder, and the variable that moves the latter. */
  folder: { project: string; user: string; variable?: string };
  /** The hook file, inside that folder. */
  hookFile: string;
  /** What a hook file has to hold beside `hooks`. */
  preamble?: { version: number };
  /** It reads skills from its own folder, and not from the shared `.agents`. */
  ownSkills?: boolean;
  events: Record<HookEvent, string>;
  /** One entry of an event's list. */
  entry(command: string, event: HookEvent): object;
  /** What a person has to do before the hooks run. */
  consent: string;
  /** Where the host itself lets an agent go that `lc` would hold. */
  limit?: string;
  /** The agent's shell has a variable that is known to hold the id which the hooks are given. */
  namesSession: boolean;
  /** The reply that sends the agent back to work. */
  block(reason: string): object;
  /** The reply that lets the turn end, with a line for the person where the host can show one. */
  notice(message: string): object;
  /** The reply that gives a starting session some context. */
  context(text: string): object;
}

const TIMEOUT_SECONDS = 20;

/**
 * Claude Code's settings and replies, which the others vary. The tests run the real Claude Code and Codex; the other
 * three follow their makers' documentation, and have not been run.
 */
const COMMON = {
  events: { stop: "Stop", start: "SessionStart" },
  entry: (command) => ({ hooks: [{ type: "command", command, timeout: TIMEOUT_SECONDS }] }),
  consent: "Trust the folder when the host asks",
  namesSession: false,
  block: (reason) => ({ decision: "block", reason }),
  notice: (systemMessage) => ({ systemMessage }),
  context: (additionalContext) => ({
    hookSpecificOutput: { hookEventName: "SessionStart", additionalContext },
  }),
} satisfies Partial<Host>;

export const HOSTS: Record<HostName, Host> = {
  claude: {
    ...COMMON,
    name: "claude",
    title: "Claude Code",
    folder: { project: ".claude", user: ".claude", variable: "CLAUDE_CONFIG_DIR" },
    hookFile: "settings.json",
    ownSkills: true,
    namesSession: true,
  },
  codex: {
    ...COMMON,
    name: "codex",
    title: "Codex",
    folder: { project: ".codex", user: ".codex", variable: "CODEX_HOME" },
    hookFile: "hooks.json",
    consent: "Trust the project, and approve both hooks in /hooks",
    namesSession: true,
  },
  gemini: {
    ...COMMON,
    name: "gemini",
    title: "Gemini CLI",
    folder: { project: ".gemini", user: ".gemini" },
    hookFile: "settings.json",
    events: { stop: "AfterAgent", start: "SessionStart" },
    // Gemini takes the 127 of a missing `lc` for a block, and has no cap. This ending suits sh and PowerShell.
    entry: (command, event) => ({
      hooks: [{
        name: `lc-${event}`,
        type: "command",
        command: `${command}; exit 0`,
        timeout: TIMEOUT_SECONDS * 1000,
      }],
    }),
  },
  cursor: {
    ...COMMON,
    name: "cursor",
    title: "Cursor",
    folder: { project: ".cursor", user: ".cursor" },
    hookFile: "hooks.json",
    preamble: { version: 1 },
    events: { stop: "stop", start: "sessionStart" },
    // Cursor's own limit of five would end a job that is advancing; `lc` keeps the count instead.
    entry: (command, event) => ({
      command,
      timeout: TIMEOUT_SECONDS,
      ...event === "stop" && { loop_limit: null },
    }),
    block: (reason) => ({ followup_message: reason }),
    notice: () => ({}),
    context: (text) => ({ additional_context: text }),
  },
  copilot: {
    ...COMMON,
    name: "copilot",
    title: "Copilot CLI",
    folder: { project: ".github", user: ".copilot", variable: "COPILOT_HOME" },
    hookFile: "hooks/lc.json",
    preamble: { version: 1 },
    limit: "it ends a turn after 8 blocks in a row, even while items advance, and does not say so",
    events: { stop: "agentStop", start: "sessionStart" },
    entry: (command) => ({ type: "command", command, timeoutSec: TIMEOUT_SECONDS }),
    notice: () => ({}),
    context: (additionalContext) => ({ additionalContext }),
  },
};
