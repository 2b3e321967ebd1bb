// The groups of words inside the rules. Taking any one of them out fails a case here or in words_test.ts.
import assert from "node:assert/strict";
import { findRequirements } from "../../extract/find_requirements.ts";
import { liveText, plainText } from "../../extract/markdown/inline.ts";
import { hasKeyword, levelOf, obligationOf } from "../../extract/modality.ts";
import { extract } from "./documents.ts";

const OBLIGATIONS = {
  firm: ["Do not lend saws.", "Always count the till.", "Make **sure** it locks."],
  loose: [
    "The importer has to keep order.",
    "A guest may not borrow.",
    "Smoking is forbidden.",
    "A deposit is required.",
    "Keys are never logged.",
    "A scanner will need to be bought.",
  ],
  undefined: [
    "For example, a clerk must sign.",
    "It has a form (e.g. one that a clerk must sign).",
    "Should the till fail, we wait.",
    "You also need to join.",
    "It is slow because keys are never cached.",
    "It lends tools that are never used.",
  ],
};

for (const [strength, sentences] of Object.entries(OBLIGATIONS)) {
  Deno.test(`obligationOf() gives ${strength}`, () => {
    assert.deepEqual(sentences.filter((sentence) => String(obligationOf(sentence)) !== strength), []);
  });
}

Deno.test("hasKeyword() passes over a sentence about RFC 2119", () => {
  const sentences = ["MUST and MAY follow BCP 14.", "MUST is interpreted as a duty.", "It MUST or MAY follow."];
  assert.deepEqual(sentences.map(hasKeyword), [false, false, true]);
});

Deno.test("levelOf() reads words in lower case too, and the strongest decides", () => {
  assert.deepEqual(["It ought to lock.", "It should beep, and must lock."].map(levelOf), ["should", "must"]);
});

Deno.test("HTML that strikes out or hides is dead, and HTML that formats is not read", () => {
  assert.equal(liveText("a<del>b</del><span hidden>c</span><P style='display:none'>d</P>e"), "ae");
  assert.equal(plainText("Press <kbd>Enter</kbd> on <file>"), "Press Enter on <file>");
});

Deno.test("a box that is struck out in HTML gets no warning", () => {
  assert.deepEqual(findRequirements("- [ ] <del>Fax it</del>", "a.md").warnings, []);
});

/** Each case is a document and its rows, as `kind: claim`. */
const CASES = {
  "preformatted HTML is code": ["<pre>\nIt MUST fax.\n</pre>\n\nIt MUST lend.", "normative: It MUST lend."],
  "a gate on a line of its own": ["It is a shelf\nAC: it stands", "ac: it stands"],
  "a gate with a name": ["Release gate: each tool scans", "gate: each tool scans"],
  "a constant that is no number": ["DRY_RUN = false", "constant: DRY_RUN = false"],
  "the column that states, and one that only refers": [
    "| ID | Rule source | Rule | Origin |\n|-|-|-|-|\n| LN-1 | The old book of loans | Lend each tool once | A talk with all the clerks |",
    "gap: Lend each tool once",
  ],
  "a stated goal, where other sentences are set aside": [
    "## Summary\n**Goal:** Shorter queues\n\n**Constraints:** N/A",
    "prose: **Goal:** Shorter queues",
  ],
  "a bare stem over goals": ["## Goals\nThe desk must:\n- lend tools fast", "prose: lend tools fast"],
  "a scenario with a title in front": [
    "Late tool **Given** a loan **Then** a fine",
    "scenario: Late tool **Given** a loan **Then** a fine",
  ],
  "WHEN and THEN are a scenario, and with SHALL they are EARS": [
    "WHEN it is late THEN it is fined\n\nWHEN it is lost THEN it SHALL be paid",
    "scenario: WHEN it is late THEN it is fined",
    "normative: WHEN it is lost THEN it SHALL be paid",
  ],
  "a reference and a file that stays ask for nothing": [
    "## Desk\n- Add a till\n- Add a shelf\n- Add a door\n- `desk.ts` (the old one)\n- The ledger needs no changes",
    "prose: Add a till",
    "prose: Add a shelf",
    "prose: Add a door",
  ],
  "a finding that names its file": [
    "# Audit\n## Path traversal\n**Location:** the upload form",
    "prose: Path traversal",
  ],
  "a story in a cell, under any heading": [
    "## Notes\n| Who | Wish |\n|-|-|\n| Desk | As a clerk, I can lend a tool |",
    "prose: As a clerk, I can lend a tool",
  ],
  "a pointer to another page": ["## Desk\nRead the handbook for more."],
};

for (const [name, [text, ...expected]] of Object.entries(CASES)) {
  Deno.test(`words: ${name}`, () => {
    assert.deepEqual(extract(text).map(({ kind, claim }) => `${kind}: ${claim}`), expected);
  });
}
