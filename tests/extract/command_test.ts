import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { requirementTable, unreadListing } from "../../cli/requirement_table.ts";
import { readDocument } from "../../lib/requirements/documents.ts";
import { jsonl, projectTest } from "../support/project.ts";
import { extract } from "./documents.ts";

const parse = ({ stdout }) => stdout.split("\n").filter(Boolean).map((line) => JSON.parse(line));
const field = async (run, name) => parse(await run).map((row) => row[name]);

projectTest("lc extract finds each kind, whatever the encoding and line ends", async (p) => {
  p.copyFixture("extract");
  const done = await p.lc("extract", "lending.md", "--stats");
  assert.deepEqual(parse(done).map(({ src, kind }) => `${src.split(":")[1]} ${kind}`), [
    "11 prose",
    "19 normative",
    "20 prose",
    "22 normative",
    "27 gap",
    "30 gate",
    "32 constant",
    "36 scenario",
    "41 ac",
    "45 task",
    "46 task",
  ]);
  assert.match(done.stderr, /11 requirements in 1 file\n.*task +2\n/s);
  p.write("lending.md", Buffer.from(`\ufeff${p.read("lending.md").replaceAll("\n", "\r\n")}`, "utf16le"));
  assert.equal((await p.lc("extract", "lending.md")).stdout, done.stdout);
});

projectTest("lc extract reads folders, globs and stdin, and honours .gitignore", async (p) => {
  for (
    const path of [
      "d/a.md",
      "d/e/b.MD",
      "d/out/c.md",
      "d/e/skip.md",
      "d/e/keep.md",
      "d/node_modules/n.md",
      "d/t.txt",
    ]
  ) p.write(path, `- [ ] Do ${path}`);
  p.write(".gitignore", "out/\nskip.md\nkeep.md\n");
  p.write("d/e/.gitignore", "!keep.md\n");
  await p.commit();
  assert.deepEqual(await field(p.lc("extract", "d", "d/a.md"), "src"), [
    "d/a.md:1",
    "d/e/b.MD:1",
    "d/e/keep.md:1",
  ]);
  assert.deepEqual(await field(p.lc("extract", "d/*.txt", "**/k*.md", "d/out"), "src"), [
    "d/t.txt:1",
    "d/e/keep.md:1",
    "d/out/c.md:1",
  ]);
  assert.deepEqual(await field(p.lc("extract", "-", { stdin: "It MUST pipe.", endToEnd: true }), "src"), ["-:1"]);
});

projectTest("lc extract tells ids apart", async (p) => {
  p.write(
    "specs/a/tasks.md",
    "- [ ] T1 Pack\n- [ ] T2 Tape\n- [ ] T2 Post\n# One\nIt MUST fit.\n# Two\nIt MUST fit.",
  );
  p.write("specs/b/tasks.md", "- [ ] T1 Ship");
  const done = await p.lc("extract", "specs");
  const ids = await field(done, "id");
  assert.deepEqual(ids.filter((id) => !/^r-\w{6}$/.test(id)), ["a:T1", "T2", "T2#2", "b:T1"]);
  assert.equal(new Set(ids).size, 6);
  assert.match(done.stderr, /specs\/a\/tasks.md:3: the id T2 is already used at specs\/a\/tasks.md:2/);
});

projectTest("lc extract -o writes once, and again only with --force", async (p) => {
  p.write("a.md", "- [ ] Pack\n\nIt MUST fit.");
  assert.equal((await p.lc("extract", "a.md", "-o", "out/s.jsonl")).stdout, "");
  await p.lc("extract", "a.md", "--only", "task", "--out", "out/s.jsonl", { exits: 2 });
  assert.equal(p.rows("out/s.jsonl").length, 2);
  await p.lc("extract", "a.md", "--only", "task", "-o", "out/s.jsonl", "--force");
  assert.deepEqual(p.rows("out/s.jsonl").map(({ claim }) => claim), ["Pack"]);
  await p.lc("extract", "a.md", "-o", "a.md", "--force", { exits: 2 });
});

projectTest("lc extract --against exits 1 while the scope lacks something", async (p) => {
  p.write("a.md", "- [ ] Pack\n- [ ] Post");
  p.write("s.jsonl", jsonl([{ id: 7, claim: "Post" }]));
  assert.deepEqual(await field(p.lc("extract", "a.md", "--against", "s.jsonl", { exits: 1 }), "claim"), [
    "Pack",
  ]);
  p.append("s.jsonl", jsonl([{ id: 8, claim: "Pack" }]));
  assert.equal((await p.lc("extract", "a.md", "--against", "s.jsonl")).stdout, "");
});

