import assert from "node:assert/strict";
import { CAPSULE_RULES } from "../../lib/capsule/rules.ts";
import { verifyCapsules } from "../../lib/capsule/verify.ts";
import { projectTest } from "../support/project.ts";

const RUNTIME = "draft-replies/draft-replies.md";
const CAPSULE = "draft-replies/capsule.jsonc";

function capsuleTest(name, body) {
  projectTest(name, async (p) => {
    p.copyFixture("capsule");
    await p.commit();
    await body(p);
  });
}

async function found(p, paths = ["."], options = {}) {
  const { findings } = await verifyCapsules(paths.map((path) => p.path(path)), { root: p.root, ...options });
  return findings.map(({ id, code }) => `${id} ${code}`);
}
const addCheck = (p, check) => p.replace(CAPSULE, '{ "forbid": "--force" }', JSON.stringify(check));

capsuleTest("the shipped capsule passes from any folder, with every check proven", async (p) => {
  assert.equal(
    (await p.lc("verify", "--strict", { cwd: "draft-replies/red" })).stdout,
    "draft-replies: PASS (PG-1..PG-6)\n",
  );
  const { capsules: [{ proofs, promises }] } = await p.json("verify", RUNTIME);
  assert.equal(proofs, 18);
  assert.deepEqual(promises[0], { id: "PG-1", says: "The runtime exists", status: "kept" });
});

capsuleTest("each red fixture, put in place, gives one finding", async (p) => {
  const codes = [];
  for (
    const [red, file, expected] of [
      ["redirect", "skill/SKILL.md", "PG-2 forbidden-text"],
      ["skips-only-non-empty", "draft-replies.md", "PG-3 guard-broken"],
      ["sends", "draft-replies.md", "PG-4 forbidden-text"],
      ["larger-cap", "draft-replies.md", "PG-5 limit-broken"],
      ["unrouted", "router.md", "PG-6 required-text-missing"],
    ]
  ) {
    await p.sh(`git checkout -q . && cp red/${red}.md ${file}`, { cwd: "draft-replies" });
    assert.deepEqual(await found(p), [expected]);
    codes.push(expected.split(" ")[1]);
  }
  assert.ok(codes.every((code) => CAPSULE_RULES.some((rule) => rule.code === code)));
});

capsuleTest("a failure shows the place, the old wording and the new", async (p) => {
  const { stdout, stderr } = await p.lc("verify", "--runtime", "draft-replies/red/skips-only-non-empty.md", {
    exits: 1,
  });
  assert.deepEqual(stderr.split("\n").slice(0, 5), [
    "draft-replies: FAIL",
    "  PG-3: the guard was changed",
    "    at draft-replies/red/skips-only-non-empty.md:17 [guard-broken]",
    '    was: [ -e "replies/$ticket.md" ] && { echo "kept $ticket"; continue; }',
    '    now: [ -s "replies/$ticket.md" ] && { echo "kept $ticket"; continue; }',
  ]);
  assert.equal(stdout, "draft-replies: still kept: PG-1..PG-2, PG-4..PG-6\n");
});

capsuleTest("a missing file is one finding where an exists check watches it", async (p) => {
  p.remove(RUNTIME);
  assert.deepEqual(await found(p), ["PG-1 capsule-file-missing"]);
  p.remove("draft-replies/router.md");
  assert.deepEqual(await found(p), ["PG-1 capsule-file-missing", "PG-6 capsule-file-missing"]);
});

capsuleTest("a check that nothing can trip fails the capsule", async (p) => {
  for (
    const check of [{ require: ".*" }, { require: "(reply)?" }, { forbid: "a(?!)" }, {
      forbid: "--force",
      example: "--go",
    }, { forbid: "--force", except: "force" }]
  ) {
    await p.sh("git checkout -q .");
    addCheck(p, check);
    assert.deepEqual(await found(p), ["PG-3 check-cannot-fail"], JSON.stringify(check));
  }
});

capsuleTest("a red fixture has to break its own promise, and no other", async (p) => {
  p.append("draft-replies/red/sends.md", "\nPass --force.\n");
  p.replace("draft-replies/red/larger-cap.md", "80", "8");
  assert.deepEqual(await found(p), ["PG-4 red-fixture-wrong", "PG-5 red-fixture-wrong"]);
});

