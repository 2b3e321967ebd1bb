// Where a job's items stand with their second checks, going by the records.
import type { Item } from "../ledger/fold.ts";
import type { CheckRun } from "../proof/check_run.ts";
import { displayPath } from "../system/paths.ts";
import { type Challenge, holdsItemOpen, storedPath } from "./challenges.ts";
import type { Job } from "./job.ts";
import { recordRun } from "./runs.ts";

/** A challenge that holds its item open, as the worker is told of it. */
export interface OpenChallenge {
  id: string;
  command: string;
  /** Where each of its files is laid for the run, and where the job keeps it. */
  files: { path: string; stored: string }[];
  assertion: string;
}

/** The items that a proof finishes. Nothing can challenge one that is blocked or attested. */
export function reviewableItems({ ledger }: Job): Item[] {
  return ledger.items.filter(({ latest }) => latest?.verdict === "PASS" && latest.proofCommand);
}

/** The open challenges of each item that has any. */
export function openChallenges(job: Job): Map<string, OpenChallenge[]> {
  const open = job.challenges.filter((challenge) => holdsItemOpen(challenge, job.ledger.decisions));
  if (open.length === 0) return new Map();
  const byItem = Map.groupBy(open, ({ item }) => item);
  const describe = ({ id, command, files, runs }: Challenge): OpenChallenge => ({
    id,
    command,
    files: files.map((file) => ({ path: file.path, stored: displayPath(storedPath(job.folder, file)) })),
    assertion: runs.at(-1)?.tail ?? "",
  });
  return new Map(reviewableItems(job).flatMap(({ id }) => byItem.has(id) ? [[id, byItem.get(id)!.map(describe)]] : []));
}

/** The items that have no challenge, or none of those that `counts`. */
export function unreviewedItems(job: Job, counts: (challenge: Challenge) => boolean = () => true): Item[] {
  // A challenge has no run where `lc` was killed before it wrote the outcome, which may have been a failure.
  const reviewed = new Set(
    job.challenges.filter((each) => each.runs.length > 0 && counts(each)).map(({ item }) => item),
  );
  return reviewableItems(job).filter(({ id }) => !reviewed.has(id));
}

/** What failed, and how to run it, in the lines that `status`, the stop hook and the loop show. */
export function describeOpen({ id, command, files, assertion }: OpenChallenge): string[] {
  return [
    `challenge ${id} fails: ${command}`,
    ...assertion.split("\n").filter(Boolean).map((line) => `| ${line}`),
    ...files.map(({ path, stored }) => `read its ${path} in ${stored}`),
  ];
}

/** Records a run of a challenge whose outcome differs from its last. A run that skipped its tests has not `held`. */
export async function recordOutcome(
  folder: string,
  { id, item, runs }: Pick<Challenge, "id" | "item" | "runs">,
  run: CheckRun,
  held: boolean,
): Promise<void> {
  const last = runs.at(-1);
  if (last?.passed === held && (held || last.tail === run.tail)) return;
  await recordRun(folder, { item, step: "challenge", challenge: id, refused: false }, { ...run, passed: held });
}
