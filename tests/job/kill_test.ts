// Each command is killed on a copy of one job, and has to leave it between where it was and where it would end.
import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { codesWithIds } from "../support/findings.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { momentsIn, runUntil } from "../support/killing.ts";
import { jsonl, projectTest } from "../support/project.ts";

const JOB = ".claude/loops/post";
const SKILL = ".claude/skills/release";
const USERS_FILES = ["PLAN.md", `${SKILL}/SKILL.md`, `${SKILL}/capsule.jsonc`];

/** TAP tests, each of which looks in rates.txt for the last word of its name. */
const testsNamed = (...names) =>
  names.map((name, at) =>
    `grep -q ${name.split(" ").at(-1)} rates.txt && echo 'ok ${at + 1} - ${name}' || ` +
    `{ echo 'not ok ${at + 1} - ${name}'; failed=1; }\n`
  ).join("") + `echo 1..${names.length}; test -z "$failed"\n`;

/** T1 is done, but for a cap that a second check looks for. T2 and T3 are built and not recorded, and T4 is manual. */
async function start(p) {
  const claims = ["Charge postage, at most 45", "Charge a fee", "Grant a rebate", "Ask the clerk", "Name the zones"];
  p.writeAll({
    "PLAN.md": claims.map((claim, at) => `- [ ] T${at + 1} ${claim}\n`).join(""),
    "rates.txt": "zones\n",
    "tests/all.sh": testsNamed("has zones"),
  });
  p.copyFixture("skills", dirname(SKILL));
  await p.lc("verify", "--init", SKILL);
  p.append(`${SKILL}/SKILL.md`, "\nNever publish on a Friday.\n");
  await p.commit();
  await p.lc("init", "post", "--from", "PLAN.md", "--suite", "sh tests/all.sh", "--manual", "T4");
  p.append("rates.txt", "postage\nfee\nrebate\n");
  p.write("tests/all.sh", testsNamed("has zones", "T2 fee", "T3 rebate"));
  await p.lc("green", "T1", "--", "grep -q postage rates.txt");
  p.write("tests/cap.sh", "grep -q 'postage 45' rates.txt\n");
  p.env.SECOND_CHECK = p.path("tests/cap.sh");
}

const CHALLENGE = ["challenge", "T1", "--with", "tests/cap.sh", "--", "sh tests/cap.sh"];

/** Becomes the program after it, with a terminal on which "yes" is typed. */
const SAYING_YES = [
  "python3",
  "-Sc",
  "import os, sys; own, its = os.openpty(); os.write(own, b'yes\\n'); os.set_inheritable(own, True); " +
  "os.dup2(its, 0); os.execvp(sys.argv[1], sys.argv[1:])",
];

function keptRunsFolder(p) {
  const jobs = p.path("../home/.local/state/lc/jobs");
  return readdirSync(jobs).map((name) => `${jobs}/${name}/scratch/.kept`).find((path) => p.exists(path));
}

/** A kept run that was wrong would let this claim through, since its proof passes on base too. */
function claimFalsely(p) {
  const cited = { evidence: ["rates.txt:1"], fix: "rates.txt:2", fix_verdict: "PASS" };
  const row = { id: "T5", verdict: "PASS", proof_cmd: "grep -q zones rates.txt", ...cited };
  p.append(`${JOB}/verdicts.jsonl`, jsonl([row]));
}

/**
 * `arrange` prepares each run, and may give another folder than the project's to aim the kills at. With a `wrapper`,
 * even an empty one, the second run has a process of its own too.
 */
