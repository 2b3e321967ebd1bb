import assert from "node:assert/strict";
import { extract } from "./documents.ts";

/** Each case is a document and its rows, as `kind: claim`. */
const CASES = {
  "pasted bullets are a list": [
    "## Goals\n\t•\tLend tools fast\n\t•\tCount them",
    "prose: Lend tools fast",
    "prose: Count them",
  ],
  "a short command keeps its details": [
    "## Goals\n- Provide a desk that:\n  - lends tools",
    "prose: Provide a desk that: - lends tools",
  ],
  "bare names keep the words above them": [
    "## Scope\n- Two desks:\n  - north\n  - south",
    "prose: Two desks: - north - south",
  ],
  "a reason is no duty": [
    "**Why this priority**: Clerks should like it.\n\nIt must lend.",
    "prose: It must lend.",
  ],
  "a story is one sentence": ["As a clerk you know this. Sadly, we can only wait."],
  "a reader's first step is no duty": ["To borrow, you first need to join."],
  "a plan's actions": ["## Actions\n- A ledger for each desk", "prose: A ledger for each desk"],
  "a story in columns": [
    "| As a | I want to | So that |\n|-|-|-|\n| Clerk | Lend tools | I can go home on time |",
    "prose: Clerk | Lend tools | I can go home on time",
  ],
  "a rationale is not the claim": [
    "| ID | Need | Why |\n|-|-|-|\n| LN-1 | Lend each tool | Members keep on asking for it |",
    "gap: Lend each tool",
  ],
  "a gate that ends a paragraph": ["Shelves and labels. Gate: each tool scans.", "gate: each tool scans."],
  "entries under a verification gate": [
    "## Last verification gate\n1. Each tool scans.",
    "ac: Each tool scans.",
  ],
  "SO THAT is a step": [
    "## Requirements\n- **WHEN** late\n- **THEN** fine\n- **SO THAT** tools return",
    "scenario: **WHEN** late **THEN** fine **SO THAT** tools return",
  ],
  "a template's advice": ["## Quick Guidelines\n- Avoid jargon in this file"],
  "the goals of a persona": ["## User personas\n### Clerk\n**Main goals:**\n- Go home on time"],
  "no one may": ["No member may hold four tools. It may rain.", "prose: No member may hold four tools."],
};

for (const [name, [text, ...expected]] of Object.entries(CASES)) {
  Deno.test(`findRequirements(): ${name}`, () => {
    assert.deepEqual(extract(text).map(({ kind, claim }) => `${kind}: ${claim}`), expected);
  });
}
