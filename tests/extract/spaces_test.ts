import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { findRequirements } from "../../extract/find_requirements.ts";
import { withTick } from "../../lib/requirements/box_marks.ts";
import { patternRule } from "../../lib/requirements/pattern_rule.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { extract } from "./documents.ts";

const PLAN = [
  "## Phase 1: Lending",
  "- [ ] T1 Weigh the box",
  "  - [x] Find the scales",
  " ",
  "    They are in the shed.",
  "1. [ ] Step 2: Label it",
  "> * [ ] Post it",
  "",
  "• [ ] Sweep up",
  "",
  "## Out of scope",
  "The desk must not ship abroad.",
  "## Next steps",
  "- The clerk has to sign each slip",
].join("\n");

Deno.test("a document gives the same rows whichever of its spaces are no-break or sized ones", async () => {
  const expected = extract(PLAN);
  assert.equal(expected.length, 6);
  const spaces = fc.array(fc.constantFrom(" ", "\u00a0", "\u202f", "\u2003", "\u2007"), { minLength: 1 });
  await fc.assert(
    fc.property(spaces, (kinds) => {
      let at = 0;
      assert.deepEqual(extract(PLAN.replaceAll(" ", () => kinds[at++ % kinds.length])), expected);
    }),
    fuzzing(50),
  );
});

const SECOND_TASKS = {
  "an ideographic space": "-\u3000[ ] Two",
  "an ideographic indent": "\u3000- [ ] Two",
  "a zero-width space before its marker": "\u200b- [ ] Two",
  "a zero-width space before its box": "- \u200b[ ] Two",
  "the byte-order mark of a file that was appended": "\ufeff- [ ] Two",
  "Word's padding": `•${"\u00a0".repeat(7)} [ ] Two`,
  "a padded number": `1.${"\u00a0".repeat(7)} [ ] Two`,
};

for (const [name, line] of Object.entries(SECOND_TASKS)) {
  Deno.test(`a task with ${name} is a row of its own, and can be ticked`, () => {
    const rows = (second) => extract(`- [ ] One\n${second}`).map((row) => [row.claim, row.doc_says_done]);
    assert.deepEqual(rows(line), [["One", undefined], ["Two", undefined]]);
    assert.deepEqual(rows(withTick(line)), [["One", undefined], ["Two", true]]);
  });
}

Deno.test("a paragraph that is indented with no-break or ideographic spaces is no code, and no part of a list", () => {
  assert.equal(extract(`${"\u00a0".repeat(4)}The desk must open.`)[0].claim, "The desk must open.");
  assert.equal(extract("- [x] One\n\n\u3000\u3000The desk MUST open.")[1].doc_says_done, undefined);
});

Deno.test("--pattern sees a no-break space as a plain one", async () => {
  const text = "NEED\u00a0a\u00a0second printer";
  const rule = await patternRule("^NEED (?<text>.+)", "need")(text, "a.md");
  assert.deepEqual(findRequirements(text, "a.md", rule).rows.map(({ claim }) => claim), ["a second printer"]);
});

Deno.test("millions of markers with no-break spaces are refused as too deep, and overflow no stack", () => {
  assert.throws(() => extract(`${"-\u00a0".repeat(4_000_000)}x`), /nested more than 100 levels/);
});
