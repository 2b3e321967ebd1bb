// Which of a document's promises a draft pins.
import { coverageOf } from "./coverage.ts";
import { type DraftedPromise, draftPromise } from "./draft_promises.ts";
import type { Judgement } from "./judge.ts";
import type { OpenPage } from "./page.ts";

/** Keeps a capsule short enough to review, and quick to verify. */
export const MOST_PROMISES = 120;
/** A skill's main file comes before its reference pages, by about this many ranks. */
const PAGE_PENALTY = 2.5;

export interface DraftedCapsule {
  path: string;
  /** How many promises are new. */
  added: number;
  /** How many more passages read as promises. */
  leftOut: number;
  /** In a redraft, the pins that no longer held and were taken out. */
  dropped?: { id: string; pin: string }[];
}

interface NewPromises {
  promises: DraftedPromise[];
  /** The keys of the files that they read. */
  keys: Set<string>;
  leftOut: number;
}

/** Promises for what no check covers, in the order of the files and their lines. */
export async function promisesFor(
  files: Map<string, string>,
  open: OpenPage,
  judgements: Judgement[],
  room: number,
): Promise<NewPromises> {
  const all = [...files].flatMap(([key, file]) => {
    const page = open(file)!;
    return coverageOf(page, judgements).uncovered
      .map((candidate) => ({ key, page, candidate, rank: candidate.rank + (key === "runtime" ? 0 : PAGE_PENALTY) }));
  });
  const chosen = new Set(all.toSorted((a, b) => a.rank - b.rank).slice(0, Math.max(0, room)));
  const promises = new Map<string, DraftedPromise>();
  const keys = new Set<string>();
  for (const { key, page, candidate } of all.filter((each) => chosen.has(each))) {
    const { says, checks } = await draftPromise(candidate, page);
    if (checks.length === 0) continue;
    const placed = checks.map((check) => key === "runtime" ? check : { file: key, ...check });
    promises.set(JSON.stringify(placed[0]), { says, checks: placed });
    keys.add(key);
  }
  return { promises: [...promises.values()], keys, leftOut: all.length - promises.size };
}
