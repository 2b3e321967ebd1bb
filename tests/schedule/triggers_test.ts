import assert from "node:assert/strict";
import { XMLParser, XMLValidator } from "npm:fast-xml-parser@5.12.1";
import { parse, parseAllDocuments } from "npm:yaml@2.9.1";
import { InputError } from "../../lib/errors.ts";
import { githubWorkflow } from "../../lib/schedule/triggers/github.ts";
import { findProgram, runTool } from "../../lib/system/programs.ts";
import { until } from "../support/processes.ts";
import { projectTest as testWithProject } from "../support/project.ts";
import { define, runNames, SCANNER, scans, weekly } from "./support.ts";

// A trigger starts the program that registered it, which in process would be this file.
const projectTest = (name, body, options) => testWithProject(name, body, { endToEnd: true, ...options });

const AWKWARD = `a 'b' "c" 100% $HOME $(id) \\\\ <&> é`;
const NAME = `it's "50%" $(id) \${{ x }} <&>`;
const mountsRefused = findProgram("unshare") && (await runTool("unshare", ["--mount", "true"])).exit !== 0;
const linuxOnly = Deno.build.os !== "linux" && "it needs Linux";
const print = async (p, target, name = "weekly") => (await p.lc("schedule", "print", name, "--for", target)).stdout;

/** A `crontab` that keeps its table in the project's scratch folder. */
function fakeCrontab(p) {
  p.stub(
    "crontab",
    `t=${p.scratch}/table
if [ "$1" != -l ]; then cat > $t; elif [ -e $t ]; then cat $t; else echo no crontab for test >&2; exit 1; fi`,
  );
}

/** A program that records its calls, and succeeds. */
const recorder = (p, name) => p.stub(name, `echo "$*" >> ${p.scratch}/calls`);

async function awkward(p, ...flags) {
  p.env.XDG_STATE_HOME = p.path(`../${AWKWARD}`);
  await weekly(p, "", "--name", NAME, ...flags);
}

function readXml(text) {
  assert.equal(XMLValidator.validate(text), true);
  return new XMLParser({ htmlEntities: true }).parse(text);
}

projectTest("cron: the user's lines are kept byte for byte, and each schedule has one entry", async (p) => {
  fakeCrontab(p);
  const theirs = Uint8Array.from(
    "MAILTO=\n# caf\xe9\n5 4 * * * lc schedule tick --mine\n",
    (c) => c.charCodeAt(0),
  );
  p.write("../table", theirs);
  await weekly(p, "", "--via", "cron");
  await weekly(p, "", "--via", "cron", "--at", "08:05");
  await weekly(p, "", "--via", "cron", "--name", "other");
  const times = () => p.read("../table").match(/^\S+(?= \* \* \* \* )/gm);
  assert.deepEqual(times(), ["5,20,35,50", "2,17,32,47"]);
  await weekly(p, "", "--via", "none");
  assert.deepEqual(times(), ["2,17,32,47"]);
  await p.lc("schedule", "remove", "other");
  assert.deepEqual(Deno.readFileSync(p.path("../table")), theirs);
  await p.lc("schedule", "run", "other", { exits: 2 });
});

projectTest("cron: a table that cannot be read is left alone", async (p) => {
  p.stub("crontab", `[ "$1" = -l ] || touch ${p.scratch}/written; echo Permission denied >&2; exit 1`);
  const { stderr } = await weekly(p, "", "--via", "cron", { exits: 2 });
  assert.match(stderr, /Permission denied/);
  assert.ok(!p.exists("../written") && !p.exists(".claude"));
});

projectTest("cron: it is chosen where systemd does not answer, and a lost entry is noticed", async (p) => {
  fakeCrontab(p);
  p.stub("systemctl", "exit 1");
  assert.equal((await p.json("schedule", "weekly", "--run", "true")).via, "cron");
  assert.equal((await p.lc("schedule", "list")).stderr, "");
  p.replace("../table", "\n2,", "\n#2,");
  assert.match((await p.lc("schedule", "list")).stderr, /cron trigger is gone/);
}, { skip: linuxOnly });

