import assert from "node:assert/strict";
import { extract } from "./documents.ts";

const BOXES = "- [ ] Weigh it\n- [ ] Print it\n- [ ] Send it\n";

/** Each case is a document and its rows, as claims or as the fields to compare. */
const CASES = {
  "entries under any heading": [
    "## Search\n* A flag for exact matches.\n* Encrypt the index\n* Wildcards",
    { claim: "A flag for exact matches.", confidence: "low" },
    { claim: "Encrypt the index", confidence: "medium" },
    "Wildcards",
  ],
  "entries in other languages": [
    "## 借用\n- 每次借用都发送收据。\n\n## Préstamos\n1. El recibo llega en un minuto.\n\n## 背景\n- 以前都用纸来记录借用。",
    "每次借用都发送收据。",
    "El recibo llega en un minuto.",
  ],
  "a group's name is the context of its entries": [
    "## Desk\n- **登记**\n  - 新工具都有一个编号\n  - 编号印在标签上面",
    { claim: "新工具都有一个编号", context: "**登记**" },
    "编号印在标签上面",
  ],
  "details are the body of their entry": [
    "## Desk\n1. The desk prints a receipt for a loan\n   - on thermal paper\n   - in two languages",
    { claim: "The desk prints a receipt for a loan", body: "- on thermal paper - in two languages" },
  ],
  "nested commands are steps of their own": [
    "## Desk\n1. Move the ledger to a database\n   - Copy the open loans\n   - Drop the old file",
    { claim: "Move the ledger to a database", body: undefined },
    { claim: "Copy the open loans", context: "Move the ledger to a database" },
    "Drop the old file",
  ],
  "bare names complete their lead-in": ["## Desk\n收据包含：\n- 日期\n- 工具", "收据包含： - 日期 - 工具"],
  "an entry is whole, though one sentence in it obliges": [
    "## Nits\n1. `desk.py` has its own port. It should read the settings.",
    "`desk.py` has its own port. It should read the settings.",
  ],
  "a ticked entry is done": ["## Desk\n- ✅ Receipts by mail", { doc_says_done: true }],
  "questions, links and paths ask for nothing": [
    "## Desk\n- Who pays for a lost tool?\n- [The rules](rules.md)\n- `src/desk.ts` (new)\n- ❌ Loans by post",
  ],
  "nor does a list of what happened": ["## Desk\n- Added a second till\n- The move was slow\n- Good light at last"],
  "nor one of facts, but a limit is no fact": [
    "## Stack\n- **Language:** Go\n- **Store:** SQLite\n\n## Upload\n- **Size:** 10 MB\n- **Wait:** < 2 s",
    "**Size:** 10 MB",
    "**Wait:** < 2 s",
  ],
  "nor the fields under the title": ["# Desk\n- Start Date: 2031-01-05\n- Tracking Issue:\n## Desk"],
  "nor an illustration": [
    "## Desk\nA member might, for example:\n- a drill that comes back late\n- a saw with no blade on it",
  ],
  "a pasted heading sets its list aside": [
    "Summary\n- The desk is in good shape\n\nFindings\n- The till loses cents",
    "The till loses cents",
  ],
  "a command counts in a summary": [
    "## Summary\nThe desk lends tools. Add a second till.\n- The queue is long\n- Open the side door",
    "Add a second till.",
    "Open the side door",
  ],
  "a finding with its fix": [
    "# Review\n### BUG 1: Token is logged\n**File:** `auth.py`\n\nIt should be secret.\n\n**Fix:** Redact the token.\n\n**Effort:** small",
    {
      src: "a.md:2",
      claim: "BUG 1: Token is logged — **Fix:** Redact the token.",
      body: "**File:** `auth.py` It should be secret. **Effort:** small",
      own_id: undefined,
    },
  ],
  "findings as entries and as bold titles": [
    "## High\n- Fines are rounded down\n  - Evidence: the March books\n  - Suggested fix: round to the cent\n\n## Low\n**2. Labels fade**\n\nIn the sun.\n\n**建议**：换纸。",
    { claim: "Fines are rounded down — Suggested fix: round to the cent", body: "- Evidence: the March books" },
    { claim: "**2. Labels fade** — **建议**：换纸。", body: "In the sun." },
  ],
  "findings with no fix, known by their place in the code": [
    "## High\n### 1. Loans are counted twice\n`desk.rs:12` adds each one again.\n### 2. Names are cut short\n**Severity:** low",
    { claim: "1. Loans are counted twice", body: "`desk.rs:12` adds each one again." },
    "2. Names are cut short",
  ],
  "findings in a review, with neither": [
    "# Audit\n## 1. Loans are counted twice\nThe desk adds each one again.\n## 2. Names are cut short\nThe form drops the rest.",
    "1. Loans are counted twice",
    "2. Names are cut short",
  ],
  "findings with no number and no fix": [
    "# Audit\n## Path traversal\n`desk.rs:12` joins the name.\n## Slow start\n**Impact:** The queue grows.",
    "Path traversal",
    "Slow start",
  ],
  "a heading over findings is none itself": [
    "## High\n### 1. Fines are wrong\n**Fix:** Round them.\n## Low\n- Labels fade. Fix: new paper.\n- Doors creak. Fix: oil.",
    "1. Fines are wrong — **Fix:** Round them.",
    "Labels fade. Fix: new paper.",
    "Doors creak. Fix: oil.",
  ],
  "the numbered parts of a document are no findings": [
    "# Audit\n## 1. Overview\nIt is short.\n## 2. Data model\nIt is flat.",
  ],
  "a heading that commands": [
    "## Print a receipt\n```sh\nlpr receipt\n```\n## Step 2: Add more shelves here\nIt is full.",
    "Print a receipt",
    "Step 2: Add more shelves here",
  ],
  "a numbered step with its body, where a duty is still a row": [
    "### Step 1: Add the table\nGive it a due date. It holds one loan a row.\n\nIt must be small.\n## Later\nPrint the slips.",
    { claim: "Step 1: Add the table", body: "Give it a due date. It holds one loan a row." },
    "It must be small.",
    "Print the slips.",
  ],
  "a report of a bug, with each title on the line above its text": [
    "# Bug\n**Describe the bug**\nSaving twice makes two loans.\n\n**Expected behavior**\nA single loan.\n\n**Additional context**\nHappens only offline.",
    "**Expected behavior** A single loan.",
  ],
  "a heading over a list only groups it": [
    "### 1. Print the receipts\n- Use thermal paper\n### 2. Count the tools\n- Scan each label",
    "Use thermal paper",
    "Scan each label",
  ],
  "a boxed step with the text under it": [
    "### Task 1: Desk\n- [ ] **Step 1: Write the test**\n\nCover these:\n- an empty shelf\n\n- [ ] **Step 2: Run it**",
    { claim: "**Write the test**", body: "Cover these: - an empty shelf" },
    { claim: "**Run it**", context: undefined },
  ],
  "an item with an id, with its section": ["## H-1: Fines are wrong\n**Fix:** Round them.", {
    claim: "Fines are wrong",
    body: "**Fix:** Round them.",
  }],
  "the After of a table": [
    "## What changes\n| Before | After |\n|-|-|\n| Loans on paper slips | Loans in a ledger |\n## Names\n| Old | New |\n|-|-|\n| Slip | Loan |",
    { claim: "Loans in a ledger", context: "Before: Loans on paper slips" },
    "Old: Slip | New: Loan",
  ],
  "rows that say something": [
    "## Desk\n| Field | Shows | Status |\n|-|-|-|\n| Due | The day that the tool comes back | Done |",
    { claim: "Due | The day that the tool comes back", doc_says_done: true },
  ],
  "rows that weigh": ["## Desk\n| Option | Effect |\n|-|-|\n| Paper | The desk needs a bigger drawer |"],
  "what a design says the system does or will do": [
    "## Storage\nThe desk keeps one file a day. It rotates them weekly. A file is a list of loans. This is simple. Old files will be zipped. Zip might be slow. We tried tar and it was slow.",
    "The desk keeps one file a day.",
    "It rotates them weekly.",
    "Old files will be zipped.",
  ],
  "a report of a bug": [
    "## What happened\nSaving twice makes two loans.\n## Steps to reproduce\n1. Open the form\n\n**Expected:** The list is unchanged.\n## Wish\nIt would be nice to undo a loan.",
    "**Expected:** The list is unchanged.",
    "It would be nice to undo a loan.",
  ],
  "a fix inside a problem": [
    "## Problem\n- The till is slow\n### Solution\n- A cache for prices",
    "A cache for prices",
  ],
  "beside a few boxes, structure is a guess": [
    "## Phase 1\n- Add a till\n## Sign-off\n- [ ] Reviewed",
    { claim: "Add a till", confidence: "low" },
    { claim: "Reviewed", confidence: "high" },
  ],
  "where the author marks the work, the rest is commentary": [
    `## Work\n${BOXES}## Tips\n- Commit after each task`,
    "Weigh it",
    "Print it",
    "Send it",
  ],
};

