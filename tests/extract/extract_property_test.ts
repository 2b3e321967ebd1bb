import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { MarkdownError } from "../../extract/markdown/document.ts";
import { isTracked } from "../../extract/requirement.ts";
import { missingFrom } from "../../lib/requirements/missing_from.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { extract } from "./documents.ts";

const words = fc.array(
  fc.constantFrom("shelf", "**tool**", "`a b`", "loan,", "the", "[desk](d.md)", "e.g.", "rénew"),
  { minLength: 1, maxLength: 6 },
);
const SHAPES = [
  (text) => `- [ ] Mend ${text}`,
  (text, n) => `- [ ] T${n} Mend ${text}`,
  (text, n) => `- **FR-${n}**: Keep ${text}`,
  (text) => `It is so. The desk MUST keep ${text} safe.`,
  (text) => `- **Given** ${text} **When** it rains **Then** it shuts`,
];
const entries = fc.uniqueArray(fc.record({ words, shape: fc.constantFrom(...SHAPES) }), {
  minLength: 1,
  maxLength: 8,
  selector: (entry) => entry.words.join(),
}).map((all) => all.map(({ words, shape }, at) => shape(words.join(" "), at + 1)));

/** The entries in another order and under other headings, wrapped elsewhere, some ticked, with other line ends. */
const rearranged = entries.chain((before) =>
  fc.record({
    order: fc.shuffledSubarray(before, { minLength: before.length }),
    coins: fc.array(fc.boolean(), { minLength: 17, maxLength: 17 }),
    lineEnd: fc.constantFrom("\n", "\r\n"),
  }).map(({ order, coins, lineEnd }) => {
    let toss = 0;
    const heads = () => coins[toss++ % coins.length];
    const after = order.map((entry, at) =>
      (heads() ? `## Part ${at}\n\n` : "") +
      entry.replace("[ ]", heads() ? "[x]" : "[ ]").replace(/(?<=.{6}) /g, () => heads() ? "\n  " : " ")
    );
    return [before.join("\n\n"), after.join("\n\n").replaceAll("\n", lineEnd), before.length];
  })
);

Deno.test("ids and claims survive moving, re-wrapping and ticking", async () => {
  const identities = (text) => extract(text).map(({ id, claim }) => `${id} ${claim}`).sort();
  await fc.assert(
    fc.property(rearranged, ([before, after, count]) => {
      assert.equal(identities(before).length, count);
      assert.deepEqual(identities(after), identities(before));
    }),
    fuzzing(300),
  );
});

Deno.test("after such edits a scope lacks only the task that is new", async () => {
  await fc.assert(
    fc.property(rearranged, words, ([before, after], added) => {
      const claim = `Mend ${added.join(" ")} twice`;
      const missing = missingFrom(extract(before), extract(`${after}\n\n- [ ] ${claim}`));
      assert.deepEqual(missing.map((row) => [row.claim, isTracked(row)]), [[claim, true]]);
    }),
    fuzzing(200),
  );
});

const FRAGMENTS = [
  "\n",
  "\n",
  "\n\n",
  "\r",
  " ",
  "  ",
  "\t",
  "- ",
  "1. ",
  "> ",
  "# ",
  "[ ] ",
  "[x]",
  "`",
  "```",
  "~~",
  "**",
  "<!--",
  "-->",
  "<b>",
  "|",
  "|-|",
  "---",
  "\\",
  "(",
  ")",
  "[",
  "]:",
  ". ",
  ":",
  "T1 ",
  "FR-1:",
  "MUST ",
  "must ",
  "Given ",
  "Then ",
  "Gate:",
  "Goals",
  "A_B = 1",
  "word",
];

Deno.test("any text gives rows with distinct ids and lines that exist, or a MarkdownError", async () => {
  const text = fc.array(
    fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...FRAGMENTS) }, {
      weight: 1,
      arbitrary: fc.string({ unit: "binary", maxLength: 3 }),
    }),
    { maxLength: 60, size: "max" },
  );
  await fc.assert(
    fc.property(text.map((parts) => parts.join("")), (markdown) => {
      try {
        const rows = extract(markdown);
        assert.equal(new Set(rows.map(({ id }) => id)).size, rows.length);
        for (const { src, end, claim } of rows) {
          const line = Number(src.split(":")[1]);
          assert.ok(claim !== "" && line >= 1 && line <= end && end <= markdown.split(/\r\n?|\n/).length);
        }
      } catch (error) {
        if (!(error instanceof MarkdownError)) throw error;
      }
    }),
    fuzzing(1000),
  );
});
