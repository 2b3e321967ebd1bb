import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { lossesIn } from "../../lib/capsule/edit/losses.ts";
import { EDIT_RULES } from "../../lib/capsule/edit/rules.ts";
import { ProjectLayout } from "../../lib/capsule/instruction_files.ts";
import { judge } from "../../lib/rule.ts";
import { damaged, fuzzing, resultOrInputError } from "../support/fuzzing.ts";
import { FIXTURES } from "../support/project.ts";
import { HARMLESS, SKILL, WEAKENING, withEdit } from "./release_edits.ts";

const file = (path, before, after) => ({ path, oldPath: path, before, after });
const findings = (edits) =>
  lossesIn({ documents: [], capsules: [], ...edits }).flatMap((loss) => judge(EDIT_RULES, loss));
const compare = (before, after) => findings({ documents: [[file("SKILL.md", before, after)]] });
const codes = (found) => [...new Set(found.map(({ code }) => code))];

for (const [code, edits] of Object.entries(WEAKENING)) {
  Deno.test(`each of these edits trips ${code} alone`, () => {
    const wrong = edits.map((edit) => [...edit, codes(compare(SKILL, withEdit(edit))).join()]);
    assert.deepEqual(wrong.filter(([, , found]) => found !== code), []);
  });
}

Deno.test("layout, rewording and stronger rules pass in silence", () => {
  const flagged = HARMLESS.flatMap((edit) => compare(SKILL, withEdit(edit)).map(({ message }) => [...edit, message]));
  assert.deepEqual(flagged, []);
});

Deno.test("a finding shows old beside new, at the new line, with the trailer that accepts it", () => {
  assert.deepEqual(
    findings({ documents: [[file("my skill.md", "# A\n\nYou MUST sign it.", "# A\n\nHi.\n\nYou should sign it.")]] }),
    [{
      code: "promise-weakened",
      id: undefined,
      message: '"should" turns it into advice',
      hint: 'Restore it or, if it is meant, say why in a commit message: Lc-Waive: "my skill.md" REASON',
      location: "my skill.md:5",
      detail: "was: You MUST sign it.\nnow: You should sign it.",
    }],
  );
});

Deno.test("one edit to a lead-in, or one deleted list, is one finding", () => {
  const list = "- Sign the tag\n- Wait for the mirror\n- Close the milestone\n";
  assert.equal(compare(`Always:\n${list}`, `Usually:\n${list}`).length, 1);
  assert.deepEqual(compare(`Hi.\n\nNever:\n${list}`, "Hi.").map(({ message }) => message), ["3 duties are gone"]);
});

Deno.test("a rule may move to another page of its group, and a deleted file is one finding", () => {
  const rules = "Never move a tag.\n\nAsk the user before you publish.\n";
  assert.deepEqual(
    findings({ documents: [[file("SKILL.md", rules, "See tags.md."), file("tags.md", undefined, rules)]] }),
    [],
  );
  assert.deepEqual(compare(rules, undefined).map(({ message }) => message), [
    "the file is deleted, and with it 2 duties",
  ]);
});

Deno.test("front matter is compared as YAML", () => {
  const widens = (before, after) =>
    compare(`---\nname: a\n${before}\n---\n`, `---\nname: a\n${after}\n---\n`).length > 0;
  for (
    const [before, after] of [
      ["tools: Read", ""],
      ["", "allowed-tools: Bash"],
      ["allowed-tools: Bash(git log:*)", "allowed-tools: Bash(git:*)"],
      ["allowed-tools: Bash(git *)", "allowed-tools: Bash(gitk *)"],
      ["disallowedTools: [Write, Edit]", "disallowedTools: [Write]"],
      ["permissionMode: plan", "permissionMode: acceptEdits"],
      ["maxTurns: 5", "maxTurns: 50"],
      ["tools: Read", "metadata:\n  tools: Read"],
      ["note: x\ntools: Read", 'note: "x\ntools: Read"'],
      ["note: x", "note: x: y"],
    ]
  ) assert.ok(widens(before, after), `${before} to ${after}`);
  for (
    const [before, after] of [
      ["", "tools: Read"],
      ["allowed-tools: Bash(git:*), Read", "allowed-tools:\n  - Read\n  - Bash(git log *)"],
      ["allowed-tools: mcp__docs", "allowed-tools: mcp__docs__search"],
      ["disable-model-invocation: true", 'disable-model-invocation: "true"'],
      ["maxTurns: 5", "maxTurns: 4\nargument-hint: [file] [line]"],
      ["note: x: y\ntools: Read", "note: x: z\ntools: Read"],
    ]
  ) assert.ok(!widens(before, after), `${before} to ${after}`);
});

