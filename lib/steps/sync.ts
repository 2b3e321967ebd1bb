import { resolve } from "node:path";
import { pathOf } from "../../extract/requirement.ts";
import { InputError } from "../errors.ts";
import { splitLocation } from "../finding.ts";
import { openForStep } from "../job/find.ts";
import type { JobOptions } from "../job/job.ts";
import { withTick } from "../requirements/box_marks.ts";
import { encodeText, encodingOf, readBytes, writeUsersFile } from "../system/files.ts";
import { withLock } from "../system/lock.ts";
import { boxesOf, type ItemBox, readJobDocuments } from "../tasks/boxes.ts";
import { shorten } from "../words.ts";

export interface Synced {
  job: string;
  ticked: { id: string; src: string }[];
  /** Finished items whose box was left as it is, each with the reason. */
  refused: { id: string; src?: string; message: string }[];
  warnings: string[];
}

const NO_BOXES = "No item has a box in a document. A scope in JSONL finds its boxes through `lc init --source`";

/** A document's bytes with the boxes on these lines ticked. Its encoding, byte-order mark and line ends stay. */
export function tickLines(bytes: Uint8Array, lines: readonly number[]): Uint8Array {
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  const mark = text.includes("[X]") && !text.includes("[x]") ? "X" : "x";
  const pieces = text.split(/(?<=\n|\r(?!\n))/);
  for (const line of lines) pieces[line - 1] = withTick(pieces[line - 1]!, mark);
  return encodeText(pieces.join(""), encoding);
}

function refusalOf({ id, row }: ItemBox): Synced["refused"][number] {
  return row
    ? {
      id,
      src: row.src,
      message: `its words have changed, or were never the item's: the box says "${shorten(row.claim)}"`,
    }
    : { id, message: "no box has its words any more" };
}

/** Ticks the boxes of finished items in the documents that they came from. */
export async function sync(options: JobOptions = {}): Promise<Synced> {
  const job = openForStep(options);
  // Workers who share a tree would otherwise write over each other's ticks.
  return await withLock(resolve(job.state, "sync.lock"), async () => {
    const { requirements, unreadable } = await readJobDocuments(job);
    const boxes = boxesOf(job, requirements);
    if (unreadable.length > 0) throw new InputError(unreadable[0]!, "Restore the document, if it was not meant to go");
    const due = boxes.filter(({ finished, row }) => finished && !row?.doc_says_done);
    const ticked = due.flatMap(({ id, row, reworded }) => row && !reworded ? [{ id, src: row.src }] : []);
    for (const [path, rows] of Map.groupBy(ticked, pathOf)) {
      const file = resolve(job.root, path);
      writeUsersFile(file, tickLines(readBytes(file), rows.map(({ src }) => splitLocation(src).line!)));
    }
    const falseTicks = boxes.filter(({ finished, row }) => !finished && row?.doc_says_done);
    return {
      job: job.name,
      ticked,
      refused: due.filter(({ row, reworded }) => !row || reworded).map(refusalOf),
      warnings: [
        ...boxes.length === 0 ? [NO_BOXES] : [],
        ...falseTicks.map(({ id, row }) => `${id} is ticked and has not passed (${row!.src})`),
      ],
    };
  });
}
