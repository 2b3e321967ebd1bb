import assert from "node:assert/strict";
import { missingFrom } from "../../lib/requirements/missing_from.ts";
import { extract } from "./documents.ts";

const open = (rows) => rows.filter((row) => !row.doc_says_done);
const gained = (before, after) => open(missingFrom(open(extract(before)), extract(after))).map(({ src }) => src);

Deno.test("missingFrom() matches a scope in someone's own order, ids and markup", () => {
  const rows = extract(
    "- [ ] T1 [P] Pack the **box**\n- [ ] T2 Post it\n\nIt MUST fit. It MUST shut.\n\nIt MUST arrive.",
  );
  const scope = ["It MUST fit. It MUST shut.", "- [ ] T2 post it.", "Pack the box"].map((claim, at) => ({
    id: `mine-${at}`,
    claim,
  }));
  assert.deepEqual(missingFrom(scope, rows).map(({ claim }) => claim), ["It MUST arrive."]);
});

const NEW_TASKS = {
  "is part of an old one": ["- [ ] Export to CSV", "- [ ] Export to CSV\n- [ ] Export"],
  "extends an old one": ["- [ ] Export", "- [x] Export\n- [ ] Export to CSV"],
  "differs in a sign": ["- [ ] Keep n < 5", "- [x] Keep n < 5\n- [ ] Keep n > 5"],
  "reuses an id": ["- [ ] T1 Export", "\n- [ ] T1 Import"],
  "repeats the words of a ticked one": ["- [ ] Add tests", "- [x] Add tests\n- [ ] Add tests"],
  "repeats them under another id": ["- [ ] T1 Add tests", "- [x] T1 Add tests\n- [ ] T2 Add tests"],
};

for (const [name, [before, after]] of Object.entries(NEW_TASKS)) {
  Deno.test(`missingFrom() finds a new task that ${name}`, () => assert.deepEqual(gained(before, after), ["a.md:2"]));
}

Deno.test("missingFrom() lets no ticked twin take an open task's place", () => {
  const before = "# A\n- [x] Add tests\n# B\n- [ ] Add tests";
  assert.deepEqual(gained(before, before), []);
  assert.deepEqual(gained(before, "# A\n- [x] Add tests\n# C\n- [ ] Add tests"), []);
});

Deno.test("missingFrom() is not moved by a table's status column", () => {
  const table = (status) => `| ID | Measure | Bound | Status |\n|-|-|-|-|\n| N-1 | Latency | under 2 s | ${status} |`;
  assert.equal(extract(table("todo")).length, 1);
  assert.deepEqual(gained(table("todo"), table("in progress, mostly there")), []);
});
