import type { Mode } from "../ledger/rows.ts";
import { holdingsOf } from "../ledger/board.ts";
import { isSettledIn, type Item } from "../ledger/fold.ts";
import type { Ledger } from "../ledger/load.ts";
import { firstStep, reviewStep } from "../ledger/next_step.ts";
import { TORN_MESSAGE } from "../ledger/rules/torn_line.ts";
import { shellQuote } from "../shell.ts";
import { openJob } from "./find.ts";
import { type Job, type JobOptions, lastRun } from "./job.ts";
import { type OpenChallenge, openChallenges, unreviewedItems } from "./review.ts";

/** An item that still needs work. */
export interface Remaining {
  id: string;
  /** `open`, `red` once its check has been seen to fail, `challenged` while a second check fails, or a verdict in lower case that does not finish it. */
  state: string;
  claim: string;
  src?: string;
  /** The role that holds it on the board. */
  holder?: string;
  /** It was declared to have no red, so `lc attest` finishes it. */
  manual?: true;
  challenges?: OpenChallenge[];
}

export interface Status {
  job: string;
  mode: Mode;
  seal: string;
  total: number;
  remaining: Remaining[];
  blocked: string[];
  /** The command to run next. */
  next: string;
  /** The agent's own notes. */
  notes: string[];
  warnings: string[];
}

/** The worklist: the scope, less the items whose verdict finishes them and that no challenge holds open. */
export function remainingIn(ledger: Ledger, mode: Mode, challenged = new Map<string, OpenChallenge[]>()): Remaining[] {
  const items = new Map<string | undefined, Item>(ledger.items.map((item) => [item.id, item]));
  const { holders } = holdingsOf(ledger.board?.claims);
  const wanted = new Map(ledger.scope?.map(({ id, claim }) => [id, claim]));
  for (const { id, claim } of ledger.items) wanted.set(id, wanted.get(id) ?? claim);
  return [...wanted].flatMap(([id, claim = ""]) => {
    const item = items.get(id);
    if (id === undefined || (item && isSettledIn(mode, item) && !challenged.has(id))) return [];
    return [{
      id,
      state: challenged.has(id) ? "challenged" : item?.latest?.verdict?.toLowerCase() ?? "open",
      claim,
      src: item?.src,
      holder: holders.get(id),
      manual: item?.manual || undefined,
      challenges: challenged.get(id),
    }];
  });
}

function lastStep(job: Job): string {
  const [unreviewed] = job.contract.require_review ? unreviewedItems(job) : [];
  return unreviewed ? reviewStep(unreviewed.id) : "lc gate";
}

export function statusOf(job: Job): Status {
  const { ledger, contract: { mode } } = job;
  const remaining = remainingIn(ledger, mode, openChallenges(job)).map((item) =>
    !item.challenges && lastRun(job, item.id, "red") ? { ...item, state: "red" } : item
  );
  const red = remaining.find(({ state }) => state === "red" || state === "challenged");
  const [first] = remaining;
  return {
    job: job.name,
    mode,
    seal: job.seal,
    total: ledger.scope?.length ?? 0,
    remaining,
    blocked: ledger.items.filter(({ latest }) => latest?.verdict === "BLOCKED").map(({ id }) => id),
    next: red ? `lc green ${shellQuote(red.id)}` : first ? firstStep(mode, first.id, first.manual) : lastStep(job),
    notes: ledger.notes,
    warnings: [
      ...job.sealProblem ? [`The seal is broken: ${job.sealProblem}`] : [],
      ...ledger.torn.map((location) => `${TORN_MESSAGE} (${location})`),
    ],
  };
}

export function status(options: JobOptions = {}): Status {
  return statusOf(openJob(options));
}
