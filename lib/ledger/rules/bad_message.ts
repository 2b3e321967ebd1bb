import { shorten } from "../../words.ts";
import { readMessageType } from "../board.ts";
import type { LedgerRule } from "../rule.ts";

export const badMessage: LedgerRule = {
  code: "bad-message",
  severity: "error",
  summary: "A message has a sender, a receiver, and the type NEED, CONTRADICTS or PUBLISHED",
  why: "A fact belongs in a bulletin, where every worker can check it. A message only points at something, " +
    "as in `CONTRADICTS:T1 # I get another total`",
  *check({ board }) {
    for (const { from, to, type, location } of board?.messages ?? []) {
      if (from && to && readMessageType(type)) continue;
      yield {
        message: from && to && type
          ? `"${shorten(type)}" is not a type of message`
          : 'A message needs "from", "to" and "type"',
        hint: "Use NEED:<role>, CONTRADICTS:<id> or PUBLISHED:<bulletin>, and publish a fact as a bulletin",
        location,
      };
    }
  },
};