projectTest("cron: an awkward path survives a cron that unescapes percent signs", async (p) => {
  await awkward(p);
  const entry = await print(p, "cron", NAME);
  assert.doesNotMatch(entry, /(?<!\\)%/);
  const command = entry.split("\n")[1].replace(/^(\S+ ){5}/, "").replace(/\\([%\\])/g, "$1");
  await p.sh(command, { cwd: "..", env: { XDG_STATE_HOME: "", LOOP_NOW: "2027-02-01T00:00:00Z" } });
  assert.equal(scans(p), 2);
});

projectTest("cron: a real daemon fires the tick", async (p) => {
  const spool = p.path("../spool");
  Deno.mkdirSync(spool);
  p.stub("crontab", `exec busybox crontab -c ${spool} "$@"`);
  const env = { XDG_STATE_HOME: p.path(`../${AWKWARD}`), LOOP_NOW: "2020-01-01T00:00:00Z" };
  p.write("findings.txt", "");
  await p.lc("schedule", "* * * * *", "--name", "weekly", "--run", SCANNER, "--via", "cron", { env });
  // BusyBox writes /run/crond.pid whatever its spool is, so it gets a /run of its own.
  const daemon = `mount -t tmpfs none /run && exec busybox crond -f -c ${spool} -L ${p.scratch}/crond.log`;
  const crond = p.spawn(["unshare", "--mount", "sh", "-c", daemon], { env: { DENO_DIR: p.path("../deno") } });
  const log = `../${AWKWARD}/lc/schedules/tick.log`;
  try {
    await until(() => p.exists(log) && p.read(log).includes("weekly: no change"), 100);
  } finally {
    crond.kill();
    await crond.output();
  }
  assert.equal(runNames(p).length, 2);
}, { needs: ["busybox", "unshare"], skip: mountsRefused && "this user may not make a mount namespace" });

projectTest("systemd: the units pass systemd-analyze, and are taken away again", async (p) => {
  recorder(p, "systemctl");
  await awkward(p, "--via", "systemd");
  const folder = "../home/.config/systemd/user";
  const units = () => [...Deno.readDirSync(p.path(folder))].map(({ name }) => name).sort();
  const [service, timer] = units();
  const verified = await p.run(["systemd-analyze", "verify", `./${service}`, `./${timer}`], { cwd: folder });
  assert.deepEqual([verified.code, verified.all], [0, ""]);
  assert.ok(
    p.read(`${folder}/${service}`).includes(String.raw`/a 'b' \"c\" 100%% $$HOME $$(id) \\\\ <&> é"`),
  );
  await p.lc("schedule", "remove", NAME);
  assert.deepEqual(units(), []);
  assert.match(
    p.read("../calls"),
    new RegExp(`--user enable --now ${timer}\n--user disable --now ${timer}\n`),
  );
}, { needs: ["systemd-analyze"] });

projectTest("systemd: units that cannot be enabled are not left behind", async (p) => {
  p.stub("systemctl", "echo Failed to connect to bus >&2; exit 1");
  assert.match((await weekly(p, "", "--via", "systemd", { exits: 2 })).stderr, /connect to bus/);
  assert.deepEqual([...Deno.readDirSync(p.path("../home/.config/systemd/user"))], []);
});

projectTest("launchd: the agent holds each word as it is", async (p) => {
  recorder(p, "launchctl");
  await awkward(p, "--via", "launchd");
  const [, file] = /bootstrap gui\/\d+ (.*)/.exec(p.read("../calls"));
  const [words, times] = readXml(p.read(file)).plist.dict.array;
  assert.deepEqual(words.string.slice(-4), ["schedule", "tick", "--state-home", p.env.XDG_STATE_HOME]);
  assert.deepEqual(times.dict.map(({ integer }) => integer), [2, 17, 32, 47]);
  await p.lc("schedule", "remove", NAME);
  assert.ok(!p.exists(file));
});