capsuleTest("a second match is a warning, and fails under --strict", async (p) => {
  p.append("draft-replies/router.md", "\nSee the notes on /draft-replies.\n");
  assert.deepEqual((await p.json("verify")).warnings.map(({ location }) => location), [
    "draft-replies/router.md:8",
  ]);
  assert.deepEqual(await found(p, ["."], { strict: true }), ["PG-6 ambiguous-match"]);
});

capsuleTest("--accept pins a rewording and keeps comments, but not a deletion", async (p) => {
  p.write(CAPSULE, p.read(CAPSULE).replace(/,\s+"red":.*\]/s, ""));
  p.replace(RUNTIME, "never overwrites a reply", "does not overwrite a reply");
  p.replace(RUNTIME, 'echo "kept', 'echo "left');
  assert.deepEqual(await found(p), ["PG-3 promise-not-stated", "PG-3 guard-broken"]);
  await p.lc("verify", "--accept", "PG-3");
  const accepted = p.read(CAPSULE);
  assert.match(accepted, /^\/\/ What.*does not overwrite.*left \$ticket/s);
  p.replace(RUNTIME, "Everything stays on this machine: a person sends the replies.", "");
  assert.match(
    (await p.lc("verify", "--accept", "PG-4", { exits: 1 })).stderr,
    /Cannot accept PG-4: the sentence is gone/,
  );
  await p.lc("verify", "--accept", "PG-9", { exits: 2 });
  assert.equal(p.read(CAPSULE), accepted);
});

capsuleTest("--blame follows a rename to the commit that broke the promise", async (p) => {
  const blame = async () => (await p.json("verify", "--blame", { exits: 1 })).findings[0];
  p.replace(RUNTIME, "[ -e", "[ -s");
  assert.match((await blame()).detail, /not committed yet/);
  const culprit = await p.commit();
  await p.sh(`git mv ${RUNTIME} draft-replies/new.md`);
  p.replace(CAPSULE, '"draft-replies.md"', '"new.md"');
  await p.commit();
  assert.equal((await blame()).commit, culprit);
});

capsuleTest("--blame names the commit on a merged branch, and a deletion", async (p) => {
  await p.sh("git checkout -q -b side");
  p.replace(RUNTIME, "[ -e", "[ -s");
  p.remove("draft-replies/router.md");
  const culprit = await p.commit();
  await p.sh("git checkout -q main");
  p.replace(RUNTIME, "# Draft replies", "# Replies");
  await p.sh("git commit -qam retitle && git merge -q --no-edit side", {
    env: { GIT_COMMITTER_DATE: "2090-01-01T00:00:00Z" },
  });
  const { findings } = await p.json("verify", "--blame", { exits: 1 });
  assert.deepEqual(findings.map(({ commit }) => commit), [culprit, culprit]);
});

capsuleTest("--coverage lists only the promises that no check covers", async (p) => {
  assert.deepEqual((await p.json("verify", "--coverage")).warnings, []);
  p.append(RUNTIME, "\nNever delete a ticket.\n");
  assert.match(
    (await p.lc("verify", "--coverage")).stdout,
    /draft-replies.md:23: no check covers: Never delete a ticket\./,
  );
  await p.lc("verify", "--coverage", "--strict", { exits: 1 });
});

capsuleTest("--init drafts promises, guards and limits, and never overwrites", async (p) => {
  await p.lc("verify", "--init", RUNTIME, { exits: 2 });
  p.remove(CAPSULE);
  await p.lc("verify", "--init", RUNTIME, "--strict");
  assert.deepEqual(await found(p, ["."], { runtime: p.path("draft-replies/red/skips-only-non-empty.md") }), [
    "PG-5 guard-broken",
  ]);
  p.append(RUNTIME, "\nOn Mondays take 20 tickets.\n");
  assert.deepEqual(await found(p), ["PG-4 limit-broken"]);

  p.write("draft-replies/tidy.md", "**Never:**\n- Delete a ticket\n");
  await p.lc("verify", "--init", "draft-replies/tidy.md");
  p.replace("draft-replies/tidy.md", "Never", "Always");
  assert.deepEqual(await found(p, ["draft-replies/tidy.capsule.jsonc"]), ["PG-2 promise-not-stated"]);
  await p.lc("verify", "--init", "draft-replies/router.md", { exits: 1 });
});