for (const [name, [text, ...expected]] of Object.entries(CASES)) {
  Deno.test(`structure: ${name}`, () => {
    const shown = extract(text).map((row, at) =>
      typeof expected[at] === "object"
        ? Object.fromEntries(Object.keys(expected[at]).map((key) => [key, row[key]]))
        : row.claim
    );
    assert.deepEqual(shown, expected);
  });
}

Deno.test("structure: a few boxes do not hide a longer list", () => {
  const list = ["till", "shelf", "door", "lamp"].map((thing) => `- Add a ${thing}\n`).join("");
  assert.equal(extract(`## Work\n${list}## Sign-off\n${BOXES}`).length, 7);
});

Deno.test("structure: many ids outweigh a list that as many bare boxes do not", () => {
  const lines = (count, line) => Array.from({ length: count }, (_, n) => `${line(n + 1)}\n`).join("");
  const tips = `## Tips\n${lines(25, (n) => `- Oil hinge ${n}`)}`;
  assert.equal(extract(lines(20, (n) => `- [ ] T${n} Weigh it`) + tips).length, 20);
  assert.equal(extract(lines(20, (n) => `- [ ] Weigh box ${n}`) + tips).length, 45);
});

Deno.test("structure: among many stated demands, a description is an explanation", () => {
  const demands = (count) => Array.from({ length: count }, (_, n) => `Desk ${n} must close.\n\n`).join("");
  const last = (count) => extract(`## Desks\n${demands(count)}The desk keeps one file a day.`).at(-1).claim;
  assert.equal(last(3), "The desk keeps one file a day.");
  assert.equal(last(20), "Desk 19 must close.");
});

Deno.test("steps that count from 1 under each task are told apart by its number", () => {
  const task = (n) => `## Task ${n}: Shelf\n- [ ] **Step 1: Test ${n}**\n- [ ] **Step 2: Build ${n}**\n`;
  assert.deepEqual(extract(task(1) + task(2)).map(({ id }) => id), ["1.1", "1.2", "2.1", "2.2"]);
  assert.deepEqual(extract(task(4)).map(({ id }) => id), ["1", "2"]);
});

Deno.test("a task keeps its id when a mere entry repeats its words", () => {
  const [alone] = extract("## Last\n- [ ] Sweep the yard");
  assert.equal(extract("## First\n- Sweep the yard\n## Last\n- [ ] Sweep the yard")[1].id, alone.id);
});
