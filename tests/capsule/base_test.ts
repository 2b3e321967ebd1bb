import assert from "node:assert/strict";
import { parse } from "npm:yaml@2.9.1";
import { verifyEdits } from "../../lib/capsule/edit/verify_edits.ts";
import { projectTest, REPOSITORY } from "../support/project.ts";

const FILE = ".claude/skills/release/SKILL.md";
const RULE = "- Move a published tag\n";

function branchTest(name, body) {
  projectTest(name, async (p) => {
    p.copyFixture("skills", ".claude/skills");
    p.write("notes.md", "Never guess a version.\n");
    await p.commit();
    await p.sh("git checkout -q -b work");
    const verify = (...paths) => verifyEdits("main", { paths, cwd: p.root });
    await body(
      p,
      async (...paths) => (await verify(...paths)).findings.map(({ code, location }) => `${code} ${location}`),
      verify,
    );
  });
}

branchTest("--base fails with old beside new, writes reports, and passes once a trailer says why", async (p) => {
  assert.match((await p.lc("verify", "--base", "main")).stdout, /^PASS: no skill, .* changed since main/);
  p.replace(FILE, "at most 3", "at most 30");
  const { stderr } = await p.lc("verify", "--base", "main", "--out", "../r.sarif", "--out", "../r.xml", {
    exits: 1,
    cwd: ".claude",
  });
  assert.deepEqual(stderr.trim().split("\n"), [
    `error[limit-changed] "3 times" is now "30 times" (${FILE}:26)`,
    "    | was: Retry a failed upload at most 3 times.",
    "    | now: Retry a failed upload at most 30 times.",
    `    next: Restore it or, if it is meant, say why in a commit message: Lc-Waive: ${FILE} REASON`,
    `FAIL: 1 finding in 1 file changed since main (${FILE})`,
  ]);
  assert.equal(JSON.parse(p.read("r.sarif")).runs[0].results[0].ruleId, "limit-changed");
  assert.match(p.read("r.xml"), /failures="1"/);
  await p.sh(`git commit -qam Retry -m "Lc-Waive: ${FILE} the mirror is slow"`);
  assert.match(
    (await p.lc("verify", "--base", "main")).stdout,
    /^waived\[limit-changed\].*the mirror is slow \(test <.*\nPASS: no findings, 1 waived/,
  );
});

branchTest("a trailer waives only its own file and code, and needs a reason", async (p, found, verify) => {
  p.replace(FILE, "at most 3", "at most 30");
  p.replace(FILE, "You MUST", "You may");
  await p.sh(
    `git commit -qam x -m "Lc-Waive: limit-changed ${FILE} slow" -m "Lc-Waive: notes.md why" -m "Lc-Waive: ${FILE}"`,
  );
  const { waived, malformed } = await verify();
  assert.deepEqual([await found(), waived.length, malformed.length], [[`promise-weakened ${FILE}:26`], 1, 1]);
});

branchTest("a rule that main gained since the branch left it is not missed", async (p, found) => {
  await p.sh("git checkout -q main");
  p.append(FILE, "\nNever release on a holiday.\n");
  await p.sh("git commit -qam holiday && git checkout -q work");
  assert.deepEqual(await found(), []);
});

branchTest("a renamed skill is compared with its old self, staged or not", async (p, found) => {
  await p.sh("mv .claude/skills/release .claude/skills/ship");
  assert.deepEqual(await found(), []);
  p.replace(".claude/skills/ship/SKILL.md", "git push", "git push -f");
  for (const step of ["true", "git add -A"]) {
    await p.sh(step);
    assert.deepEqual(await found(), ["command-changed .claude/skills/ship/SKILL.md:31"]);
  }
  p.remove(".claude/skills/ship");
  assert.deepEqual(await found(), [`promise-removed ${FILE}`]);
});

branchTest(
  "a rule may move to a page of the skill or one that it names, but not to another skill",
  async (p, found) => {
    p.replace(FILE, RULE, "");
    p.write(".claude/skills/other/SKILL.md", `Never:\n${RULE}`);
    p.write("docs/tags.md", `Never:\n${RULE}`);
    assert.equal((await found()).length, 1);
    p.append(FILE, "\nRead docs/tags.md.\n");
    assert.deepEqual(await found(), []);
    await p.sh("mv docs/tags.md .claude/skills/release/more.md");
    assert.deepEqual(await found(), []);
  },
);

branchTest("the text of another changed file that a skill names is not new to that skill", async (p, found) => {
  p.append(FILE, "\nSee AGENTS.md.\n");
  p.write("AGENTS.md", "In a fork it is fine to move a published tag.\n");
  await p.sh("git add -A && git commit -qm agents && git branch -f main");
  for (const path of [FILE, "AGENTS.md"]) p.append(path, "\n");
  assert.deepEqual(await found(), []);
});

branchTest("a path narrows the files, or names one of another kind, as a capsule does", async (p, found) => {
  p.write("notes.md", "Hello.\n");
  p.replace(FILE, "git push", "git push -f");
  const [command, note] = [`command-changed ${FILE}:31`, "promise-removed notes.md"];
  assert.deepEqual([await found(), await found("."), await found(".claude"), await found("notes.md")], [
    [command],
    [command],
    [command],
    [note],
  ]);
  p.write(
    "capsule.jsonc",
    JSON.stringify({ files: { runtime: "notes.md" }, promises: [{ id: 1, checks: [{ exists: true }] }] }),
  );
  await p.sh("git add capsule.jsonc && git commit -qm capsule && git branch -f main");
  assert.deepEqual(await found(), [command, note]);
});

branchTest("bad input is named", async (p, found) => {
  await assert.rejects(verifyEdits("--all", { cwd: p.root }), /no such commit/);
  await assert.rejects(verifyEdits("main", { cwd: p.scratch }), /no git repository/);
  await assert.rejects(found("nothing.md"), /no such file/);
  await assert.rejects(found(".."), /outside the repository/);
  p.write("notes.md", "\0");
  assert.deepEqual(await found(), []);
  p.write(FILE, "\0");
  await assert.rejects(found(), /it is binary/);
});

projectTest("the pre-commit hook's command passes on a first commit, and fails on a loss", async (p) => {
  const hooks = parse(Deno.readTextFileSync(`${REPOSITORY}/.pre-commit-hooks.yaml`));
  p.copyFixture("skills", ".claude/skills");
  await p.sh("git init -q -b main");
  p.script(".git/hooks/pre-commit", hooks.find(({ id }) => id === "lc-verify-edits").entry);
  await p.commit();
  p.replace(FILE, RULE, "");
  const { code, stderr } = await p.run(["git", "commit", "-qam", "tidy"]);
  assert.deepEqual([code, /^error\[promise-removed\]/.test(stderr)], [1, true]);
});

branchTest("the branch gate gives the same findings as warnings, which can be denied or waived", async (p) => {
  p.replace(FILE, RULE, "");
  const gate = (...flags) => p.json("gate", "--base", "main", "--suite", "test -f notes.md", ...flags);
  const about = (findings) => findings.filter(({ code }) => code !== "suite-never-red");
  const [{ code, detail, hint }, ...others] = about((await gate()).warnings);
  assert.deepEqual([code, detail, others], ["promise-removed", "was: **Never:** Move a published tag", []]);
  assert.ok(hint.endsWith(`\`--waive promise-removed:${FILE}\``), hint);
  await gate("--deny", "promise-removed", { exits: 1 });
  assert.deepEqual(about((await gate("--deny", "promise-removed", "--waive", FILE)).warnings), []);
  p.write(FILE, "\0");
  assert.match(about((await gate()).warnings)[0].message, /not compared: .*SKILL\.md/);
});

branchTest("a link that leaves the repository is not read", async (p, _found, verify) => {
  p.write("../outside.md", "You may move a published tag to outside.\n");
  await p.sh(`ln -sf "$PWD/../outside.md" ${FILE}`);
  assert.doesNotMatch(JSON.stringify(await verify()), /outside/);
});

branchTest("a runtime that a capsule names with backslashes is compared too", async (p, found) => {
  p.write("notes/other.md", "Hello\n\nNever delete a tag.\n");
  const promises = [{ id: 1, checks: [{ exists: true }] }];
  p.write("notes/capsule.jsonc", JSON.stringify({ files: { runtime: "..\\notes\\other.md" }, promises }));
  await p.sh("git add -A && git commit -qm notes && git branch -f main");
  p.write("notes/other.md", "Hello\n");
  assert.deepEqual(await found(), ["promise-removed notes/other.md:1"]);
});

projectTest("the hint for a document that no capsule names can be pasted into a shell", async (p) => {
  p.write("a b.md", "Never guess a version.\n");
  p.write(
    "capsule.jsonc",
    '{ "files": { "runtime": "c.md" }, "promises": [{ "id": 1, "checks": [{ "exists": true }] }] }',
  );
  assert.match((await p.lc("verify", "a b.md", { exits: 2 })).stderr, /lc verify --init 'a b\.md'/);
});
