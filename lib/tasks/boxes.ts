// The boxes of a job's items, as they stand in its documents now.
import { resolve } from "node:path";
import type { Requirement } from "../../extract/requirement.ts";
import { InputError } from "../errors.ts";
import { documentsOf, type Job } from "../job/job.ts";
import { statusOf } from "../job/status.ts";
import { extractWithGaps } from "../requirements/extract_files.ts";
import type { Gap } from "../requirements/gaps.ts";
import { isMarkdownPath } from "../requirements/markdown_path.ts";
import { isInside } from "../system/paths.ts";
import { type Pairable, pairWithRows } from "./pairing.ts";

export interface Documents {
  requirements: Requirement[];
  gaps: Gap[];
  /** Why each document that cannot be read cannot. */
  unreadable: string[];
}

async function readAll(paths: readonly string[], root: string): Promise<Documents> {
  try {
    const { requirements, gaps } = await extractWithGaps(paths.map((path) => resolve(root, path)), { base: root });
    return { requirements, gaps, unreadable: [] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (paths.length === 1) return { requirements: [], gaps: [], unreadable: [error.message] };
    const each = await Promise.all(paths.map((path) => readAll([path], root)));
    return {
      requirements: each.flatMap(({ requirements }) => requirements),
      gaps: each.flatMap(({ gaps }) => gaps),
      unreadable: each.flatMap(({ unreadable }) => unreadable),
    };
  }
}

/** Reads the documents that a job watches, or else the Markdown that its items cite. */
export function readJobDocuments(job: Job): Promise<Documents> {
  const { root, contract: { watched } } = job;
  const cited = documentsOf(job).filter((path) => isMarkdownPath(path) && isInside(root, resolve(root, path)));
  return readAll(watched.length > 0 ? watched : cited, root);
}

export interface ItemBox {
  id: string;
  /** It has passed. A blocked item is settled, and not finished. */
  finished: boolean;
  /** Its row now. Undefined where it had a box at the freeze, and that cannot be found. */
  row: Requirement | undefined;
  /** The row has the item's id or place, and other words than at the freeze. */
  reworded: boolean;
}

/** For each item that has or had a box, that box. */
export function boxesOf(job: Job, requirements: readonly Requirement[]): ItemBox[] {
  const { ledger, contract: { unlisted = [] } } = job;
  const open = new Set(statusOf(job).remaining.map(({ id }) => id));
  const inOtherWords = new Map(unlisted.map((row) => [row.item, row]));
  const wanted = ledger.items.map((item) => {
    const { id, claim = "" } = inOtherWords.get(item.id) ?? item;
    const { section } = item.raw.value;
    return { id, claim, src: item.src, section: typeof section === "string" ? section : undefined, item };
  });
  // The rows that the job left out take their own boxes, so that no item takes its twin's.
  const { same, reworded } = pairWithRows<Pairable>([...wanted, ...unlisted.filter(({ item }) => !item)], requirements);
  return wanted.flatMap((each) => {
    const { id, kind, latest } = each.item;
    const row = same.get(each) ?? reworded.get(each);
    if (kind !== "task" && row?.kind !== "task") return [];
    const finished = latest?.verdict === "PASS" && !open.has(id);
    return [{ id, finished, row: row?.kind === "task" ? row : undefined, reworded: !same.has(each) }];
  });
}
