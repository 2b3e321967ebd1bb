// This folder reads and writes a job's folder: its terms, its seal, and the records of the work on each item.
import { InputError } from "../errors.ts";
import { citedPath } from "../ledger/citation.ts";
import type { Item } from "../ledger/fold.ts";
import type { Ledger } from "../ledger/load.ts";
import type { Trees } from "../tree/trees.ts";
import { collapseSpace, listSome } from "../words.ts";
import type { Challenge } from "./challenges.ts";
import type { Contract } from "./contract.ts";
import type { RecordedRun } from "./runs.ts";
import type { Seal } from "./seal.ts";

/** A job folder, read. */
export interface Job {
  name: string;
  folder: string;
  /** Where its commands run. */
  root: string;
  /** Its folder in the machine's state. */
  state: string;
  /** With the amendments applied. */
  contract: Contract;
  seals: Seal[];
  /** It covers all of those. */
  seal: string;
  sealProblem: string | undefined;
  /** Set by `followUpstream`, where its frozen trees have moved with the default branch. */
  upstream?: { branch: string; commits: number };
  /** Set by `followUpstream` too, so that `treesOf` need not open them again. */
  trees?: Trees;
  ledger: Ledger;
  /** The runs of each item's steps that went through, oldest first. */
  runs: Map<string, RecordedRun[]>;
  /** With those that were refused, and those of challenges. */
  allRuns: RecordedRun[];
  challenges: Challenge[];
}

/** Which job a call is about. */
export interface JobOptions {
  /** A job's name, or the path of its folder. By default `LOOP_JOB`, or the only job that is under way. */
  job?: string;
  /** Where to look for the root. By default, the working directory. */
  cwd?: string;
  /** Is told what is running, during long work. */
  progress?: (text: string) => void;
}

export function itemOf(job: Job, id: string): Item {
  const item = job.ledger.items.find((item) => item.id === id);
  if (item) return item;
  const ids = job.ledger.items.map((item) => item.id);
  const near = ids.filter((other) => other.toLowerCase().includes(id.toLowerCase()));
  throw new InputError(
    `Job "${job.name}" has no item "${id}"`,
    `${near.length > 0 ? `Did you mean ${listSome(near)}? ` : ""}\`lc status\` lists the open items`,
  );
}

/** An item's last run of `step`; with a command, the last of that very command. */
export function lastRun(job: Job, id: string, step: string, command?: string): RecordedRun | undefined {
  const same = (run: RecordedRun): boolean =>
    command === undefined || collapseSpace(run.command) === collapseSpace(command);
  return job.runs.get(id)?.findLast((run) => run.step === step && same(run));
}

/** The tree that an item's proof has to fail on: the frozen one, or the one at the time it was added. */
export function baseTreeOf({ seals, contract }: Job, id: string): string {
  for (const { change } of seals) if (change?.kind === "add" && change.id === id) return change.tree;
  return contract.frozen.tree;
}

/** The ids that records may name, and that no item has any more. */
export function droppedIds(seals: readonly Seal[]): string[] {
  return seals.flatMap(({ change, contestedId }) => change?.kind === "drop" ? change.id : contestedId ?? []);
}

/** The ids that a new item cannot have. */
export function takenIds({ ledger, seals }: Job): string[] {
  return [...ledger.items.map(({ id }) => id), ...droppedIds(seals)];
}

/** The documents that the items came from. */
export function documentsOf({ ledger }: Job): string[] {
  return [...new Set(ledger.items.flatMap(({ src }) => src ? citedPath(src) : []))];
}