const WRITERS = {
  "challenge": { args: CHALLENGE },
  "review": {
    args: ["review", "--", `cp "$SECOND_CHECK" tests/cap.sh; lc ${CHALLENGE.join(" ")}`],
    exits: 1,
    wrapper: [],
  },
  "attest": { args: ["attest", "T4", "--note", "She agrees", "--", "grep -q fee rates.txt"] },
  "sync": { args: ["sync"] },
  "green --named": { args: ["green", "--named"], exitsOnceDone: 1 },
  "next --lease": { args: ["next", "--as", "clerk", "--lease", "1h"] },
  "decide --waive": {
    args: ["decide", "--question", "Lucky?", "--resolution", "No", "--waive", "flaky", "--affects", "T1"],
  },
  "amend --manual": { args: ["amend", "--manual", "T5", "--reason", "no check"], wrapper: SAYING_YES },
  "verify --redraft": { args: ["verify", "--init", SKILL, "--redraft"] },
  "a gate that keeps its runs": {
    args: ["gate"],
    rounds: 2,
    exits: 1,
    arrange(p) {
      claimFalsely(p);
      const folder = keptRunsFolder(p);
      for (const name of readdirSync(folder)) p.remove(`${folder}/${name}`);
      return folder;
    },
  },
};

/** What differs from run to run. Citations are of the work since the last green. */
const VARYING = ["time", "ms", "fix", "evidence", "derived"];

/** Every whole row of the job. */
function rowsOf(p) {
  const steady = (key, value) => VARYING.includes(key) ? undefined : value;
  return readdirSync(p.path(JOB)).filter((name) => name.endsWith(".jsonl")).flatMap((name) =>
    p.read(`${JOB}/${name}`).split("\n").slice(0, -1).map((line) =>
      `${name} ${JSON.stringify(JSON.parse(line, steady))}`
    )
  );
}

const usersFiles = (p) => USERS_FILES.map((path) => p.read(path));
const pathsOf = (p) =>
  readdirSync(p.root, { recursive: true }).filter((path) => !/^\.(git|claude\/loops)\//.test(path)).sort();
const findingsOf = async (p) => codesWithIds((await p.json("gate", { exits: 1 })).findings);
const stateOf = (p) => ({ rows: rowsOf(p), files: usersFiles(p), paths: pathsOf(p) });
const lacking = (wanted, present) => wanted.filter((each) => !present.includes(each));

async function killRepeatedly(p, { args, exits = 0, exitsOnceDone = exits, wrapper, arrange, rounds = 1 }, before) {
  const argv = [...wrapper ?? [], "lc", ...args];
  const runAfresh = (moment) => {
    p.remove(".");
    cpSync(p.path("../saved"), p.root, { recursive: true });
    return runUntil(p, argv, arrange?.(p) ?? ".", moment);
  };
  const whole = await runAfresh();
  assert.ok(whole.code === exits && whole.changes > 0, whole.stderr);
  const after = { ...stateOf(p), findings: await findingsOf(p) };

  for (const [round, moment] of (await momentsIn(whole, fuzzing(rounds))).entries()) {
    const { code, isKilled, stderr } = await runAfresh(moment);
    assert.ok(isKilled || code === exits, stderr);
    const left = stateOf(p);
    assert.deepEqual(lacking((isKilled ? before : after).rows, left.rows), [], "acknowledged rows are lost");
    left.files.forEach((text, at) =>
      assert.ok(text === after.files[at] || isKilled && text === before.files[at], `${USERS_FILES[at]} is damaged`)
    );
    await p.lc("status");
    // A gate records what it sees, and so could hide what the second run leaves undone.
    const gatesFirst = round % 2 === 1;
    if (gatesFirst) {
      const lasting = (arrange ? after : before).findings.filter((finding) => after.findings.includes(finding));
      assert.deepEqual(lacking(lasting, await findingsOf(p)), [], "findings have vanished");
    }

    const expected = lacking(after.rows, left.rows).length > 0 ? exits : exitsOnceDone;
    const again = wrapper ? await p.run(argv) : await p.lc(...args, { exits: expected });
    assert.equal(again.code, expected, again.all);
    const { rows, files, paths } = stateOf(p);
    assert.deepEqual([lacking(after.rows, rows), files, paths], [[], after.files, after.paths]);
    if (!gatesFirst) assert.deepEqual(await findingsOf(p), after.findings);
  }
}

projectTest("a command that is killed loses nothing, passes nothing, and can be run again", async (p, t) => {
  await start(p);
  const before = { ...stateOf(p), findings: await findingsOf(p) };
  cpSync(p.root, p.path("../saved"), { recursive: true });
  for (const [name, writer] of Object.entries(WRITERS)) await t.step(name, () => killRepeatedly(p, writer, before));
});
