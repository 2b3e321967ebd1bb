import assert from "node:assert/strict";
import { acceptRewording } from "../../lib/capsule/accept.ts";
import { draftCapsules } from "../../lib/capsule/draft.ts";
import { verifyCapsules } from "../../lib/capsule/verify.ts";
import { projectTest } from "../support/project.ts";
import { HARMLESS, SKILL, WEAKENING, withEdit } from "./release_edits.ts";

const verify = (p, options) => verifyCapsules([p.root], { root: p.root, ...options });
const broken = async (p) => (await verify(p)).findings.map(({ id }) => id);

function pin(p, text, ...checks) {
  p.write("a.md", text);
  p.write(
    "capsule.jsonc",
    `// mine\n${JSON.stringify({ files: { runtime: "a.md" }, promises: [{ id: "P", checks }] }, null, 2)}`,
  );
}

projectTest("an untouched draft fails on weakening edits, and survives harmless ones", async (p) => {
  p.write("SKILL.md", SKILL);
  await draftCapsules(p.path("SKILL.md"));
  assert.ok((await verify(p, { strict: true, coverage: true })).passed);
  const failing = async (edits, fails) => {
    const found = [];
    for (const edit of edits) {
      p.write("SKILL.md", withEdit(edit));
      if ((await verify(p)).passed !== fails) found.push(edit);
    }
    return found;
  };
  assert.deepEqual(await failing(HARMLESS, true), []);
  // A draft pins no plain step and no table of ticks, and sees no new text far from a pin.
  const beyondPins = /^(?:If the dry run|Keep the build|options 1|access|\| preview)|Repairs|unpublish/;
  const pinned = Object.values(WEAKENING).flat().filter((edit) => !beyondPins.test(edit.join()));
  assert.deepEqual(await failing(pinned, false), []);
});

projectTest("a folder gets a capsule for each document, and a skill's capsule takes in its pages", async (p) => {
  p.write(".gitignore", ".claude/\n");
  p.write(".claude/skills/tidy/SKILL.md", "Never overwrites.\n");
  p.write(".claude/skills/tidy/references/git.md", "Do not rewrite history.\n");
  p.write(".claude/skills/tidy/README.md", "Never pay for this.\n");
  p.write(".claude/commands/one.md", "Ask the user first.\n");
  p.write(".claude/commands/plain.md", "Hello there.\n");
  p.write(".claude/commands/two.md", "Stop on a conflict.\n");
  const drafts = await draftCapsules(p.root);
  assert.deepEqual(drafts.map(({ path, added }) => [path.slice(p.root.length), added]), [
    ["/.claude/commands/capsule.jsonc", 2],
    ["/.claude/commands/two.capsule.jsonc", 2],
    ["/.claude/skills/tidy/capsule.jsonc", 3],
  ]);
  assert.deepEqual(await broken(p), []);
  p.write(".claude/skills/tidy/references/git.md", "Hello.\n");
  assert.deepEqual(await broken(p), ["PG-3"]);
  await assert.rejects(draftCapsules(p.root), ({ hint }) => /--redraft$/.test(hint));
  await assert.rejects(draftCapsules(p.path(".claude/skills/tidy/nothing.md")), /Cannot read/);
});

projectTest("a redraft names the pins that it drops, and keeps regexes, comments and ids", async (p) => {
  pin(p, "Never upload a file. Never move a tag.\n", { states: "Never upload a file." }, { forbid: "--force" });
  const redraft = async () => (await draftCapsules(p.path("a.md"), true))[0];
  assert.deepEqual((await redraft()).added, 1);
  p.write("a.md", "Pass --force. Ask the user before you publish.\n");
  const { added, dropped } = await redraft();
  assert.deepEqual([added, dropped], [1, [{ id: "P", pin: "Never upload a file." }, {
    id: "PG-1",
    pin: "Never move a tag.",
  }]]);
  assert.match(p.read("capsule.jsonc"), /^\/\/ mine.*--force.*"PG-2"/s);
  assert.deepEqual((await verify(p)).findings.map(({ code }) => code), ["forbidden-text"]);
});

projectTest("--coverage says how little it saw", async (p) => {
  pin(p, "Never upload. Lade nie etwas hoch. Frage immer zuerst.\n", { states: "Never upload." });
  assert.match(
    (await p.lc("verify", "--coverage")).stdout,
    /a\.md: 1 of 3 .* read as promises, and checks cover 1 of them\. The other 2 may hold/,
  );
});

for (const kind of ["states", "keeps"]) {
  projectTest(`--accept refuses a ${kind} that is gone, until it is pointed at the new sentence`, async (p) => {
    const accept = (at) => acceptRewording([p.root], "P", { root: p.root, at });
    const OLDER = "Usually, do not send the weekly report to the printer.";
    pin(p, `Do not send the report to the client.\n\n${OLDER}\n`, { [kind]: "Do not send the report to the client." });
    await p.commit();
    const capsule = p.read("capsule.jsonc");
    for (const text of ["Send the report to the client.", OLDER]) {
      p.write("a.md", `${text}\n\nIt stays with us. Nobody outside sees it.\n`);
      await assert.rejects(accept(), ({ exitCode, hint }) => exitCode === 1 && /--at LINE/.test(hint), text);
    }
    for (const at of ["2", "3", "it"]) await assert.rejects(accept(at), { exitCode: 2 });
    assert.equal(p.read("capsule.jsonc"), capsule);
    assert.equal((await accept("nobody outside"))[0].now, "Nobody outside sees it.");
    assert.deepEqual(await broken(p), []);
    p.write("a.md", "Hello.\n\nIt remains\nin house.\n");
    assert.equal((await accept("a.md:4"))[0].now, "It remains\nin house.");
  });
}

projectTest("a setting counts only as a key of front matter that parses", async (p) => {
  const SETTING = "disable-model-invocation: true";
  for (const kind of ["require", "keeps"]) {
    for (
      const [yaml, holds] of [
        [`argument-hint: [a] [b]\n${SETTING}`, true],
        [`description: >\n  Tidies.\n  ${SETTING}`, false],
        [`description: "Tidies. ${SETTING}"`, false],
        [`metadata:\n  ${SETTING}`, false],
        [`description: Use when: ever\n${SETTING}`, false],
        [`${SETTING}\ndisable-model-invocation: false`, false],
      ]
    ) {
      pin(p, `---\n${yaml}\n---\nText.\n`, { [kind]: SETTING, in: "frontmatter" });
      assert.equal((await verify(p)).passed, holds, `${kind}: ${yaml}`);
    }
  }
  pin(p, "---\nname: a\n---\n", { require: ".*", in: "frontmatter" });
  assert.equal((await verify(p)).findings[0].code, "check-cannot-fail");
});

projectTest("a capsule of format 2 opens", async (p) => {
  p.copyFixture("formats/2/capsule");
  assert.deepEqual(await broken(p), []);
});
