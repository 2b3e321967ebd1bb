// What a real machine does to lc: sandboxes, git hooks, signals, full disks and odd files.
import assert from "node:assert/strict";
import { isRunning, until } from "../support/processes.ts";
import { lcPath, projectTest } from "../support/project.ts";

const onBranch = (suite) => ["gate", "--base", "main", "--suite", suite];

async function changeOnBranch(p) {
  p.write("rate.sh", "1\n");
  await p.commit();
  await p.sh("git checkout -q -b work && echo 2 > rate.sh");
}

projectTest("a state folder that cannot be written gives way to a private temporary one, said once", async (p) => {
  await changeOnBranch(p);
  p.write("../home/.local", "");
  p.env.TMPDIR = p.path("../tmp");
  const gate = () => p.lc(...onBranch("grep -q 2 rate.sh"));
  assert.match(
    (await gate()).stderr,
    /^note: .* cannot be written, so lc keeps its scratch trees in .*\/tmp\/lc-\d+\n/,
  );
  assert.doesNotMatch((await gate()).stderr, /note:/);
  assert.equal(Deno.statSync(p.path(`../tmp/lc-${Deno.uid()}`)).mode & 0o777, 0o700);
  assert.match((await p.lc("doctor")).stdout, /note +state: .* cannot be written, so .* is used/);
});

projectTest("from a git hook, a check cannot reach the user's index", async (p) => {
  await changeOnBranch(p);
  await p.sh("cp .git/index .git/index.lock");
  const env = { GIT_INDEX_FILE: p.path(".git/index.lock") };
  await p.lc(...onBranch("touch junk && git add junk && grep -q 2 rate.sh"), { env });
  assert.equal(await p.sh("git ls-files", { env }), "rate.sh");
});

projectTest("a read-only folder that a check leaves does not block the next tree", async (p) => {
  await changeOnBranch(p);
  p.write("node_modules/a/index.js", "");
  const lock = (folder) => `mkdir -p ${folder}/in && touch ${folder}/in/x && chmod 555 ${folder}/in ${folder}`;
  const gate = [lcPath(), ...onBranch(`${lock("cache")} && ${lock("node_modules/a")} && grep -q 2 rate.sh`)];
  // Without these rights, root is held to a folder's mode like anyone else.
  const asUser = Deno.uid() === 0 ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] : [];
  for (const _ of [1, 2]) assert.match((await p.run([...asUser, ...gate])).all, /GATE PASSED .* proven/);
  await p.sh("chmod -R u+w ../home");
}, { needs: Deno.uid() === 0 ? ["setpriv"] : [] });

async function hangUp(p, wrapper) {
  const suite = `setsid sleep 60 >/dev/null 2>&1 & echo $! > '${p.path("../pid")}'; sleep 1; grep -q 2 rate.sh`;
  const child = p.spawn([...wrapper, lcPath(), ...onBranch(suite)]);
  await until(() => p.exists("../pid") && p.read("../pid"));
  const pid = p.read("../pid").trim();
  child.kill("SIGHUP");
  const { code } = await child.output();
  p.remove("../pid");
  return { code, isLeft: await isRunning(pid) };
}

projectTest("SIGHUP ends a check's detached server, and under nohup ends nothing", async (p) => {
  await changeOnBranch(p);
  assert.deepEqual(await hangUp(p, []), { code: 129, isLeft: false });
  assert.deepEqual(await hangUp(p, ["env", "_=/usr/bin/nohup", "nohup"]), { code: 0, isLeft: false });
}, { skip: Deno.build.os !== "linux" && "only Linux finds a detached process" });

projectTest("a full disk under stderr, and a folder that is deleted meanwhile, give exit 2", async (p) => {
  assert.equal((await p.run(["sh", "-c", "lc status 2>/dev/full"])).code, 2);
  await changeOnBranch(p);
  p.write("sub/a.txt", "");
  const { code, stderr } = await p.run(["lc", ...onBranch(`rm -rf '${p.path("sub")}'`), "--out", "a.md"], {
    cwd: "sub",
  });
  assert.deepEqual([code, stderr.match(/^lc: .*/m)?.[0]], [2, "lc: The working folder was deleted"]);
}, { skip: Deno.build.os !== "linux" && "there is no /dev/full" });

projectTest("a FIFO in a folder is passed over", async (p) => {
  p.write("a.md", "- [ ] T1 Add the rates\n");
  await p.sh("mkfifo b.md .env && ln -s b.md c.md");
  assert.match(await p.sh("timeout 20 lc init j --from . --mode done --suite 'test -f a.md'"), /Froze 1 item/);
});

projectTest("a hook with another state folder finds the job's owner, also below the top, and its pass", async (p) => {
  p.write("web/PLAN.md", "- [ ] T1 Add the rates\n");
  await p.commit();
  const inSandbox = { cwd: "web", env: { XDG_STATE_HOME: p.path("../tmp"), CURSOR_CONVERSATION_ID: "c-7" } };
  const stop = async (id) =>
    JSON.parse((await p.lc("hook", "stop", { stdin: JSON.stringify({ conversation_id: id }) })).stdout);
  await p.lc("init", "j", "--here", "--from", "PLAN.md", "--suite", "test -f PLAN.md", inSandbox);
  assert.match((await stop("c-7")).followup_message, /1 of 1 item left/);
  assert.doesNotMatch(await p.sh("git status --short -uall"), /sessions/);
  p.write("web/rates", "1\n");
  await p.lc("green", "T1", "--", "test -f rates", inSandbox);
  await p.lc("gate", inSandbox);
  assert.deepEqual(await stop("c-7"), {});
});
