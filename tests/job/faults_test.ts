import assert from "node:assert/strict";
import { fuzzing } from "../support/fuzzing.ts";
import { momentsIn, runUntil } from "../support/killing.ts";
import { isRunning, until } from "../support/processes.ts";
import { lcPath, projectTest } from "../support/project.ts";

const JOB = ".claude/loops/job";
const initArgs = (
  name,
) => [
  "init",
  name,
  "--from",
  "TODO.md",
  "--mode",
  "done",
  "--suite",
  "test -f TODO.md",
  "--allow-blocked",
  "1",
];

/** A job whose first item is done and whose second is blocked, so that its gate passes. */
async function start(p) {
  p.write("TODO.md", "- [ ] T1 Renew it\n- [ ] T2 Wait for the key\n");
  p.write("age", "old\n");
  await p.commit();
  await p.lc(...initArgs("job"));
  p.write("age", "new\n");
  await p.lc("green", "T1", "--", "grep -q new age");
  await p.lc("block", "T2", "--reason", "no key");
  p.env.LOOP_JOB = "job";
}

/** Each writing command, given a mark that its record has to hold, and the file that holds it. */
const WRITERS = {
  init: (mark) => [initArgs(mark), `.claude/loops/INDEX.md`],
  red: (mark) => [["red", "T2", "--", `test -f ${mark}`], `${JOB}/proofs.jsonl`],
  green: (mark) => [["green", "T1", "--note", mark, "--", "grep -q new age"], `${JOB}/verdicts.jsonl`],
  block: (mark) => [["block", "T2", "--reason", mark], `${JOB}/verdicts.jsonl`],
  decide: (mark) => [["decide", "--question", mark, "--resolution", "yes"], `${JOB}/decisions.jsonl`],
  amend: (mark) => [["amend", "--add", mark, "--reason", "more"], `${JOB}/scope.jsonl`],
  metric: (mark) => [["metric", mark, "n=1"], `${JOB}/metrics.jsonl`],
  publish: (
    mark,
  ) => [
    ["board", "publish", "--as", "a", "--fact", mark, "--evidence", "age", "--cause-by", "T1"],
    `${JOB}/bulletin.jsonl`,
  ],
  gate: (mark) => [["gate", "--headline", mark]],
};

for (const [name, writer] of Object.entries(WRITERS)) {
  projectTest(`killing ${name} at random moments loses no acknowledged record`, async (p) => {
    await start(p);
    const run = (mark, moment) => runUntil(p, ["lc", ...writer(mark)[0]], ".claude", moment);
    const whole = await run("mark-whole");
    assert.equal(whole.code, 0, whole.stderr);
    const acknowledged = ["mark-whole"];
    for (const [at, moment] of (await momentsIn(whole, fuzzing(2))).entries()) {
      const { code, isKilled, stderr } = await run(`mark-${at}-`, moment);
      assert.ok(code === 0 || isKilled, stderr);
      if (code === 0) acknowledged.push(`mark-${at}-`);
    }
    const [args, file] = writer("mark-last");
    await p.lc(...args);
    for (const mark of file ? acknowledged : []) assert.ok(p.read(file).includes(mark), `${mark} is lost`);
    const { findings } = await p.json("gate", { exits: [0, 1] });
    assert.deepEqual(findings.filter(({ code, id }) => !(code === "no-verdict" && id.startsWith("A-"))), []);
  });
}

for (const signal of ["SIGINT", "SIGTERM", "SIGKILL"]) {
  projectTest(`${signal} during a check ends its descendants, and the next run works`, async (p) => {
    await start(p);
    const child = p.spawn([
      lcPath(),
      "red",
      "T2",
      "--",
      "sleep 600 & echo $! > ../pid.new; mv ../pid.new ../pid; wait",
    ]);
    await until(() => p.exists("../pid"));
    child.kill(signal);
    assert.equal((await child.output()).code, { SIGINT: 130, SIGTERM: 143, SIGKILL: 137 }[signal]);
    await until(async () => !await isRunning(p.read("../pid")), 5);
    await p.lc("gate");
  });
}

/** Runs a script with the job folder on a file system of its own, which a private mount namespace keeps to this test. */
function onOwnDisk(p, script) {
  const mount = `cp -r ${JOB} ../copy && mount -t tmpfs -o size=256k none ${JOB} && cp -r ../copy/. ${JOB}`;
  return p.sh(`unshare -rm sh -c '${mount} && ${script}'`);
}

const canMount = new Deno.Command("sh", { args: ["-c", "unshare -rm mount -t tmpfs none /tmp"] }).outputSync().success;
const HARDSHIPS = {
  "No space left on device": `{ cat /dev/zero > ${JOB}/filler 2>/dev/null; true; }`,
  "Read-only file system": `mount -o remount,ro ${JOB}`,
};
for (const [cause, prepare] of Object.entries(HARDSHIPS)) {
  projectTest(`"${cause}" is a clear error, and the old files stay whole`, async (p) => {
    await start(p);
    const steps = `lc block T2 --reason ${"x".repeat(9000)} 2>&1; echo exit $?; lc gate 2>&1; echo exit $?`;
    const said = await onOwnDisk(p, `${prepare}; ${steps}; diff -r -x filler ../copy ${JOB}`);
    assert.match(
      said,
      new RegExp(
        `^lc: Cannot write "\\S+verdicts.jsonl": ${cause}\nexit 2\nlc: Cannot write "\\S+REPORT.md": ${cause}\nexit 2$`,
      ),
    );
  }, { skip: !canMount && "this machine cannot mount a small disk" });
}
