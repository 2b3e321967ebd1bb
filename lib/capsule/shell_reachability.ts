// Shell commands that cannot stop what follows them, whatever they test.
import type { Token } from "./token.ts";

const LEAVES = /^(?:exit|return|continue|break)$/;

interface Group {
  opener: string;
  start: number;
  /** The command that has left it for good, as a condition. */
  left?: string;
}

/** Adds a condition to what follows a bare `exit` in its block, and to a block that is sent to the background. */
export function markUnreached(tokens: Token[]): void {
  const groups: Group[] = [{ opener: "", start: 0 }];
  /** The last token of each backgrounded block, by its first. */
  const background = new Map<number, number>();
  let leaving: string | undefined;
  for (const [at, token] of tokens.entries()) {
    const { text } = token;
    const group = groups.at(-1)!;
    const startsCommand = /^(?:[;{(]|then|do|else)$/.test(tokens[at - 1]?.text ?? ";");
    if (group.left) token.conditions = [...token.conditions, group.left];
    if (/^[{(]$/.test(text) || startsCommand && /^(?:if|do|case)$/.test(text)) {
      groups.push({ opener: text, start: at, left: group.left });
    } else if (closes(group, text, startsCommand)) {
      groups.pop();
      if (text !== "done" && isBackgrounded(tokens, at)) background.set(group.start, at);
    } else if (startsCommand && /^(?:else|elif)$/.test(text)) group.left = groups.at(-2)?.left;
    // In a `case`, the next pattern starts afresh.
    else if (startsCommand && LEAVES.test(text) && group.opener !== "case") leaving = text;
    else if (text === ";" && leaving) group.left ??= `after ${leaving}`;
    if (/^(?:[;|&{}()]|fi|done)$/.test(text)) leaving = undefined;
  }
  let end = -1;
  for (const [at, token] of tokens.entries()) {
    end = Math.max(end, background.get(at) ?? -1);
    if (at <= end) token.conditions = [...token.conditions, "the background"];
  }
}

const CLOSERS: Record<string, string> = { "{": "}", "(": ")", if: "fi", do: "done", case: "esac" };

function closes({ opener }: Group, text: string, startsCommand: boolean): boolean {
  return text === CLOSERS[opener] && (startsCommand || /^[})]$/.test(text));
}

function isBackgrounded(tokens: Token[], at: number): boolean {
  return tokens[at + 1]?.text === "&" && !tokens[at + 2]?.text.startsWith(">");
}