projectTest("lc extract --pattern adds a convention of the user's", async (p) => {
  p.write(
    "a.md",
    "It MUST fit.\nNEED tape that\nholds\nNEED string.\n\n- NEED a pen\n\n```\nNEED code\n```\n<!--\nNEED nothing\n-->",
  );
  const rows = parse(await p.lc("extract", "a.md", "--pattern", "^NEED (?P<text>.+)", "--kind", "need"));
  assert.deepEqual(rows.map(({ kind, claim }) => `${kind}: ${claim}`), [
    "normative: It MUST fit.",
    "need: tape that holds",
    "need: string.",
    "need: a pen",
  ]);
});

projectTest("lc extract names each kind of bad input", async (p) => {
  p.write("d/ok.md", `- [ ] Pack\n\n${"a".repeat(60)}!`);
  p.write("d/latin.md", new Uint8Array([0x63, 0xe9, 0x20]));
  p.write("zero.md", "a\0b");
  p.write("deep.md", `text\n\n${"> ".repeat(101)}x`);
  p.write("big.md", new Uint8Array(16 * 2 ** 20 + 1));
  p.write("s.jsonl", '{"id": 1}\n');
  for (
    const [args, message] of [
      [["gone.md"], /"gone.md": there is no such file/],
      [["*.rst"], /"\*.rst": no file matches/],
      [["d"], /"d\/latin.md": it is not UTF-8/],
      [["zero.md"], /"zero.md": it is binary/],
      [["deep.md"], /deep.md:3: nested more than 100/],
      [["big.md"], /"big.md": it is larger than the limit of 16 MB/],
      [["d/ok.md", "--only", "tusk"], /no kind "tusk"/],
      [["d/ok.md", "--against", "s.jsonl"], /s.jsonl:1: cannot use "claim"/],
      [["d/ok.md", "--pattern", "(a"], /regex "\(a": unterminated group/],
      [["d/ok.md", "--pattern", "(a+)+$"], /regex "\(a\+\)\+\$" ran away on d\/ok.md/],
    ]
  ) {
    const { stdout, stderr } = await p.lc("extract", ...args, { exits: 2 });
    assert.match(stderr, message);
    assert.equal(stdout, "");
  }
});

projectTest("lc extract says that it found nothing", async (p) => {
  p.write("a.md", "Hello.");
  assert.match((await p.lc("extract", "a.md")).stderr, /Found no requirements in a.md/);
});

Deno.test("requirementTable() wraps whole claims and shows control characters", () => {
  const rows = extract("- [x] T1 Pack the \x1b[2J box with all of the tools that came back\n- [ ] T22 Post");
  assert.deepEqual(requirementTable(rows, 50).split("\n"), [
    "a.md",
    "LINE  ID   KIND  CLAIM",
    "1     T1   task  [x] Pack the \\u001b[2J box with",
    "                 all of the tools that came back",
    "2     T22  task  Post",
  ]);
});

projectTest("lc extract says what it left unread, and which sections a scope never touches", async (p) => {
  p.write("a.md", "# Shop\nIt was a garage.\n## Work\n- [ ] T1 Weigh\n");
  p.write("scope.jsonl", jsonl([{ id: "T1", claim: "Weigh" }]));
  const place = { src: "a.md:2", end: 2, section: "Shop" };
  assert.deepEqual(parse(await p.lc("extract", "a.md", "--unread")), [{ ...place, text: "It was a garage." }]);
  const compared = await p.lc("extract", "a.md", "--against", "scope.jsonl", "--json");
  assert.deepEqual(parse(compared)[0].unread, [place]);
  assert.match(compared.stderr, /takes nothing from 1 section:\n +a\.md:2 +Shop\n/);
  assert.equal(unreadListing([{ ...place, end: 4, text: "One\n\nTwo" }]), "a.md:2-4  Shop\n  One\n\n  Two");
});

Deno.test("a document that has no size and no end is refused at the limit", () => {
  assert.throws(() => readDocument("/dev/zero"), /larger than the limit of 16 MB/);
});

projectTest("init and the receipt say what of the source is no item", async (p) => {
  const story = "The shop was opened in a garage, and it grew from there.\n\n".repeat(12);
  p.write("plan.md", `## Story\n${story}## Desk\n- A second till\n## Work\n- [ ] T1 Weigh\n`);
  await p.commit();
  const [{ total, warnings }] = parse(await p.lc("init", "j", "--from", "plan.md", "--mode", "known", "--json"));
  assert.equal(total, 1);
  assert.match(warnings.join("\n"), /^96% of plan\.md gave no requirement.*\nleft out 1 row .*\(plan\.md:27\)/);
  const [{ exitLine }] = parse(await p.lc("gate", "--json", { exits: 1 }));
  assert.match(exitLine, / · 96% of plan\.md gave no item · 1 unmarked row of the source left out · /);
});