capsuleTest("--out writes each format, and marks it stale on bad input", async (p) => {
  const out = ["r.json", "r.sarif", "r.xml"].flatMap((name) => ["--out", name]);
  p.replace(RUNTIME, "at most 8", "at most 9");
  await p.lc("verify", ...out, { exits: 1 });
  assert.equal(JSON.parse(p.read("r.json")).findings[0].id, "PG-5");
  assert.equal(JSON.parse(p.read("r.sarif")).runs[0].results[0].ruleId, "limit-broken");
  assert.match(p.read("r.xml"), /tests="6" failures="1"/);
  p.write(CAPSULE, "{");
  await p.lc("verify", ...out, { exits: 2 });
  assert.equal(JSON.parse(p.read("r.json")).stale, true);
  assert.match(p.read("r.xml"), /errors="1"/);
});

capsuleTest("a leading slash is the project root, and an ignored .claude is searched", async (p) => {
  p.write(".gitignore", ".claude/\n");
  p.write(
    ".claude/a/capsule.jsonc",
    JSON.stringify({ files: { runtime: `/${RUNTIME}` }, promises: [{ id: 1, checks: [{ exists: true }] }] }),
  );
  assert.match((await p.lc("verify")).stdout, /^a: PASS \(1\)\ndraft-replies: PASS/);
  await p.lc("verify", { env: { CLAUDE_PROJECT_DIR: p.path(".claude") }, exits: 1 });
  await p.lc("verify", "--runtime", RUNTIME, { exits: 2 });
  await p.lc("verify", "draft-replies/red", { exits: 2 });
});

capsuleTest("a bad capsule is exit 2, with its line", async (p) => {
  p.write("../outside.md", "Hello.");
  Deno.symlinkSync(p.path("../outside.md"), p.path("draft-replies/link.md"));
  const force = '{ "forbid": "--force" }';
  const good = p.read(CAPSULE);
  p.append(RUNTIME, `\n${"a".repeat(60)}!\n`);
  for (
    const [old, bad, message] of [
      [force, '{ "forbids": "x" }', /:14: unknown kind of check "forbids"/],
      [force, '{ "forbid": "x", "sektion": "y" }', /:14: cannot use "sektion": unknown key/],
      [force, '{ "forbid": "x", "require": "y" }', /:14: one check cannot be both/],
      [force, '{ "forbid": "x", "forbid": "y" }', /:14: the key "forbid" stands twice/],
      [force, '{ "forbid": "(x" }', /:14: cannot use the regex/],
      [force, '{ "forbid": "(a+)+$" }', /:14: the regex .* ran away/],
      [force, '{ "limit": "(\\\\d)" }', /:14: "limit" needs/],
      [force, '{ "exists": true, "file": "other" }', /:14: "files" has no "other"/],
      ['"id": "PG-6"', '"id": "PG-5"', /:19: duplicate id/],
      ['[{ "exists": true }]', "[]", /:7: .*at least one check/],
      ['"router.md"', '"../../outside.md"', /:5: .*outside the project/],
      ['"router.md"', '"link.md"', /:5: .*outside the project/],
      ['"red/sends.md"', '"red/sent.md"', /:25: the red fixture .* does not exist/],
      ['"promise": "PG-1"', '"promise": "PG-0"', /:22: there is no promise/],
      ['"format": 1', '"format": 3', /:3: format version 3 is newer/],
    ]
  ) {
    p.write(CAPSULE, good.replace(old, () => bad));
    await assert.rejects(found(p), { exitCode: 2, message: new RegExp(`capsule\\.jsonc${message.source}`) });
  }
  assert.match((await p.lc("verify", { exits: 2 })).stderr, /capsule\.jsonc:3: format version/);
});
