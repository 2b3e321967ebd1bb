import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { parse } from "npm:yaml@2.9.1";
import { VERSION } from "../../cli/version.ts";
import { projectTest, REPOSITORY } from "../support/project.ts";
import { finishJob, localRelease } from "./support.ts";

const ACTION = parse(Deno.readTextFileSync(`${REPOSITORY}/action.yml`));
const SCRIPTS = ACTION.runs.steps.filter(({ run }) => run);

/** Runs the action's scripts as a runner does, with no `lc` but the one that they install. */
async function runAction(p, inputs, { repository = "", server = "" } = {}) {
  const temp = Deno.makeTempDirSync({ dir: p.scratch });
  const files = ["GITHUB_PATH", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY"].map((
    name,
  ) => [name, `${temp}/${name}`]);
  for (const [, path] of files) p.write(path, "");
  const evaluate = (expression) => {
    if (expression === "${{ github.action_repository }}") return repository;
    const [, name] = /^\$\{\{ inputs\.([\w-]+) \}\}$/.exec(expression);
    return inputs[name] ?? ACTION.inputs[name].default ?? "";
  };
  let done;
  for (const { run, env } of SCRIPTS) {
    done = await p.run(["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", run], {
      env: {
        ...Object.fromEntries([
          ...files,
          ...Object.entries(env).map(([name, value]) => [name, evaluate(value)]),
        ]),
        PATH: p.read(`${temp}/GITHUB_PATH`).replaceAll("\n", ":") + Deno.env.get("PATH"),
        RUNNER_TEMP: temp,
        GITHUB_ACTION_PATH: REPOSITORY,
        GITHUB_SERVER_URL: server,
      },
    });
    if (done.code !== 0) break;
  }
  const sarif = /^sarif=(.*)$/m.exec(p.read(`${temp}/GITHUB_OUTPUT`))?.[1];
  const results = sarif && JSON.parse(p.read(sarif)).runs[0].results;
  const codes = results?.filter(({ level }) => level === "error").map(({ ruleId }) => ruleId);
  return { ...done, codes, summary: p.read(`${temp}/GITHUB_STEP_SUMMARY`) };
}

Deno.test("no expression is pasted into a script", () => {
  assert.equal(SCRIPTS.length, 2);
  for (const { run } of SCRIPTS) assert.ok(!run.includes("${{"));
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
  for (const inputs of [{}, { seal: "0".repeat(12), strict: "yes" }, { base: "main" }, { release: "" }]) {
    const { code, codes } = await runAction(p, { release, ...inputs });
    assert.deepEqual([code, codes], [2, undefined], JSON.stringify(inputs));
  }
});

projectTest("by default it installs its own version from its own repository", async (p) => {
  const downloads = "../server/owner/lc/releases/download";
  await p.sh(`mkdir -p ${downloads} && mv '${await localRelease(p)}' ${downloads}/v${VERSION}`);
  const origin = { repository: "owner/lc", server: pathToFileURL(p.path("../server")).href };
  assert.match((await runAction(p, { seal: "0".repeat(12) }, origin)).stderr, /There is no job/);
}, { needs: ["curl"] });

projectTest("actionlint accepts the workflows, and a workflow that uses the action", async (p) => {
  await p.sh('git init -q && cp -R "$FROM/.github" "$FROM/action.yml" .', { env: { FROM: REPOSITORY } });
  const docs = Deno.readTextFileSync(`${REPOSITORY}/docs/install.md`);
  p.write(".github/workflows/gate.yml", /```yaml\n([^`]*)```/.exec(docs)[1].replace(/OWNER\/lc@\S+/, "./"));
  await p.sh("actionlint");
}, { needs: ["actionlint"] });
