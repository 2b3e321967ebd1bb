// What the Markdown and the HTML report both say, so that they cannot differ.
import type { Exception } from "../finding.ts";
import type { ChallengeResult, GateResult, ItemResult } from "../result.ts";
import type { ObservedRun } from "../proof/check_run.ts";

/** Where an item stands, in the order that reports list them. */
export const ITEM_STATES = {
  failed: "Failed",
  partial: "Partial",
  blocked: "Blocked",
  rejected: "Not accepted",
  open: "Open",
  passed: "Passed",
} as const;

export type ItemState = keyof typeof ITEM_STATES;

const BY_VERDICT = {
  PASS: "passed",
  FAIL: "failed",
  PARTIAL: "partial",
  BLOCKED: "blocked",
  OPEN: "open",
} as const;

/** A PASS that a finding contradicts is never shown as passed. */
export function stateOf({ verdict, finished }: ItemResult): ItemState {
  return verdict === "PASS" && !finished ? "rejected" : BY_VERDICT[verdict];
}

/** The states that any of these items has, each with its items. */
export function byState(items: readonly ItemResult[]): [ItemState, ItemResult[]][] {
  const groups = Map.groupBy(items, stateOf);
  return (Object.keys(ITEM_STATES) as ItemState[]).filter((key) => groups.has(key)).map((
    key,
  ) => [key, groups.get(key)!]);
}

export function byGroup(items: readonly ItemResult[]): [string, ItemResult[]][] {
  return [...Map.groupBy(items, ({ group }) => group || "(none)")];
}

const BASES: Record<NonNullable<ItemResult["basis"]>, string> = {
  "red-green": "seen to fail, then to pass",
  "already": "was true before the job",
  "preserves": "keeps the old behaviour",
  "check-only": "delivers a test",
  "replayed": "run again by the gate",
  "trusted": "taken on trust, not run",
};

const GRADES: Record<NonNullable<ItemResult["grade"]>, string> = {
  tested: "its proof ran code that the job changed",
  inspected: "its proof ran none of the changed code",
  unwatched: "lc could not see which code its proof ran",
  attested: "declared at the start to have no check that could fail first, and finished on the worker's word",
};

export const FOR_A_PERSON_TITLE = "For a person to check";
export const FOR_A_PERSON_EXPLAINED = "The worker says that these were done. No command confirms it.";

export function forAPerson(items: readonly ItemResult[]): ItemResult[] {
  return items.filter(({ grade, proof }) => grade === "attested" && proof === undefined);
}

export const NOT_TESTED_TITLE = "Items whose proof was not seen to run the work";
export const NOT_TESTED_EXPLAINED =
  "Such a proof is enough for docs, settings, renames and removals, but not for behaviour.";

export function notTested(items: readonly ItemResult[]): ItemResult[] {
  return items.filter(({ grade }) => grade === "inspected" || grade === "unwatched");
}

/** An item's failed assertion: the one behind a FAIL or PARTIAL, or else the one from before the work. */
export function failureOf({ verdict, runs }: ItemResult): { isNow: boolean; text: string } | undefined {
  const isNow = verdict === "FAIL" || verdict === "PARTIAL";
  const roles = isNow ? ["today"] : ["frozen", "red"];
  const text = runs.findLast(({ role, passed, tail }) => roles.includes(role) && !passed && tail)?.tail;
  return text === undefined ? undefined : { isNow, text };
}

export const ROLES: Record<ObservedRun["role"], string> = {
  red: "Before the change",
  green: "After the change",
  today: "The code now",
  frozen: "The code before the work",
};

/** One thing known about an item: words, or commands and paths. */
export type Fact = { label: string; text: string } | { label: string; code: string[] };

const REASON_LABELS: Partial<Record<ItemResult["verdict"], string>> = {
  PARTIAL: "Missing",
  BLOCKED: "Blocked by",
};

export function factsOf(item: ItemResult): Fact[] {
  const facts: Fact[] = [];
  const say = (label: string, text: string | undefined) => text && facts.push({ label, text });
  const cite = (label: string, code: string[]) => code.length > 0 && facts.push({ label, code });
  say(REASON_LABELS[item.verdict] ?? "Reason", item.reason);
  cite("Proof", item.proof ? [item.proof] : []);
  say("Basis", item.basis && stateOf(item) !== "rejected" ? BASES[item.basis] : undefined);
  say("Grade", item.grade && `${item.grade}: ${GRADES[item.grade]}`);
  say(
    "Met by",
    item.metByEarlierWork
      ? "earlier work: no code was changed for this item, and its proof runs only lines that other proofs run"
      : undefined,
  );
  say("Confirmed", item.confirmed ? "a second check passes, and fails on the code before the work" : undefined);
  cite("Tests", item.tests ?? []);
  cite("Fix", item.fix);
  cite("Evidence", item.evidence);
  cite("Source", item.src ? [item.src] : []);
  say("Lenses", item.lenses && listPairs(item.lenses));
  say("Agreement", item.agreement && `${item.agreement.agreed} of ${item.agreement.of}`);
  say("Role", item.role);
  say("Note", item.note);
  return facts;
}

/** What a challenge came to, who stands behind it, and what its assertion is of. */
export function describeChallenge({ passed, confirms, reviewer, assertion }: ChallengeResult): string {
  const outcome = !passed ? "Fails" : confirms ? "Passes" : "Passes, and confirms no change";
  const author = reviewer === undefined ? "Self-reported" : `Written by ${reviewer} through lc review`;
  return `${outcome}. ${author}.${passed && assertion ? " On earlier code it failed with:" : ""}`;
}

export function listPairs(pairs: Record<string, string | number>): string {
  return Object.entries(pairs).map(([name, value]) => `${name}: ${value}`).join(", ");
}

export function describeException({ kind, id, message }: Exception): string {
  return `${id === undefined ? kind : `${id} (${kind})`}: ${message}`;
}

/** `failed, exit 1, 0.4 s`. A run in which no test ran fails with exit 0. */
export function describeOutcome({ passed, exit, ms }: ObservedRun): string {
  const duration = ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
  return `${passed ? "passed" : "failed"}, exit ${exit}, ${duration}`;
}

export function describeTime(iso: string): string {
  return iso.replace(/T(\d\d:\d\d)[\d:.]*Z$/, " $1 UTC");
}

/** Which run this is the report of. */
export function jobContext({ job, mode, seal, time }: GateResult): string[] {
  return [job ? `job ${job}` : "", `mode ${mode}`, seal ? `seal ${seal}` : "", describeTime(time)].filter(
    Boolean,
  );
}

/** Text in pieces, every second one code that stood in backticks. */
export function splitCode(text: string): string[] {
  const pieces = text.split("`");
  return pieces.length % 2 === 1 && !pieces.slice(1, -1).includes("") ? pieces : [text];
}

/** The same for a hint, which may be a command and nothing else. */
export function splitHint(hint: string): string[] {
  return hint.startsWith("lc ") && !hint.includes("`") ? ["", hint] : splitCode(hint);
}

export const EXCEPTIONS_EXPLAINED = "What the agent granted itself, and what the gate had to take on trust.";
export const STALE_TITLE = "No current report";
export const STALE_EXPLAINED =
  "The last run of the gate stopped before it reached a verdict, so the report that was here no longer counts.";
