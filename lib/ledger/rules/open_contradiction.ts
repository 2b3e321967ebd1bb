import { readMessageType } from "../board.ts";
import { decideStep } from "../next_step.ts";
import { isSettled } from "../rows.ts";
import type { LedgerRule } from "../rule.ts";

export const openContradiction: LedgerRule = {
  code: "open-contradiction",
  severity: "error",
  summary: "A decision settles every CONTRADICTS message",
  why: "Two workers who disagree cannot both be right",
  *check({ board, decisions, hasContract }) {
    const settled = new Set(decisions.filter(isSettled).flatMap(({ affects }) => affects));
    for (const { from, type, location } of board?.messages ?? []) {
      const message = readMessageType(type);
      if (message?.kind !== "CONTRADICTS" || settled.has(message.subject)) continue;
      settled.add(message.subject);
      yield {
        id: message.subject,
        message: `${from ?? "A message"} contradicts it, and no decision with a question and a resolution affects it`,
        hint: hasContract
          ? `Settle it with \`${decideStep(`What is true of ${message.subject}?`, [message.subject])}\``
          : `Settle it, and append a decision that has ${message.subject} in "affects"`,
        location,
      };
    }
  },
};
