import type { ChallengeResult, ItemResult } from "../result.ts";
import type { ObservedRun } from "../proof/check_run.ts";
import { badge, bar, type Content, markup, output, type Tone } from "./page.ts";
import {
  byState,
  describeChallenge,
  describeOutcome,
  describeTime,
  type Fact,
  factsOf,
  failureOf,
  ITEM_STATES,
  type ItemState,
  ROLES,
  splitCode,
  stateOf,
} from "./wording.ts";

const TONES: Record<ItemState, Tone> = {
  failed: "bad",
  partial: "warn",
  blocked: "info",
  rejected: "bad",
  open: "quiet",
  passed: "good",
};

const RUNS_EXPLAINED =
  "A proof counts once it has failed without the work (red, base) and passed with it (green, head).";

const MARKS: Record<ObservedRun["role"], string> = { red: "red", green: "green", today: "head", frozen: "base" };

export function progress(items: readonly ItemResult[]): Content {
  const groups = byState(items);
  const passed = groups.find(([state]) => state === "passed")?.[1].length ?? 0;
  const parts = groups.map(([state, { length }]) => ({
    tone: TONES[state],
    amount: length,
    label: ITEM_STATES[state].toLowerCase(),
  }));
  // A bar fills from the left with what has passed.
  if (passed > 0) parts.unshift(parts.pop()!);
  const tally = markup`<span><b>${passed}</b> of ${items.length} passed</span>`;
  return markup`<div class="progress">${bar(parts)}${tally}</div>`;
}

/** A row an item, with those that need attention first. The filters are radio buttons that the styles act on. */
export function itemsSection(items: readonly ItemResult[]): Content {
  const groups = byState(items);
  const filters = groups.length > 1 && markup`<div class="filters" role="radiogroup" aria-label="Show">
${filter("all", "All", items.length)}
${groups.map(([state, { length }]) => filter(state, ITEM_STATES[state], length))}
</div>`;
  const showsRed = items.some(({ runs }) => runs.some(isMeantToFail));
  return items.length > 0 && markup`
<section id="items">
<div class="heading"><h2>Items</h2>${filters}</div>
${showsRed && markup`<p class="introduction">${RUNS_EXPLAINED}</p>`}
<div class="card">${groups.map(([, members]) => members.map(row))}</div>
</section>`;
}

function filter(value: ItemState | "all", label: string, amount: number): Content {
  const button = markup`<input type="radio" name="show" id="show-${value}"${value === "all" && " checked"}>`;
  return markup`<label>${button}${label} <span class="amount">${amount}</span></label>`;
}

function row(item: ItemResult): Content {
  const state = stateOf(item);
  const facts = [...(item.group ? [{ label: "Group", text: item.group }] : []), ...factsOf(item)];
  const runs = item.runs.map((observed) => runRow(observed, observed.command !== item.proof));
  const failure = failureOf(item);
  const assertion = failure &&
    markup`<dt>${failure.isNow ? "Fails with" : "Failed first"}</dt><dd>${output(failure.text)}</dd>`;
  return markup`<details class="item ${state}"><summary>
<span>${badge(TONES[state], ITEM_STATES[state])}</span>
<span class="claim"><b>${item.id}</b> ${withCode(splitCode(item.claim))}</span>
<span class="marks">${state === "passed" && item.grade ? grade(item) : item.runs.map(mark)}</span>
</summary><div class="about"><dl>${facts.map(definition)}${assertion}${
    item.challenges?.map(challenge)
  }</dl>${runs}</div></details>\n`;
}

function challenge(result: ChallengeResult): Content {
  const { command, assertion } = result;
  return markup`<dt>Challenge</dt><dd><code>${command}</code> ${describeChallenge(result)}${
    assertion && output(assertion)
  }</dd>`;
}

export function withCode(pieces: string[]): Content {
  return pieces.map((piece, at) => at % 2 === 1 ? markup`<code>${piece}</code>` : piece);
}

function grade({ grade = "unwatched", metByEarlierWork, confirmed }: ItemResult): Content {
  const earlier = metByEarlierWork && markup`<span class="mark warn">met by earlier work</span>`;
  const second = confirmed && markup`<span class="mark good">confirmed</span>`;
  return markup`${earlier}${second}<span class="mark ${grade === "tested" ? "good" : "warn"}">${grade}</span>`;
}

/** An item in two lines, with its grade and its proof, or the note that stands in for one. */
export function brief(item: ItemResult): Content {
  const basis = item.proof === undefined ? markup`Note: ${item.note}` : markup`Proof: <code>${item.proof}</code>`;
  return markup`<p class="message"><b>${item.id}</b> ${withCode(splitCode(item.claim))} ${grade(item)}</p>
<p class="soft">${basis}</p>`;
}

function definition(fact: Fact): Content {
  const value = "text" in fact ? fact.text : fact.code.map((code) => markup`<code>${code}</code> `);
  return markup`<dt>${fact.label}</dt><dd>${value}</dd>`;
}

function isMeantToFail({ role }: ObservedRun): boolean {
  return role === "red" || role === "frozen";
}

function mark(observed: ObservedRun): Content {
  const { role, passed } = observed;
  const title = `${ROLES[role]}: ${describeOutcome(observed)}`;
  // A failure before the work is the proof doing its job.
  const [tone, sign] = passed !== isMeantToFail(observed) ? ["good", "✓"] : passed ? ["quiet", "passed"] : ["bad", "✗"];
  return markup`<span class="mark ${tone}" title="${title}">${sign} ${MARKS[role]}</span>`;
}

/** One run, whose output folds open. */
export function runRow(observed: ObservedRun, showsCommand = false): Content {
  const { role, time, command, tail } = observed;
  const outcome = describeOutcome(observed) + (time ? ` · ${describeTime(time)}` : "");
  const line = [
    markup`${mark(observed)} ${ROLES[role]} <span class="soft">${outcome}</span> `,
    showsCommand && markup`<code>${command}</code>`,
  ];
  return tail
    ? markup`<details class="run"><summary>${line}</summary>${output(tail)}</details>`
    : markup`<p class="run">${line}</p>`;
}
