import { shellQuote } from "../../shell.ts";
import { shorten } from "../../words.ts";
import type { GateRule } from "../rule.ts";

export interface DocumentsSeen {
  /** Why each document that cannot be read cannot. */
  unreadable: string[];
  /** The open items that the documents have and the scope lacks. `freeId` is undefined where its id is taken. */
  gained: { claim: string; ownId?: string; freeId?: string; src: string }[];
  /** The ticked boxes of items that have not passed. */
  falseTicks: { id: string; src: string }[];
}

export const SOURCE_DOCUMENT_RULES: GateRule<DocumentsSeen>[] = [{
  code: "source-gained",
  severity: "error",
  summary: "The source document has no open task or ID'd item that the scope lacks",
  why: "The person's list is the job. An item that they added since the freeze is still theirs to expect",
  *check({ gained }) {
    for (const { claim, ownId = "", freeId, src } of gained) {
      const id = freeId === undefined ? "" : ` --id ${shellQuote(freeId)}`;
      const next = `lc amend --add ${shellQuote(claim)}${id} --reason 'added to the source'`;
      yield {
        message: `The source has an open item that the scope lacks: ${shorten(`${ownId} ${claim}`)}`,
        hint: `Run \`${next}\`, or undo a rewording`,
        next,
        location: src,
      };
    }
  },
}, {
  code: "false-tick",
  severity: "warning",
  summary: "In mode done, a ticked box belongs to an item that has passed",
  why: "People read the plan and not the job, and take a tick for finished work",
  check: ({ falseTicks }) =>
    falseTicks.map(({ id, src }) => ({
      id,
      message: "Its box is ticked, and it has not passed",
      hint: "Take the tick out; `lc sync` ticks what is finished",
      location: src,
    })),
}, {
  code: "source-unreadable",
  severity: "warning",
  summary: "The source document can still be read",
  why: "Otherwise the gate cannot tell whether it has gained items",
  advisory: true,
  check: ({ unreadable }) =>
    unreadable.map((message) => ({ message, hint: "Restore the document, if it was not meant to go" })),
}];
