import { type Handover, handoverIn, type Mode, needsIn } from "../ledger/rows.ts";
import { holdingsOf } from "../ledger/board.ts";
import { isSettledIn, type Item } from "../ledger/fold.ts";
import type { Ledger } from "../ledger/load.ts";
import { firstStep, reviewStep } from "../ledger/next_step.ts";
import { TORN_MESSAGE } from "../ledger/rules/torn_line.ts";
import { shellQuote } from "../shell.ts";
import { listSome } from "../words.ts";
import type { Contract } from "./contract.ts";
import { openJob } from "./find.ts";
import { type Job, type JobOptions, lastRun } from "./job.ts";
import { holderOf, holdsOf } from "./leases.ts";
import { type OpenChallenge, openChallenges, unreviewedItems } from "./review.ts";

/** What a worker has to know of an item besides its claim. */
export interface Details {
  /** What spells the claim out in its document, such as the text of a step. */
  body?: string;
  /** It was declared to have no red, so `lc attest` finishes it. */
  manual?: true;
  /** The items that have to be finished before it. */
  needs?: string[];
  /** In a job made with `--from-job`, what the audit found. */
  audit?: Handover;
}

/** An item that still needs work. */
export interface Remaining extends Details {
  id: string;
  /** `open`, `red` once its check has been seen to fail, `challenged` while a second check fails, or a verdict in lower case that does not finish it. */
  state: string;
  claim: string;
  src?: string;
  /** The role that holds it on the board. */
  holder?: string;
  /** Those of its needs that are open or blocked. Without any, it is ready. */
  waitsFor?: string[];
  challenges?: OpenChallenge[];
}

export interface Status {
  job: string;
  mode: Mode;
  seal: string;
  total: number;
  /** Such as "15 of the 58 open in tasks.md", for a job that takes a part of its source. */
  part?: string;
  remaining: Remaining[];
  blocked: string[];
  /** Under `--require-review`, the finished items that have no challenge yet. */
  unreviewed?: string[];
  /** The command to run next. */
  next: string;
  /** The agent's own notes. */
  notes: string[];
  warnings: string[];
}

/** "15 of the 58 open in tasks.md", for a job that takes a part of its source. */
export function describePart({ part, mode, watched, source }: Contract): string | undefined {
  const where = listSome(watched.length > 0 ? watched : source, 2);
  return part && `${part.taken} of the ${part.open} ${mode === "done" ? "open " : ""}in ${where}`;
}

export function detailsOf({ raw, manual }: Item): Details {
  const [{ body }, needs] = [raw.value, needsIn(raw.value)];
  return {
    body: typeof body === "string" ? body : undefined,
    manual: manual || undefined,
    needs: needs.length > 0 ? needs : undefined,
    audit: handoverIn(raw),
  };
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
      ...item && detailsOf(item),
      challenges: challenged.get(id),
    }];
  });
}

function lastStep(job: Job): string {
  const [unreviewed] = job.contract.require_review ? unreviewedItems(job) : [];
  return unreviewed ? reviewStep(unreviewed.id) : "lc gate";
}

/** The step on the first item that is under way, or else ready. */
function nextStep(job: Job, remaining: readonly Remaining[], blocked: readonly string[]): string {
  const ready = remaining.filter(({ waitsFor }) => !waitsFor);
  const red = ready.find(({ state }) => state === "red" || state === "challenged");
  if (red) return `lc green ${shellQuote(red.id)}`;
  const stuck = ready.length > 0
    ? undefined
    : remaining.find(({ waitsFor = [] }) => waitsFor.some((id) => blocked.includes(id)));
  if (stuck) {
    const need = stuck.waitsFor!.find((id) => blocked.includes(id));
    return `lc block ${shellQuote(stuck.id)} --reason ${shellQuote(`it needs ${need}, which is blocked`)}`;
  }
  const [first = remaining[0]] = ready;
  return first ? firstStep(job.contract.mode, first.id, { ...first, check: first.audit?.check }) : lastStep(job);
}

export function statusOf(job: Job): Status {
  const { ledger, contract: { mode } } = job;
  const open = remainingIn(ledger, mode, openChallenges(job));
  const blocked = ledger.items.filter(({ latest }) => latest?.verdict === "BLOCKED").map(({ id }) => id);
  const unmet = new Set([...open.map(({ id }) => id), ...blocked]);
  const holds = holdsOf(job);
  const remaining = open.map((item): Remaining => {
    const waitsFor = item.needs?.filter((id) => unmet.has(id));
    return {
      ...item,
      state: !item.challenges && lastRun(job, item.id, "red") ? "red" : item.state,
      holder: holderOf(holds, item.id),
      waitsFor: waitsFor?.length ? waitsFor : undefined,
    };
  });
  return {
    job: job.name,
    mode,
    seal: job.seal,
    total: ledger.scope?.length ?? 0,
    part: describePart(job.contract),
    remaining,
    blocked,
    unreviewed: job.contract.require_review && unreviewedItems(job).map(({ id }) => id),
    next: nextStep(job, remaining, blocked),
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
