import assert from "node:assert/strict";
import { LIMITS } from "../../lib/limits.ts";
import { sleep } from "../../lib/system/clock.ts";
import { runCommand } from "../../lib/system/run.ts";
import { projectTest } from "../support/project.ts";

async function assertEnds(pid) {
  const alive = () => {
    try {
      return !/\) Z /.test(Deno.readTextFileSync(`/proc/${pid}/stat`));
    } catch {
      return false;
    }
  };
  for (let tries = 0; tries < 100 && alive(); tries++) await sleep(50);
  assert.ok(pid > 0 && !alive(), `process ${pid} is still running`);
}

projectTest("a command's exit code and both streams come back in order", async (p) => {
  const run = await runCommand("echo a; echo b >&2; cat; echo c; exit 3", { cwd: p.root });
  assert.deepEqual([run.exit, run.timedOut, run.output], [3, false, "a\nb\nc\n"]);
  assert.equal((await runCommand(["no-such-program"], { cwd: p.root })).exit, 127);
  assert.equal((await runCommand("kill -9 $$", { cwd: p.root })).exit, 137);
});

projectTest("input and a separate standard output are given on request", async (p) => {
  const run = await runCommand("cat; echo noise >&2", {
    cwd: p.root,
    stdin: "é\n",
    stdoutFile: p.path("out"),
  });
  assert.deepEqual([p.read("out"), run.output], ["é\n", "noise\n"]);
});

for (const [kind, prefix] of Object.entries({ plain: "", "new session": "setsid", "bare": "env -i" })) {
  projectTest(`a ${kind} background child is ended with its command`, async (p) => {
    const run = await runCommand(`${prefix} sleep 600 & echo $!`, { cwd: p.root });
    await assertEnds(Number(run.output));
  }, { skip: Deno.build.os !== "linux" && "it needs Linux" });
}

projectTest("a command that ignores SIGTERM still times out", async (p) => {
  const run = await runCommand("trap '' TERM; sleep 600 & echo $!; wait", { cwd: p.root, timeoutSeconds: 1 });
  assert.equal(run.timedOut, true);
  await assertEnds(Number(run.output));
}, { skip: Deno.build.os !== "linux" && "it needs Linux" });

projectTest("long output is cut in memory and whole in the log", async (p) => {
  const size = LIMITS.outputBytes * 2;
  const run = await runCommand(`echo first; yes | head -c ${size}; echo last`, {
    cwd: p.root,
    log: p.path("log"),
  });
  assert.ok(run.output.length <= LIMITS.outputBytes + 10);
  assert.ok(run.output.startsWith("first\n") && run.output.endsWith("last\n"));
  assert.equal(Deno.statSync(p.path("log")).size, size + 11);
});
