import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { findRequirements } from "../../extract/find_requirements.ts";
import { gapIn, gapWarning } from "../../lib/requirements/gaps.ts";
import { missingFrom } from "../../lib/requirements/missing_from.ts";
import { scopeRows } from "../../lib/requirements/scope_rows.ts";
import { untouchedSections } from "../../lib/requirements/untouched.ts";
import { fuzzing } from "../support/fuzzing.ts";

const read = (text, path = "a.md") => findRequirements(text, path);
const STORY = "The shop was opened in a garage, and it grew from there.\n\n";

Deno.test("unread passages come in runs, each within a section", () => {
  const text =
    "# Shop\nIt was small.\n\nIt was cold.\n## Work\nFirst:\n- [ ] Weigh\n  - in grams\n\n```\nmake\n```\n## Empty";
  assert.deepEqual(read(text).unread, [
    { src: "a.md:2", end: 4, section: "Shop", text: "It was small.\n\nIt was cold." },
    { src: "a.md:11", end: 11, section: "Shop > Work", text: "make" },
    { src: "a.md:13", end: 13, section: "Shop > Empty", text: "## Empty" },
  ]);
});

const PIECES = [
  (word) => `## ${word} notes\n\nIt was ${word}.`,
  (word) => `### 1. Loans are lost\n\n**Fix:** Keep ${word}.`,
  (word) => `- [ ] **Step 1: Go**\n\nCheck ${word} twice.`,
  (word) => `## Background\n\n- ${word} is old`,
  (word) => `- Keep the list\n  - of ${word}`,
  (word) => `- Who has ${word}?`,
  (word) => `| A | B |\n|-|-|\n| ${word} | 2 |`,
  (word) => `The desk MUST keep ${word}.`,
  (word) => `Once ${word} was here:\n- a b c`,
  (word) => `\`\`\`\n${word}\n\`\`\``,
  (word) => `## Non-goals\n\n**Mail** for ${word}`,
];

Deno.test("every passage is in a row or is unread", async () => {
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 10 }), (pieces) => {
      const { rows, unread } = read(pieces.map((piece, at) => piece(`w${at}x`)).join("\n\n"));
      const accounted = [
        ...rows.flatMap(({ claim, context, body }) => [claim, context, body]),
        ...unread.map(({ text }) => text),
      ].join("\n");
      assert.deepEqual(pieces.map((_, at) => `w${at}x`).filter((word) => !accounted.includes(word)), []);
    }),
    fuzzing(400),
  );
});

const HIDDEN = {
  "a stray fence": [
    "- [ ] One\n\n```\n\n- [ ] Two\n\n```sh\nmake\n```",
    /^a\.md:5: this task box was not read: .*opens at line 3$/,
  ],
  "a fence in a fence": [
    "```md\n```sh\nmake\n```\n```\n- [ ] Two\n- [ ] Three\n```sh\n```",
    /:6: 2 task boxes .*opens at line 5/,
  ],
  "a fence that lost its end": ["```sh\nmake\n- [ ] Two\n```\nmake\n```\nmore", /:3: this task box/],
  "a comment": ["<!--\n- [ ] Two\n-->", /:2: .*in a comment/],
  "an indent": ["Steps\n\n    - [ ] Two", /:3: .*takes it for code/],
  "a no-break space": ["Steps\n\n\u00a0\u00a0\u00a0\u00a0- [ ] Two", /:3: .*no-break/],
  "a missing space": ["-[ ] Two", /:1: .*the space after its marker/],
  "a heading that rules it out": ["## Out of scope\n- [ ] Two", /:2: .*non-goals/],
};

for (const [name, [text, warning]] of Object.entries(HIDDEN)) {
  Deno.test(`a box hidden by ${name} gets a warning`, () => {
    assert.match(read(text).warnings[0] ?? "", warning);
  });
}

Deno.test("a box that is plainly an example, or was struck out, gets none", () => {
  const texts = [
    "```markdown\n- [ ] Two\n```",
    "````\n```sh\n```\n````\n\nUse this format:\n```\n- [ ] Two\n```",
    "## Examples\n\n    - [ ] Two",
    "<!-- For example:\n- [ ] Two\n-->",
    "- [ ] ~~Two~~\n- [ ]\n- [x](a.md) is a link",
  ];
  assert.deepEqual(texts.flatMap((text) => read(text).warnings), []);
});

Deno.test("a file that gave nothing is a gap, and so is one that is mostly unread", () => {
  const task = "- [ ] Weigh\n\n";
  const files = {
    "a.md": task + STORY,
    "b c.md": STORY,
    "d.md": task + STORY.repeat(10),
    "e.md": task.repeat(80) + STORY.repeat(10),
  };
  assert.equal(
    gapWarning(Object.entries(files).flatMap(([path, text]) => gapIn(path, read(text, path)) ?? [])),
    "all of b c.md, 98% of d.md gave no requirement; `lc extract 'b c.md' d.md --unread` shows that text",
  );
});

Deno.test("untouchedSections() leaves out those that a scope matches, quotes or cites", () => {
  const { rows, unread } = read(
    "# A\n- [ ] Weigh\n# B\n- [ ] Print\n# C\nIt was cold. It was dark.\n# D\nIt was\nlate.\n# E\nIt was wet.",
  );
  const scope = [{ id: "", claim: "weigh" }, { id: "", claim: "It was dark" }, {
    id: "",
    claim: "Be on time",
    src: "a.md:9",
  }];
  assert.deepEqual(
    untouchedSections(scope, { requirements: rows, unread, files: ["a.md"] }, missingFrom(scope, rows)),
    [
      { src: "a.md:4", section: "B" },
      { src: "a.md:11", section: "E" },
    ],
  );
});

Deno.test("scopeRows() leaves out guesses only from a document with boxes or ids", () => {
  const list = "## Shop\n- A new till for the desk\n- It must be quiet\n";
  const { taken, left } = scopeRows([...read(`${list}- [ ] Weigh`).rows, ...read(list, "b.md").rows]);
  assert.deepEqual(taken.map(({ src }) => src), ["a.md:3", "a.md:4", "b.md:2", "b.md:3"]);
  assert.deepEqual(left.map(({ src }) => src), ["a.md:2"]);
});

Deno.test("an entry that repeats a frozen task's words does not make the task look new", () => {
  const { rows } = read("## First\n- Sweep the yard\n## Last\n- [ ] Sweep the yard");
  assert.deepEqual(missingFrom([{ id: "old", claim: "Sweep the yard" }], rows).map(({ kind }) => kind), ["prose"]);
});
