// Each group of words that extraction knows, and what only looks like one of them.
import assert from "node:assert/strict";
import { commandOf, isBehaviour, isCommentary, isIntent, isReport, wordCount } from "../../extract/grammar.ts";
import { setsAside, topicOf } from "../../extract/topic.ts";

const TOPICS = {
  "non-goals": [
    "Non-goals for v1",
    "Explicit non-goals",
    "Not planned",
    "Out of scope",
    "Won't have",
    "What this is not",
    "Exclusions",
  ],
  history: ["Revision history", "Changelog", "Old behaviour"],
  example: ["Usage examples", "Example output", "Anti-patterns"],
  personas: ["User personas", "Target audience"],
  index: ["Traceability matrix", "Parallel execution", "Coverage map", "Task dependencies", "Table of contents"],
  criteria: [
    "Acceptance criteria (MVP)",
    "Launch criteria",
    "Success criteria for the desk",
    "Done when",
    "Definition of done",
    "Exit gates",
  ],
  background: [
    "1. Problem statement",
    "Background and motivation",
    "Why a ledger?",
    "Prior art",
    "Glossary",
    "Future features",
    "Open questions / Risks",
    "Alternatives considered",
    "Config examples",
    "Steps to reproduce",
    "Quick guidelines",
  ],
  constants: ["Ratified values", "Alert thresholds"],
  goals: ["Goals and non-goals", "Security requirements", "Next steps", "Expected behaviour", "In scope"],
  plan: ["Phase 2: Desk", "Q3", "Rollout plan"],
  undefined: [
    "Requirement: Examples",
    "Order history",
    "Background jobs",
    "Reference-level explanation",
    "Alternative registries",
    "Security questions",
    "License keys",
    "Problem reports",
  ],
};

for (const [topic, titles] of Object.entries(TOPICS)) {
  Deno.test(`topicOf() gives ${topic}`, () => {
    assert.deepEqual(titles.filter((title) => String(topicOf(title)) !== topic), []);
  });
}

const ASIDES = {
  true: [
    "Notes",
    "Executive summary",
    "Technical risks",
    "Competitive landscape",
    "What works well",
    "Actual result",
    "一、项目背景",
    "개요",
    "Introducción",
    "Referências",
    "Fuera de alcance",
    "Motivation",
  ],
  false: ["Proposed fix", "Recommendations", "Expected result", "修复建议", "Goals"],
  undefined: [
    "Implementation notes",
    "Context menu",
    "Summary page",
    "Order summary",
    "Risk scoring",
    "背景任务",
    "Solution overview",
    "機能概要",
  ],
};

for (const [verdict, titles] of Object.entries(ASIDES)) {
  Deno.test(`setsAside() gives ${verdict}`, () => {
    assert.deepEqual(titles.filter((title) => String(setsAside(title)) !== verdict), []);
  });
}

const COMMANDS = {
  sure: [
    "Encrypt the file",
    "Debounce each keystroke",
    "**Vendor** `zlib`",
    "Document the flags",
    "Also quietly frobnicate it",
    "If it fails, roll the change back",
    "Storage: shard all tables",
  ],
  likely: ["Support wildcards", "Export sheets as CSV", "Reject unmasked frames that are late"],
  undefined: [
    "The desk lends tools",
    "Everything a clerk needs",
    "Without the key",
    "One drawer per desk",
    "Because the till is old",
    "Or the side door",
    "Otherwise the desk",
    "Portable label printer",
    "Exports the sheet",
    "Added a cache",
    "Caching the prices",
    "Server stores the key",
    "Cache size is fixed",
    "Validation rules",
    "List of tools",
    "Design B",
    "Note that it is slow",
    "GitHub actions",
    "发送收据",
  ],
};

for (const [certainty, texts] of Object.entries(COMMANDS)) {
  Deno.test(`commandOf() gives ${certainty}`, () => {
    assert.deepEqual(texts.filter((text) => String(commandOf(text)) !== certainty), []);
  });
}

/** For each test of a sentence, those that pass it and those that do not. */
const SENTENCES = [
  [isReport, ["Fixed the till", "The move was slow", "It has been done"], [
    "Nested folders",
    "It is fixed the same way",
  ]],
  [isCommentary, ["It might rain", "We currently print"], ["Add a link that may expire"]],
  [
    isIntent,
    ["The desk will close", "We propose a ledger", "I'd like a receipt"],
    ["This will help", "It will probably help", "It lends tools that will break"],
  ],
  [
    (text) => isBehaviour(text, false),
    ["The desk prints a slip", "Slips are kept for a year", "We add a ledger"],
    ["A slip is a receipt", "However the desk prints", "It prints a slip", "We think that it helps"],
  ],
];

Deno.test("sentences are told apart by their function words", () => {
  for (const [test, passing, failing] of SENTENCES) {
    assert.deepEqual([...passing, ...failing].filter((text) => test(text)), passing);
  }
});

Deno.test("wordCount() counts text without spaces too", () => {
  assert.deepEqual(["**one** — two", "发送电子收据。", "設定を読み込む"].map(wordCount), [2, 3, 4]);
});
