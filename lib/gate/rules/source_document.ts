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
  summary: "The document that the job came from has no new open task",
  why: "Whoever adds a task to the document expects it to be done. An unticked box counts, and so does a " +
    "requirement with an id. A task that was reworded looks like a new one. In a job that took a part of the " +
    "document with --section or --ids, only a task that is added to that part counts",
  *check({ gained }) {
    for (const { claim, ownId = "", freeId, src } of gained) {
      const id = freeId === undefined ? "" : ` --id ${shellQuote(freeId)}`;
      const next = `lc amend --add ${shellQuote(claim)}${id} --reason 'added to the source'`;
      yield {
        message: `The source document has an open item that the job's scope lacks: ${shorten(`${ownId} ${claim}`)}`,
        hint: `Run \`${next}\`. If it is an item of the job that was reworded, undo that instead`,
        next,
        location: src,
      };
    }
  },
}, {
  code: "false-tick",
  severity: "warning",
  summary: "In a job that changes code, only an item that has passed has its box ticked",
  why: "People read the plan and not the job's records, and they take a tick for finished work. A blocked item has " +
    "not passed",
  check: ({ falseTicks }) =>
    falseTicks.map(({ id, src }) => ({
      id,
      message: "Its box is ticked, but it has not passed",
      hint: "Untick the box. `lc sync` ticks the items that are finished",
      location: src,
    })),
}, {
  code: "source-unreadable",
  severity: "warning",
  summary: "The document that the job came from can still be read",
  why: "Without it, the gate cannot tell whether tasks were added since `lc init`",
  advisory: true,
  check: ({ unreadable }) =>
    unreadable.map((message) => ({ message, hint: "Restore the document, if it was not meant to go" })),
}];
