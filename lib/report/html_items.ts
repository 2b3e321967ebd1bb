import type { ItemResult, ObservedRun } from "../gate/result.ts";
import { badge, bar, type Content, markup, output, type Tone } from "./page.ts";
import {
  byStanding,
  describeOutcome,
  describeTime,
  factsOf,
  ROLES,
  type Standing,
  standingOf,
  STANDINGS,
} from "./wording.ts";

const TONES: Record<Standing, Tone> = {
  failed: "bad",
  partial: "warn",
  blocked: "info",
  rejected: "bad",
  open: "quiet",
  passed: "good",
};

export function progress(items: readonly ItemResult[]): Content {
  const groups = byStanding(items);
  const passed = groups.find(([standing]) => standing === "passed")?.[1].length ?? 0;
  const parts = groups.map(([standing, { length }]) => ({
    tone: TONES[standing],
    amount: length,
    label: STANDINGS[standing].toLowerCase(),
  }));
  // A bar fills from the left with what has passed.
  if (passed > 0) parts.unshift(parts.pop()!);
  return markup`<div class="progress">${
    bar(parts)
  }<span><b>${passed}</b> of ${items.length} passed</span></div>`;
}

/** A row an item, with those that need attention first. The filters are radio buttons that the styles act on. */
export function itemsSection(items: readonly ItemResult[]): Content {
  const groups = byStanding(items);
  const filter = (value: string, label: string, amount: number) =>
    markup`<label><input type="radio" name="show" id="show-${value}"${
      value === "all" && " checked"
    }>${label} <span class="amount">${amount}</span></label>`;
  const filters = groups.map(([standing, { length }]) => filter(standing, STANDINGS[standing], length));
  return items.length > 0 && markup`
<section id="items">
<div class="heading"><h2>Items</h2>
<div class="filters" role="radiogroup" aria-label="Show">${
    filter("all", "All", items.length)
  }${filters}</div></div>
<div class="card">${groups.map(([, members]) => members.map(row))}</div>
</section>`;
}

function row(item: ItemResult): Content {
  const standing = standingOf(item);
  const marks = item.runs.map((observed) =>
    markup`<span class="mark ${observed.passed ? "good" : "bad"}" title="${ROLES[observed.role]}: ${
      describeOutcome(observed)
    }">${observed.passed ? "✓" : "✗"} ${observed.role}</span>`
  );
  const facts = factsOf(item).map((fact) =>
    markup`<dt>${fact.label}</dt><dd>${
      "text" in fact ? fact.text : fact.code.map((code) => markup`<code>${code}</code> `)
    }</dd>`
  );
  return markup`<details class="item ${standing}"><summary>
<span>${badge(TONES[standing], STANDINGS[standing])}</span>
<span class="claim"><b>${item.id}</b> ${item.claim}</span>
<span class="marks">${marks}</span>
</summary><div class="about"><dl>${item.group && markup`<dt>Group</dt><dd>${item.group}</dd>`}${facts}</dl>${
    item.runs.map((observed) => run(observed, observed.command !== item.proof))
  }</div></details>\n`;
}

/** One run, whose output folds open. */
export function run(observed: ObservedRun, showsCommand = false): Content {
  const { role, passed, time, command, tail } = observed;
  const line = markup`<span class="mark ${passed ? "good" : "bad"}">${passed ? "✓" : "✗"} ${role}</span> ${
    ROLES[role]
  } <span class="soft">${describeOutcome(observed)}${time && ` · ${describeTime(time)}`}</span> ${
    showsCommand && markup`<code>${command}</code>`
  }`;
  return tail
    ? markup`<details class="run"><summary>${line}</summary>${output(tail)}</details>`
    : markup`<p class="run">${line}</p>`;
}