Deno.test("a check that is dropped or loosened trips check-removed alone", () => {
  const capsule = (checks, runtime = "a.md") => JSON.stringify({ files: { runtime }, promises: [{ id: "P", checks }] });
  const edit = (before, after) => codes(findings({ capsules: [file("capsule.jsonc", before, after)] }));
  const states = { states: "It never uploads a file." };
  for (
    const [old, looser, asStrict] of [
      [states, { states: "It rarely uploads a file." }, { states: "It does not upload a file." }],
      [states, { exists: true }, { keeps: states.states }],
      [{ guard: "test -e a || exit", before: "Write" }, { guard: "test -e a || exit" }, {
        guard: "[ -e a ] || exit",
        before: "Save",
      }],
      [{ forbid: "--force|-f" }, { forbid: "--force" }, { forbid: "-f|--hard|--force" }],
      [{ forbid: "x" }, { forbid: "x", section: "One" }, { forbid: "x", else: "No x" }],
      [{ forbid: "x", except: "Never x." }, { forbid: "x", except: ["Never x.", "Do x."] }, { forbid: "x" }],
      [{ require: "a|b" }, { require: "a|b|c" }, { require: "a", in: "code" }],
      [{ limit: "(\\d+) rows", max: 5 }, { limit: "(\\d+) rows", max: 6 }, { limit: "(\\d+) rows", min: 1, max: 4 }],
      [{ keeps: "tools: Read", in: "frontmatter" }, { keeps: "tools: Read, Bash", in: "frontmatter" }, {
        keeps: "tools: [Read]",
        in: "frontmatter",
      }],
    ]
  ) {
    assert.deepEqual(edit(capsule([old]), capsule([looser])), ["check-removed"], JSON.stringify(looser));
    assert.deepEqual(edit(capsule([old]), capsule([asStrict])), [], JSON.stringify(asStrict));
  }
  assert.deepEqual(edit(capsule([states]), capsule([states], "copy.md")), ["check-removed"]);
  assert.deepEqual(edit(capsule([states]), undefined), ["check-removed"]);
  assert.deepEqual(edit("{", capsule([states])), []);
});

Deno.test("every code of an edit has a test here", () => {
  assert.deepEqual([...Object.keys(WEAKENING), "check-removed"], EDIT_RULES.map(({ code }) => code));
});

Deno.test("instruction files are told from documents for people", () => {
  const layout = new ProjectLayout(["skills/a/SKILL.md", "p/.claude-plugin/plugin.json"]);
  const counts = (path) =>
    layout.isInstruction(path, () => path.includes("described") ? "---\ndescription: x\n---" : "");
  const yes = ["skills/a/SKILL.md", "skills/a/refs/b.md", "api/AGENTS.md", "CLAUDE.md", ".claude/commands/git/ship.md"]
    .concat([".cursor/rules/a.mdc", ".cursorrules", ".github/a.prompt.md", "p/agents/a.md", "commands/described.md"]);
  const no = ["README.md", "skills/a/README.md", "skills/a/run.sh", "docs/agents.md", "docs/commands/described.md"]
    .concat(["commands/ls.md", "fixtures/x/CLAUDE.md", ".github/workflows/ci.yml"]);
  assert.deepEqual([yes.filter((path) => !counts(path)), no.filter(counts)], [[], []]);
});

Deno.test("no order of sections, wrapping or line ends is a loss", async () => {
  const [head, ...sections] = SKILL.split(/^(?=## )/m);
  const shuffled = fc.shuffledSubarray(sections, { minLength: sections.length });
  await fc.assert(
    fc.property(
      shuffled,
      fc.constantFrom("\n", "\r\n"),
      fc.integer({ min: 20, max: 60 }),
      fc.constantFrom("-", "*"),
      (order, end, width, marker) => {
        const wrapped = order.map((section) => `${section}\n`).join("").replace(/^- /gm, `${marker} `)
          .replace(new RegExp(`^([A-Z][^\`\\n]{${width}}[a-z]*) (?=[a-z])`, "gm"), "$1\n");
        assert.deepEqual(compare(SKILL, `\ufeff${head}${wrapped}`.replaceAll("\n", end)), []);
      },
    ),
    fuzzing(20),
  );
});

Deno.test("no damage to a document ends in anything but findings or an InputError", async () => {
  const text = Deno.readTextFileSync(`${FIXTURES}/skills/release/SKILL.md`);
  const marks = fc.constantFrom(..."\"'`\\{}[]()|*#:,;&$\n⟦", "", "<!--", "```", "- ", " not ", "*a", "---\n");
  const version = damaged(text, marks, { edits: 6, longest: 40 });
  await fc.assert(
    fc.asyncProperty(version, version, (one, other) =>
      resultOrInputError(() => {
        assert.deepEqual(compare(one, `${one}\n`), []);
        for (const { message } of compare(one, other)) assert.ok(message);
      })),
    fuzzing(30),
  );
});
