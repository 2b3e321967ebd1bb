// The second checks of a job: `challenges.jsonl`, their files in `challenges/`, and what their runs came to.
// A row's id is a hash of its terms and files, and each run names that id, so an edit or a removal shows. Rewriting
// all three before a commit is forgery, which `lc` cannot see.
import { Buffer } from "node:buffer";
import { join, posix } from "node:path";
import * as v from "npm:valibot@1.6.0";
import { type DecisionResult, isSettled } from "../ledger/rows.ts";
import { StoredFormat } from "../stored.ts";
import { now } from "../system/clock.ts";
import { exists, makeFolder, readBytes, writeAtomic } from "../system/files.ts";
import { shortHash } from "../system/hash.ts";
import { appendRecords, type Row } from "../system/records.ts";
import { type Place, waiversByDecision } from "../waivers.ts";
import type { RecordedRun } from "./runs.ts";

export const CHALLENGES = "challenges.jsonl";
export const CHALLENGE_FAILS = "challenge-fails";

const FileSchema = v.object({
  /** Where it is laid, from the root. */
  path: v.pipe(v.string(), v.check((path) => !/^\/|(^|\/)(\.\.?|\.git)?(\/|$)/i.test(path), "Expected a path inside")),
  hash: v.pipe(v.string(), v.regex(/^[0-9a-f]{12}$/)),
  executable: v.optional(v.boolean(), false),
});

const ChallengeSchema = v.object({
  format: v.literal(1),
  /** A hash of the fields below, so that an edit shows. */
  id: v.string(),
  item: v.string(),
  command: v.string(),
  files: v.array(FileSchema),
  /** The program that `lc review` started. Without it, the challenge is self-reported. */
  reviewer: v.optional(v.string()),
  /** What the runner counted when it first failed, so that a test cannot be left out later. */
  tests: v.optional(v.object({ own: v.number(), skipped: v.number() })),
  /** The waivers that stood when it was made, and so were not about it. */
  earlier_waivers: v.array(v.string()),
});
const STORED = new StoredFormat(1, ChallengeSchema);

export type ChallengeFile = v.InferOutput<typeof FileSchema>;
export type ChallengeTerms = Omit<v.InferOutput<typeof ChallengeSchema>, "format" | "id">;

/** A check of an item's claim, by someone other than the worker. */
export interface Challenge extends ChallengeTerms {
  id: string;
  /** Oldest first. */
  runs: RecordedRun[];
  /** Why its record cannot be trusted. */
  recordProblem?: string;
}

export function challengeId({ item, command, files, reviewer, tests, earlier_waivers }: ChallengeTerms): string {
  const laid = files.map(({ path, hash, executable }) => [path, hash, executable]);
  const terms = [item, command, laid, reviewer, tests?.own, tests?.skipped, earlier_waivers];
  return `C-${shortHash(JSON.stringify(terms)).slice(0, 8)}`;
}

export function lostChallenge(id: string, item: string, runs: RecordedRun[]): Challenge {
  const recordProblem = `its row was removed from ${CHALLENGES}`;
  return { id, item, command: runs[0]?.command ?? "", files: [], earlier_waivers: [], runs, recordProblem };
}

/** The challenges of the rows, and those that only their runs still tell of. */
export function foldChallenges(rows: readonly Row[], runs: readonly RecordedRun[]): Challenge[] {
  // A merge puts one branch's rows after the other's, whenever they were written.
  const inOrder = runs.filter(({ challenge }) => challenge !== undefined)
    .sort((a, b) => Date.parse(a.time ?? "") - Date.parse(b.time ?? ""));
  const runsOf = Map.groupBy(inOrder, ({ challenge }) => challenge!);
  const challenges = new Map<string, Challenge>();
  for (const [id, runs] of runsOf) challenges.set(id, lostChallenge(id, runs[0]!.item, runs));
  for (const { value, location } of rows) {
    const { format: _, id, ...terms } = STORED.check(value, location);
    const recordProblem = id === challengeId(terms) ? undefined : `its row in ${CHALLENGES} was edited`;
    challenges.set(id, { id, ...terms, runs: runsOf.get(id) ?? [], recordProblem });
  }
  return [...challenges.values()];
}

/** Git may change line ends on the way to another machine. */
export function contentHash(bytes: Uint8Array): string {
  return shortHash(Buffer.from(bytes).toString("latin1").replaceAll("\r\n", "\n"));
}

/** The ending keeps test runners from finding the copy. */
export function storedPath(folder: string, { path, hash }: ChallengeFile): string {
  return join(folder, "challenges", `${hash}-${posix.basename(path)}.txt`);
}

/** The content of a stored file, unless it was changed or removed. */
export function readStored(folder: string, file: ChallengeFile): Uint8Array | undefined {
  const bytes = exists(storedPath(folder, file)) ? readBytes(storedPath(folder, file)) : undefined;
  return bytes && contentHash(bytes) === file.hash ? bytes : undefined;
}

/** Stores the files before the row, so that a row never names a file that is not there. */
export async function storeChallenge(
  folder: string,
  terms: ChallengeTerms,
  contents: readonly Uint8Array[],
): Promise<string> {
  const id = challengeId(terms);
  if (contents.length > 0) makeFolder(join(folder, "challenges"));
  terms.files.forEach((file, at) => writeAtomic(storedPath(folder, file), contents[at]!));
  await appendRecords(
    join(folder, CHALLENGES),
    (rows) => rows.some(({ value }) => value.id === id) ? [] : [{ format: 1, id, ...terms, time: now().toISOString() }],
  );
  return id;
}

export function challengeWaivers(decisions: readonly DecisionResult[]): DecisionResult[] {
  return decisions.filter((decision) => isSettled(decision) && decision.waives?.includes(CHALLENGE_FAILS));
}

/** What a waiver may name besides the item. */
export function placesOfChallenge({ id, files }: Challenge): Place[] {
  return [id, ...files.map(({ path }) => path)].map((path) => ({ path }));
}

/** Whether it failed when it last ran, and no later decision waives it. */
export function holdsItemOpen(challenge: Challenge, decisions: readonly DecisionResult[]): boolean {
  if (challenge.runs.at(-1)?.passed !== false) return false;
  const places = [{ item: challenge.item }, ...placesOfChallenge(challenge)];
  return !waiversByDecision(decisions).find({ code: CHALLENGE_FAILS }, places, challenge.earlier_waivers);
}