projectTest("schtasks: the task runs on a battery, and quotes as Windows does", async (p) => {
  p.stub("schtasks", `echo "$1" >> ${p.scratch}/calls; [ "$1" != /create ] || cp "$5" ${p.scratch}/task.xml`);
  await awkward(p, "--via", "schtasks");
  const { Settings, Actions } =
    readXml(new TextDecoder("utf-16le").decode(Deno.readFileSync(p.path("../task.xml")))).Task;
  assert.deepEqual([Settings.DisallowStartIfOnBatteries, Settings.StartWhenAvailable], [false, true]);
  assert.ok(Actions.Exec.Arguments.endsWith(`--state-home "${p.env.XDG_STATE_HOME.replaceAll('"', '\\"')}"`));
  await p.lc("schedule", "remove", NAME);
  assert.match(p.read("../calls"), /\/delete/);
  await weekly(p, "", "--via", "schtasks", { exits: 2, env: { XDG_STATE_HOME: p.path("../%TEMP%") } });
});

projectTest("github: the workflow passes actionlint", async (p) => {
  const workflow = githubWorkflow(define(p, { name: NAME, cron: "5 6 * * 6-7", zone: "Europe/Berlin" }));
  assert.deepEqual(parse(workflow).on.schedule, [{ cron: "5 6 * * 0,6", timezone: "Europe/Berlin" }]);
  const linted = await p.run(["actionlint", "-"], { stdin: workflow });
  assert.deepEqual([linted.code, linted.all], [0, ""]);
  assert.throws(() => githubWorkflow(define(p, { cron: "* * * * *" })), InputError);
}, { needs: ["actionlint"] });

projectTest("github: the workflow's steps carry the runs from one clone to the next", async (p) => {
  define(p);
  await p.commit();
  const { env, steps } = parse(await print(p, "github")).jobs.audit;
  const summaries = [];
  for (const [turn, findings] of ["a.py:1: one\n", "a.py:1: two\n", "a.py:1: two\n"].entries()) {
    const [cwd, temporary] = [`../clone ${turn}`, p.path(`../temp ${turn}`)];
    await p.sh(`git clone -q . '${cwd}' && mkdir '${temporary}'`);
    p.write(`${cwd}/findings.txt`, findings);
    const runner = {
      ...env,
      HOME: temporary,
      RUNNER_TEMP: temporary,
      GITHUB_STEP_SUMMARY: `${temporary}/summary`,
    };
    for (const { name, run } of steps.slice(2)) {
      const { code, all } = await p.run(["bash", "-eo", "pipefail", "-c", run], { cwd, env: runner });
      assert.equal(code, name === "Audit" && turn === 1 ? 1 : 0, all);
    }
    summaries.push(p.read(runner.GITHUB_STEP_SUMMARY).split("\n")[0]);
  }
  assert.deepEqual(summaries, [
    "# weekly: baseline · 1 finding open",
    "# weekly: 1 new · 1 fixed",
    "# weekly: no change · 1 persisting",
  ]);
});

projectTest(
  "kubernetes: the CronJob forbids overlap and retries, and keeps its runs on a volume",
  async (p) => {
    define(p, { name: NAME });
    const [job, claim] = parseAllDocuments(await print(p, "kubernetes", NAME)).map((document) => document.toJS());
    const { backoffLimit, template: { spec: { containers: [container], volumes } } } = job.spec.jobTemplate.spec;
    assert.match(job.metadata.name, /^[a-z][a-z0-9-]{0,50}[a-z0-9]$/);
    assert.deepEqual([job.spec.schedule, job.spec.concurrencyPolicy, backoffLimit], [
      "17 9 * * 1",
      "Forbid",
      0,
    ]);
    assert.equal(container.command.at(-1), NAME.replace("$(", () => "$$("));
    assert.equal(container.volumeMounts[0].mountPath, `/project/.claude/loops/${NAME}/runs`);
    assert.equal(volumes[0].persistentVolumeClaim.claimName, claim.metadata.name);
  },
);
