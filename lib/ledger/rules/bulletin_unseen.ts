import { shellQuote } from "../../shell.ts";
import { shorten } from "../../words.ts";
import { liveBulletins } from "../board.ts";
import type { LedgerRule } from "../rule.ts";

export const bulletinUnseen: LedgerRule = {
  code: "bulletin-unseen",
  severity: "error",
  summary: "A verdict takes into account each current bulletin that names its item",
  why: "A verdict that was reached before the news may rest on what is no longer true. A bulletin with no " +
    "scope, or one that another supersedes, binds no verdict",
  *check({ board, judged, hasContract }) {
    if (!board) return;
    const latestById = new Map(judged.map(({ id, latest }) => [id, latest]));
    for (const bulletin of liveBulletins(board.bulletins)) {
      for (const id of new Set(bulletin.scope)) {
        const latest = latestById.get(id);
        if (!latest || latest.bulletinsSeen.includes(bulletin.id)) continue;
        const record = hasContract
          ? `record it again with --seen ${shellQuote(bulletin.id)}`
          : `add ${bulletin.id} to its "bulletins_seen"`;
        yield {
          id,
          message: `Its verdict has not seen bulletin ${bulletin.id}: ${shorten(bulletin.fact)}`,
          hint: `Check the item against that fact, and ${record}`,
          location: latest.location,
        };
      }
    }
  },
};
