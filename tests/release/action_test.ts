import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { allCommands } from "../../cli/release/generated.ts";
import { VERSION } from "../../cli/version.ts";
import { projectTest, REPOSITORY } from "../support/project.ts";
import { finishJob, localRelease } from "./support.ts";
import { ACTION, runAction, SCRIPTS } from "./workflow_runner.ts";

Deno.test("no expression is pasted into a script", () => {
  assert.ok(SCRIPTS.length > 0);
  for (const { run } of SCRIPTS) assert.ok(!run.includes("${{"));
});

Deno.test("each flag of the gate is an input that reaches it, but for those of a plain ledger", async () => {
  const flags = (await allCommands()).find(({ path }) => path === "lc gate").flags.map(({ long }) => long.slice(2));
  const setByTheAction = ["json", "remaining", "branch", "approved", "fresh"];
  const script = Deno.readTextFileSync(`${REPOSITORY}/cli/action/gate.sh`);
  assert.match(script, /^flags=\(--fresh /m);
  const { env } = SCRIPTS.find(({ id }) => id === "gate");
  for (const flag of flags.slice(0, flags.indexOf("mode")).filter((flag) => !setByTheAction.includes(flag))) {
    const variable = `INPUT_${flag.toUpperCase().replaceAll("-", "_")}`;
    assert.ok(flag in ACTION.inputs && env[variable] === `\${{ inputs.${flag} }}`, flag);
    assert.match(script, new RegExp(`^ *(values?|switch) ${flag} "\\$\\{?${variable}\\b`, "m"));
  }
});

projectTest("with a seal it gates the job strictly, and keeps the SARIF of a failure too", async (p) => {
  const inputs = { release: await localRelease(p), seal: await finishJob(p) };
  const passed = await runAction(p, inputs);
  assert.deepEqual([passed.code, passed.codes], [0, []], passed.all);
  assert.match(passed.summary, /Verdict: DELIVERED/);
  const other = await runAction(p, { ...inputs, seal: "0".repeat(12) });
  assert.deepEqual([other.code, other.codes], [1, ["seal-differs"]]);

  await p.lc("amend", "--setup", "test -f plan.md", "--reason", "an exception");
  const { seal } = await p.json("status");
  assert.deepEqual((await runAction(p, { ...inputs, seal })).codes, ["strict-exception"]);
  assert.equal((await runAction(p, { ...inputs, seal, strict: "false" })).code, 0);
});

projectTest("with a base it gates the branch, whose name stays text", async (p) => {
  const base = "a'\"$(touch${IFS}ran)";
  p.write("greet.sh", "echo todo\n");
  p.write("tests/greet_test.sh", "sh greet.sh | grep -q todo\n");
  await p.commit();
  await p.run(["git", "branch", base]);
  for (const path of ["greet.sh", "tests/greet_test.sh"]) p.replace(path, "todo", "hello");
  await p.commit();
  const inputs = { release: await localRelease(p), base, suite: "sh 'tests/greet_test.sh'" };
  assert.deepEqual((await runAction(p, inputs)).codes, ["old-checks-broken"]);
  const waived = await runAction(p, { ...inputs, waive: "\ntests/greet_test.sh\n" });
  assert.equal(waived.code, 0, waived.all);
  assert.ok(!p.exists("ran"));
});

projectTest("bad inputs end in 2, with nothing to upload", async (p) => {
  const release = await localRelease(p);
  assert.match((await runAction(p, { release })).summary, /No current report[^]*no git repository/);
  for (const inputs of [{ seal: "0".repeat(12), strict: "yes" }, { base: "main" }, { release: "" }]) {
    const { code, codes } = await runAction(p, { release, ...inputs });
    assert.deepEqual([code, codes], [2, undefined], JSON.stringify(inputs));
  }
});

projectTest("by default it installs its own version from its own repository", async (p) => {
  const downloads = "../server/owner/lc/releases/download";
  await p.sh(`mkdir -p ${downloads} && mv '${await localRelease(p)}' ${downloads}/v${VERSION}`);
  const origin = {
    github: { action_repository: "owner/lc" },
    env: { GITHUB_SERVER_URL: pathToFileURL(p.path("../server")).href },
  };
  assert.match((await runAction(p, { seal: "0".repeat(12) }, origin)).all, /There is no job/);
}, { needs: ["curl"] });

projectTest("actionlint accepts the workflows, and a workflow that uses the action", async (p) => {
  await p.sh('git init -q && cp -R "$FROM/.github" "$FROM/action.yml" .', { env: { FROM: REPOSITORY } });
  const docs = Deno.readTextFileSync(`${REPOSITORY}/docs/pull-requests.md`);
  p.write(".github/workflows/gate.yml", /```yaml\n([^`]*)```/.exec(docs)[1].replace(/OWNER\/lc@\S+/, "./"));
  await p.sh("actionlint");
}, { needs: ["actionlint"] });
