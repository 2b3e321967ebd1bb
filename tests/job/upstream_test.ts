import assert from "node:assert/strict";
import { codes } from "../support/findings.ts";
import { projectTest } from "../support/project.ts";

const COLLEAGUE = "GIT_AUTHOR_EMAIL=colleague@example.invalid";
const gate = (p, exits = 0, cwd = ".") => p.json("gate", "--strict", { exits, cwd });

async function layOut(p) {
  p.write("rates.txt", "zone 50\n\n\n\n\nend\n");
  p.write("tests/zone.sh", "grep -qx 'zone 50' rates.txt\n");
  p.write("PLAN.md", "- [ ] T1 Charge postage\n");
  await p.commit();
}

const freeze = (p) =>
  p.lc("init", "j", "--from", "PLAN.md", "--suite", 'for test in tests/*.sh; do sh "$test" || exit 1; done');

/** A job with its item delivered, on a branch that had a commit of its own before the freeze. */
async function workOnBranch(p) {
  await layOut(p);
  await p.sh("git checkout -q -b work && echo begun > notes.txt");
  await p.commit();
  await freeze(p);
  await deliver(p);
  await p.commit();
}

async function deliver(p) {
  p.write("tests/postage.sh", "grep -q postage rates.txt\n");
  p.append("rates.txt", "postage 40\n");
  await p.lc("green", "T1", "--", "sh tests/postage.sh");
}

/** Changes code and its old test together. */
const WIDEN = "sed -i.old s/50/100/ rates.txt tests/zone.sh && rm *.old tests/*.old && git commit -qam widen";
const onMain = (p, line) => p.sh(`git checkout -q main && ${line} && git checkout -q work`);

projectTest("base moves with main through a merge, a rebase and a squash, also in a fresh clone", async (p) => {
  await workOnBranch(p);
  await onMain(p, WIDEN);
  await p.sh("git merge -q main -m merge");
  assert.match((await gate(p)).exitLine, /1 proven red→green .* 1 commit from main/);
  await p.sh("git clean -qfd && git reset -q --hard HEAD~1 && git rebase -q main");
  await gate(p);
  await p.sh("git clean -qfd && git checkout -qf main && git merge -q --squash work && git commit -qm squash");
  await p.sh("git branch -qD work && git clone -q --no-local . ../clone");
  const { exitLine, warnings } = await gate(p, 0, "../clone");
  assert.deepEqual([exitLine.match(/\d+ commits? from \S+/)[0], warnings], ["1 commit from origin/main", []]);
});

projectTest("an item that main delivers is not proven by the job", async (p) => {
  await workOnBranch(p);
  await onMain(p, "echo 'postage 40' >> rates.txt && git commit -qam postage");
  await p.sh("git merge -q main -m merge");
  assert.deepEqual(codes((await gate(p, 1)).findings), ["never-red"]);
});

projectTest("a commit on a local main that the remote lacks is the job's", async (p) => {
  await workOnBranch(p);
  await p.sh("git remote add origin ../nowhere && git update-ref refs/remotes/origin/main main");
  await onMain(p, WIDEN);
  await p.sh("git merge -q main -m merge");
  assert.deepEqual(codes((await gate(p, 1)).findings), ["old-checks-broken"]);
});

projectTest(
  "on main itself, the worker's commits are the job's without its folder too, and a colleague's are not",
  async (p) => {
    await layOut(p);
    await p.sh("git remote add origin ../nowhere");
    await freeze(p);
    const push = "git update-ref refs/remotes/origin/main main";
    await p.sh(`export ${COLLEAGUE} && ${WIDEN} && ${push}`);
    await deliver(p);
    await p.sh(`git add rates.txt tests && git commit -qm work && ${push}`);
    assert.match((await gate(p)).exitLine, /1 proven red→green .* 1 commit from origin\/main/);
    await p.sh(`git reset -q --soft HEAD~2 && git commit -qm mine && git add -A && git commit -qm job && ${push}`);
    assert.deepEqual(codes((await gate(p, 1)).findings), ["old-checks-broken"]);
  },
);

projectTest(
  "a branch too large to copy is frozen at its own commit, with a warning until that has a tag",
  async (p) => {
    await layOut(p);
    await p.sh("git checkout -q -b work && seq 300000 > numbers.txt");
    await p.commit();
    assert.match((await freeze(p)).stderr, /is not on main, so after a squash or a rebase/);
    await deliver(p);
    const [{ code, hint }] = (await gate(p)).warnings;
    assert.equal(code, "frozen-source-at-risk");
    await p.sh(/`(.*) && git push/.exec(hint)[1]);
    assert.deepEqual((await gate(p)).warnings, []);
  },
);

projectTest("a partial clone is told what it lacks, and the command that it is given helps", async (p) => {
  await workOnBranch(p);
  await p.sh(`git config uploadpack.allowFilter true && git clone -q --filter=blob:none "file://$PWD" ../clone`);
  const { stderr } = await p.lc("gate", { exits: 2, cwd: "../clone" });
  assert.match(stderr, /This is a partial clone/);
  await p.sh(/`(git [^`]+)`/.exec(stderr)[1], { cwd: "../clone" });
  await gate(p, 0, "../clone");
});
