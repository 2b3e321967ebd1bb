import { count } from "../../words.ts";
import type { LedgerRule } from "../rule.ts";

export const tooManyMessages: LedgerRule = {
  code: "too-many-messages",
  severity: "error",
  summary: "No role sends more messages than the limit, which is 8 by default",
  why: "Many messages mean that the work was not split cleanly",
  *check({ board, maxMessages }) {
    for (const [from, sent] of Map.groupBy(board?.messages ?? [], ({ from }) => from)) {
      if (from === undefined || sent.length <= maxMessages) continue;
      yield {
        message: `${from} sent ${count(sent.length, "message")}, with ${maxMessages} allowed`,
        hint: "Publish facts as bulletins, or split the work so that roles need each other less",
        location: sent[maxMessages]!.location,
      };
    }
  },
};
