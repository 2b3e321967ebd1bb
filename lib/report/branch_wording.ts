// What the Markdown and the HTML report of a branch both say. Their reader is a reviewer, who has no job in view.
import type { Finding } from "../finding.ts";
import type { DiffFile, GateResult, Tick } from "../result.ts";
import { count } from "../words.ts";
import { describeOutcome, describeTime, failureOf } from "./wording.ts";

export type BranchResult = GateResult & Required<Pick<GateResult, "branch">>;

/** A report has to fit into a comment on a pull request. */
export const MOST_LISTED = 30;

export const SECTIONS = {
  exceptions: ["Exceptions", "The gate let these through. Approving the change approves them too."],
  assertions: ["Changed assertions", "What the old tests asked, and what they ask now."],
  ticks: ["Ticked boxes", "Each box that this branch ticks is a claim."],
  red: ["Tests that went red", "These fail without the change, and pass with it."],
} as const;

export const BRANCH_DIFF = {
  notRun: "No test ran these changed lines, so they are the ones to read.",
  all: "Each changed line of code says whether the suite ran it.",
};

/** In the order that reports list them. */
export const TICK_STATES: Record<Tick["state"], string> = {
  missing: "the code does not do what the box says",
  shown: "a test that fails without the change has its id, or runs what it names",
  present: "what it names is there, but no test was seen to check it",
  unchecked: "it names nothing that lc can look for",
};

export function ticksByState({ ticks = [] }: GateResult): [Tick["state"], Tick[]][] {
  const groups = Map.groupBy(ticks, ({ state }) => state);
  return (Object.keys(TICK_STATES) as Tick["state"][]).flatMap((state) =>
    groups.has(state) ? [[state, groups.get(state)!]] : []
  );
}

/** The tests that failed on base, where they can be named, and how they failed. */
export function wentRed({ items: [item] }: GateResult): { tests: string[]; failure: string } | undefined {
  const failure = item?.basis === "red-green" ? failureOf(item)?.text : undefined;
  return failure === undefined ? undefined : { tests: item!.tests ?? [], failure };
}

export function branchContext({ branch, checks, time }: BranchResult): string[] {
  const [run] = checks.find(({ name }) => name === "suite")?.runs ?? [];
  return [
    `base ${branch.base} at ${branch.commit.slice(0, 12)}`,
    ...run ? [`suite ${run.command} (${describeOutcome(run)})`] : [],
    describeTime(time),
  ];
}

/** The id of the item that stands for the whole branch tells a reviewer nothing. That of a box does. */
export function withoutBranchId<T extends Pick<Finding, "id">>(entries: readonly T[], { items }: GateResult): T[] {
  return entries.map((entry) => entry.id === items[0]?.id ? { ...entry, id: undefined } : entry);
}

export function withoutItemIds(diff: readonly DiffFile[]): DiffFile[] {
  return diff.map(({ path, hunks }) => ({
    path,
    hunks: hunks.map((hunk) => hunk.map((line) => ({ ...line, by: [] }))),
  }));
}

export function andMore(all: readonly unknown[], noun: string, plural?: string): string[] {
  const left = all.length - MOST_LISTED;
  return left > 0
    ? [`And ${count(left, `more ${noun}`, plural && `more ${plural}`)}, which the HTML report shows.`]
    : [];
}
