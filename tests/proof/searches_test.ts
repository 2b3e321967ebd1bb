import assert from "node:assert/strict";
import { unlessBlind } from "../../lib/proof/blind_search.ts";
import { runCheck } from "../../lib/proof/check_run.ts";
import { projectTest } from "../support/project.ts";

const BLIND = {
  "! grep -rq old scr": "grep could not look: scr does not exist",
  "! LC_ALL=C grep -rqs -e old -m 1 src scr 2>/dev/null": "scr does not exist",
  'for f in src/*.ts; do ! grep -q old "$f"; done': "src/*.ts does not exist",
  "cd src && ! grep -q old b.js": "src/b.js does not exist",
  'test -z "$(grep -r old scr)"': "scr does not exist",
  '[ "$(grep -r old scr | wc -l)" -eq 0 ]': "scr does not exist",
  "if grep -rq old scr; then exit 1; fi": "scr does not exist",
  "sh -ec '! grep -rq old scr'": "scr does not exist",
  "! cat gone.js | grep -q old": "cat could not look: gone.js does not exist",
  "! find scr -name '*.js' | xargs grep -q old": "find could not look: scr does not exist",
  "! git grep -q old -- 'scr/*.js'": "git grep could not look: scr does not exist",
  "! git grep -q old scr": "scr does not exist",
  "! grep -rqE 'old(' src": "it failed with exit 2",
  "! grep -q old src": "it failed with exit 2",
  "PATH=/nowhere; ! rg -q old src": "rg could not look: it is not installed",
};

const SIGHTED = [
  "! grep -rq old src",
  "! test -e old.js",
  "! git grep -q old -- 'src/*.js' ':!docs'",
  "! git grep -q old HEAD",
  "[ ! -e gone.js ] || ! grep -q old gone.js",
  "grep -q fresh gone.js || grep -q fresh src/a.js",
  'set -eu; test -z "$(grep -r old src || true)"',
  "if command -v no_rg; then ! rg old src; else ! grep -rq old src; fi",
];

projectTest("a search that could not look is told from one that found nothing", async (p) => {
  p.write("src/a.js", "fresh\n");
  await p.commit();
  const run = async (line) => unlessBlind(await runCheck(line, { cwd: p.root }));
  for (const [line, cause] of Object.entries(BLIND)) {
    const { exit, passed, blind } = await run(line);
    assert.deepEqual([exit, passed, blind?.endsWith(cause) || blind], [0, false, true], line);
  }
  for (const line of SIGHTED) assert.ok((await run(line)).passed, line);
  assert.equal((await run("! grep -rq fresh src")).exit, 1);
});

projectTest("a job may remove what its proof searches, and may not move it", async (p) => {
  p.write("src/a.py", "def old_name(): return 3\n");
  p.write("PLAN.md", "- [ ] T1 Remove old_name\n");
  await p.commit();
  await p.lc("init", "j", "--from", "PLAN.md", "--mode", "done", "--suite", "test -f PLAN.md", "--expect", "1");
  assert.match((await p.lc("red", "T1", "--", "! grep -rq old_name scr", { exits: 1 })).stderr, /scr does not exist/);
  await p.lc("red", "T1", "--", "! grep -rq old_name src");
  p.remove("src");
  p.write("CHANGES.md", "old_name is gone\n");
  await p.lc("green", "T1");
  await p.lc("gate");

  p.write("lib/a.py", "def old_name(): return 3\n");
  const { findings: [{ code, message }] } = await p.json("gate", { exits: 1 });
  assert.deepEqual([code, message.endsWith("is now in lib/a.py")], ["proof-failed", true]);
  assert.match((await p.lc("green", "T1", { exits: 1 })).stderr, /is now in lib\/a\.py/);
});

projectTest("in an audit, a search of what is not there gives no verdict", async (p) => {
  p.write("src/a.py", "x = 1\n");
  p.write("SPEC.md", "- [ ] T1 No code calls eval\n");
  await p.commit();
  await p.lc("init", "j", "--from", "SPEC.md", "--mode", "known", "--expect", "1");
  const verdict = (folder, exits) =>
    p.lc("verdict", "T1", "--evidence", "SPEC.md:1", "--", `! grep -rq eval ${folder}`, { exits });
  await verdict("scr", 1);
  await verdict("src", 0);
  p.remove("src");
  assert.deepEqual((await p.json("gate", { exits: 1 })).findings.map(({ code }) => code), ["verdict-disagrees"]);
});
