import assert from "node:assert/strict";
import { findRequirements } from "../../extract/find_requirements.ts";

const rowsOf = (...lines) => findRequirements(lines.join("\n"), "a.md").rows;

/** Each case is a document and its rows, as `kind: claim` or as the fields to compare. */
const CASES = {
  "a wrapped sentence is whole": [
    ["When the shelf is full, the", "desk MUST refuse the", "oldest tool."],
    "normative: When the shelf is full, the desk MUST refuse the oldest tool.",
  ],
  "each sentence is a row": [["It is cached. It MUST expire. It SHOULD be signed."], {
    claim: "It MUST expire.",
    level: "must",
  }, { claim: "It SHOULD be signed.", level: "should" }],
  "abbreviations, versions and code end no sentence": [[
    "Use v1.2, e.g. `a. B`, as it MUST (see p. Two. Or three) load.",
  ], "normative: Use v1.2, e.g. `a. B`, as it MUST (see p. Two. Or three) load."],
  "a sentence has its own lines": [["One.", "Two is long", "and MAY wrap.", "Three."], {
    src: "a.md:2",
    end: 3,
    level: "may",
  }],
  "a quote loses its marks": [
    ["> The cache **MUST**", "> be bounded."],
    "normative: The cache **MUST** be bounded.",
  ],
  "plain obligations": [
    ["The importer must keep order. Totals have to match. Never log keys. It is fast."],
    "prose: The importer must keep order.",
    "prose: Totals have to match.",
    "prose: Never log keys.",
  ],
  "questions, reports and waivers oblige nobody": [[
    "Should we cache? We asked what it must do. You don't have to. It was never used.",
  ]],
  "a keyword that is only named": [[
    'It says "MUST" or `SHALL`. There is MUST_RETRY. It is a MUST.',
    "The keywords MUST and MAY follow RFC 2119.",
  ]],
  "a lead-in takes in its list": [["The reply MUST carry:", "- an id", "- a date"], {
    claim: "The reply MUST carry: - an id - a date",
    end: 3,
  }],
  "a lead-in is the context of entries that oblige": [["On a timeout:", "- The job MUST stop."], {
    claim: "The job MUST stop.",
    context: "On a timeout:",
  }],
  "a lead-in keeps its plain entries beside those that oblige": [
    ["It MUST carry:", "- an id", "- a date, which MUST be UTC"],
    { claim: "It MUST carry: - an id", end: 2 },
    { claim: "a date, which MUST be UTC", context: "It MUST carry:" },
  ],
  "a parent is context": [["- port", "", "  This REQUIRED field is a number."], {
    claim: "This REQUIRED field is a number.",
    context: "port",
  }],
  "a sibling's trigger is context": [[
    "## Requirements",
    "- WHEN a file is dropped",
    "- THE SYSTEM SHALL scan it",
  ], { claim: "THE SYSTEM SHALL scan it", context: "WHEN a file is dropped" }],
  "boxes of every kind": [
    [
      "1. [ ] One a",
      "   + [~] Two b",
      "\t\t* [X] Three c",
      "- [ ]* 2.1 Four d",
      "- [P] no box",
      "- [1] no box",
      "- [x](a.md) no box",
    ],
    "task: One a",
    { claim: "Two b", doc_says_done: undefined },
    { claim: "Three c", doc_says_done: true },
    { claim: "Four d", own_id: "2.1" },
  ],
  "a wrapped box": [
    ["* [ ] **Dark mode**", "  for the settings page. Soon."],
    "task: **Dark mode** for the settings page. Soon.",
  ],
  "a box in a table": [["| Done | Task |", "|-|-|", "| [x] | Sweep the yard |"], {
    kind: "task",
    claim: "Sweep the yard",
    doc_says_done: true,
  }],
  "details of a ticked task are done": [["- [x] Ship it", "  - It MUST boot."], "task: Ship it", {
    kind: "normative",
    doc_says_done: true,
  }],
  "ids as authors write them": [
    [
      "- **SC-002**: Ends in 5 s",
      "- **FR-MAIL-02:** Drafts autosave.",
      "- [R1] Rows keep order",
      "- LB1 — Locks expire",
      "- **G-4: Logs** rotate",
    ],
    { own_id: "SC-002", kind: "ac" },
    { own_id: "FR-MAIL-02", kind: "gap", claim: "Drafts autosave." },
    { own_id: "R1" },
    { own_id: "LB1" },
    { own_id: "G-4", claim: "**Logs** rotate" },
  ],
  "what only looks like an id": [
    [
      "- UTF-8: the encoding",
      "- US1 and US2 overlap",
      "- [ ] S3 Uploads resume",
      "- [ ] 1.5 seconds is the wait",
    ],
    { claim: "UTF-8: the encoding", own_id: undefined },
    { claim: "US1 and US2 overlap", own_id: undefined },
    { claim: "S3 Uploads resume", own_id: undefined },
    { claim: "1.5 seconds is the wait" },
  ],
  "ids on lines of one paragraph": [["**FR-1**: One thing", "that wraps", "**FR-2**: Another"], {
    claim: "One thing that wraps",
    end: 2,
  }, { src: "a.md:3" }],
  "a numbered heading lends its id": [["### Requirement 4.1", "", "> Hooks MUST run."], {
    own_id: "4.1",
    src: "a.md:3",
  }],
  "a table row is its statement": [[
    "| ID | Story | Needs | Status |",
    "|-|-|-|-|",
    "| US-7 | As admin, I can lock a user. | US-3 | Done |",
  ], { own_id: "US-7", claim: "As admin, I can lock a user.", doc_says_done: true }],
  "a table of checks": [["| Check | Description |", "|-|-|", "| Backups | It is backed up nightly. |"], {
    claim: "It is backed up nightly.",
    context: "Backups",
  }],
  "a table of facts": [["| Port | Use |", "|-|-|", "| 80 | It serves pages. |"]],
  "inline scenarios": [
    [
      "1. **Given** no cart, **When** I pay, **Then** I see an error",
      "2. Given a cart, when I pay, then it empties",
    ],
    { kind: "scenario", end: 1 },
    { kind: "scenario", end: 2 },
  ],
  "steps are one scenario": [[
    "#### Scenario: Empty",
    "- **WHEN** no rows exist",
    "- **THEN** it SHALL print:",
    "  - a notice",
    "- **AND** exit",
  ], {
    claim: "**WHEN** no rows exist **THEN** it SHALL print: - a notice **AND** exit",
    context: "Scenario: Empty",
    end: 5,
  }],
  "a task under a step is still a task": [["- WHEN it rains THEN it shuts", "  - [ ] Fit a roof"], {
    kind: "scenario",
  }, "task: Fit a roof"],
  "Gherkin": [["```gherkin", "Scenario: Empty", "  Given no rows", "  Then it says so", "```"], {
    claim: "Given no rows Then it says so",
    src: "a.md:3",
  }],
  "a user story": [
    ["**Story:** As a clerk, I want a list, so that I can plan."],
    "scenario: As a clerk, I want a list, so that I can plan.",
  ],
  "gates and criteria": [
    ["**Gate:** all tests pass", "", "AC: it boots", "", "**Definition of done**", "- Docs are current"],
    "gate: all tests pass",
    "ac: it boots",
    "ac: Docs are current",
  ],
  "constants": [
    [
      "MAX_LOSS = 0.15",
      "RETRY_LIMIT: 3",
      "",
      "NOTE: 3 things",
      "",
      "| Name | Value |",
      "|-|-|",
      "| `MIN_AGE` | 18 |",
    ],
    { claim: "MAX_LOSS = 0.15", check: "deterministic" },
    "constant: RETRY_LIMIT: 3",
    "constant: `MIN_AGE` | 18",
  ],
  "goals, with their details as the body": [
    [
      "# Product requirements",
      "## People",
      "- Two clerks work here",
      "## 2. Goals",
      "- Start in under a second.",
      "  - measured on a laptop",
    ],
    { claim: "Two clerks work here", confidence: "low" },
    { claim: "Start in under a second.", confidence: "medium", body: "- measured on a laptop" },
  ],
  "a feature's name is no topic": [["### Requirement: Excluded files", "It SHALL skip them."], {
    kind: "normative",
  }],
  "a stated goal": [
    ["**Primary goal**: Loans take a minute."],
    "prose: **Primary goal**: Loans take a minute.",
  ],
  "steps of a plan": [["## Phase 1", "- Add a cache", "- It took a week"], {
    claim: "Add a cache",
    confidence: "medium",
  }, { claim: "It took a week", confidence: "low" }],
  "removed requirements": [["## REMOVED Requirements", "### Fax", "It SHALL fax."], {
    removed: true,
    section: "REMOVED Requirements > Fax",
  }],
  "dead text": [[
    "A <!-- it MUST --> b ~~It MUST go.~~",
    "",
    "<!--",
    "",
    "- [ ] Hidden",
    "-->",
    "",
    "    It MUST be code.",
    "",
    "- [ ] ~~Dropped~~",
  ]],
  "void sections, and those that only sound so": [[
    "## Out of scope",
    "- [ ] Fax it",
    "## Examples",
    "### One",
    "It MUST a.",
    "## Changelog",
    "It MUST b.",
    "## Order history",
    "It MUST c.",
  ], "normative: It MUST c."],
  "a milestone asks for what stands under it": [
    ["## M2: Lending", "- A receipt for every loan", "- Duration: about two short weeks"],
    { claim: "A receipt for every loan", confidence: "medium" },
    { claim: "Duration: about two short weeks", confidence: "low" },
  ],
  "a table that tracks work": [["| Feature | Status |", "|-|-|", "| Print the labels | Done |"], {
    claim: "Print the labels",
    doc_says_done: true,
  }],
  "expected behaviour": [["## Expected behaviour", "- The list scrolls"], "prose: The list scrolls"],
  "a plan's fields": [
    ["**Constraints**: Whole cents only", "**Performance Goals**: N/A"],
    "prose: **Constraints**: Whole cents only",
  ],
  "work to come obliges, and work that is past does not": [
    ["A scanner will need to be bought. By now the labels should have been printed."],
    "prose: A scanner will need to be bought.",
  ],
  "a roadmap's commands, under any heading": [
    ["# Library roadmap", "## Shelves", "- Design B is full", "- Add a second rack"],
    { claim: "Design B is full", confidence: "low" },
    { claim: "Add a second rack", confidence: "medium" },
  ],
  "an id before a full-width colon": [["- **FR-7**：借用には番号が付く。"], {
    own_id: "FR-7",
    claim: "借用には番号が付く。",
  }],
  "any criteria": [["## Reviewer criteria", "- A member vouches for it"], "ac: A member vouches for it"],
  "the fields of a requirement": [[
    "## Requirements",
    "- **Milestone**: the second one",
    "- **Notes**: as before",
  ]],
  "an id after an anchor or a status mark": [
    ['- <a id="a"></a>**FR-1**: Loans end', "- ✅ **FR-2**: Fines add up"],
    { own_id: "FR-1", claim: "Loans end" },
    { own_id: "FR-2", claim: "Fines add up" },
  ],
  "numbered clauses on lines of their own": [
    ["1.1. The desk SHALL lend", "1.2. The desk SHALL remind"],
    "normative: The desk SHALL lend",
    "normative: The desk SHALL remind",
  ],
  "a titled scenario that opens with IF": [
    ["#### Scenario: Late", "- IF it is late", "- THEN fine it"],
    "scenario: IF it is late THEN fine it",
  ],
  "text between HTML tags": [
    ["<details>", "<summary>More</summary>", "- [ ] Oil the hinge", "</details>"],
    "task: Oil the hinge",
  ],
  "a rule at the top is no front matter": [["---", "- [ ] Oil the hinge", "---"], "task: Oil the hinge"],
};

for (const [name, [lines, ...expected]] of Object.entries(CASES)) {
  Deno.test(`findRequirements(): ${name}`, () => {
    const shown = rowsOf(...lines).map((row, at) =>
      typeof expected[at] === "object"
        ? Object.fromEntries(Object.keys(expected[at]).map((key) => [key, row[key]]))
        : `${row.kind}: ${row.claim}`
    );
    assert.deepEqual(shown, expected);
  });
}

Deno.test("findRequirements() warns of a fence or comment that hides the rest of the file", () => {
  const warnings = (text) => findRequirements(text, "a.md").warnings.join();
  assert.match(warnings("```\ncode\n\n- [ ] Lost\n"), /a\.md:2: this code block is never closed/);
  assert.match(warnings("text\n\n<!--\n- [ ] Lost\n"), /a\.md:3: this comment is never closed/);
  assert.equal(warnings("```\ncode\n```\n<!-- -->"), "");
});
