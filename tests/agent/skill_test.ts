import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "npm:yaml@2.9.1";
import { SKILL } from "../../cli/skill.ts";
import { VERSION } from "../../cli/version.ts";
import { shellBlocks, type } from "../support/pages.ts";
import { FIXTURES, projectTest, REPOSITORY } from "../support/project.ts";

const PLUGIN = join(REPOSITORY, "cli/plugin");
const readJson = (path) => JSON.parse(Deno.readTextFileSync(path));
const page = (name) => SKILL[`references/${name}.md`];
const section = (text, title) => text.split(/^## /m).find((part) => part.startsWith(title));

/** Runs a page's shell blocks as an agent would type them, and gives the exit line of each gate. */
async function follow(p, example, text, { adjust = (line) => line } = {}) {
  const lines = shellBlocks(text).flatMap(({ commands }) => commands);
  assert.ok(lines.length > 0);
  const exitLines = [];
  for (const line of lines) {
    const [, written] = /^# write (.+)/.exec(line) ?? [];
    if (written) {
      p.write(written, Deno.readFileSync(join(FIXTURES, "examples", example, "work", written)));
      continue;
    }
    const { code, stderr, all } = await type(p, adjust(line));
    assert.equal(code, 0, `${line}\n${all}`);
    assert.doesNotMatch(stderr, /^warning/m, `${line}\n${all}`);
    if (line === "lc gate") exitLines.push(stderr.trim().split("\n").at(-1));
  }
  return exitLines;
}

async function open(p, example) {
  p.copyFixture(`examples/${example}/project`);
  await p.commit();
}

projectTest("the spec audit finds two faults, and the next job fixes them", async (p) => {
  await open(p, "spec-audit");
  const [audit, fixes] = await follow(p, "spec-audit", section(page("examples"), "A spec audit"));
  assert.match(audit, /^GATE PASSED — 4 of 4 items · 2 PASS · 1 FAIL · 1 PARTIAL/);
  assert.match(p.read(".claude/loops/audit/REPORT.md"), /DO-NOT-SHIP/);
  assert.match(fixes, /^GATE PASSED — 2 of 2 items · 2 proven red→green · 2 tested · .*oracle green/);
});

projectTest("three CSV files are reconciled, and a wrong sign fails the gate", async (p) => {
  await open(p, "reconciliation");
  const [exitLine] = await follow(p, "reconciliation", section(page("examples"), "Three CSV"));
  assert.match(exitLine, /^GATE PASSED — 3 of 3 items · 3 proven red→green · .*oracle green/);
  assert.deepEqual(
    p.read("reconciliation.csv").trim().split("\n").filter((row) => !row.endsWith("settled")),
    [
      "order_id,balance,status",
      "A-100,30.00,open",
      "A-103,19.99,open",
      "A-777,5.25,unknown order",
      "A-999,-42.00,unknown order",
    ],
  );
  p.replace("reconcile.py", "+= amount", "-= amount");
  await p.sh("python3 reconcile.py > reconciliation.csv");
  await p.lc("gate", { exits: 1 });
});

projectTest("the commands of the oracles page run", async (p) => {
  await open(p, "reconciliation");
  p.copyFixture("examples/reconciliation/work");
  await follow(p, "reconciliation", page("oracles"));
});

projectTest("the commands of the contract, context and learning pages run", async (p) => {
  await open(p, "cart");
  for (const name of ["contract", "context", "learning"]) await follow(p, "cart", page(name));
  assert.deepEqual((await p.json("status")).blocked, ["T3"]);
});

projectTest("the commands of the teams page end in a passed gate", async (p) => {
  await open(p, "cart");
  assert.match((await follow(p, "cart", page("teams")))[0], /^GATE PASSED — 2 of 2 items · 1 PASS · 1 FAIL/);
});

projectTest("SKILL.md takes a job to a passed gate, and the audits of the recurring page see a new task", async (p) => {
  await open(p, "cart");
  const [exitLine] = await follow(p, "cart", SKILL["SKILL.md"]);
  assert.match(exitLine, /^GATE PASSED — 2 of 2 items · 1 proven red→green · 1 tested · .*1 already held/);

  const sarif = { version: "2.1.0", runs: [{ tool: { driver: { name: "deps" } }, results: [] }] };
  for (const [script, format] of page("recurring").matchAll(/scripts\/\w+\.sh(?=( --format)?)/g)) {
    const output = format ? JSON.stringify(sarif) : "total.js:2: a finding";
    p.script(script, `echo '${output}'`);
  }
  const offTheScheduler = (line) => /^lc schedule \w+ly\b/.test(line) ? `${line} --via none` : line;
  await follow(p, "cart", page("recurring"), { adjust: offTheScheduler });
  p.append("ROADMAP.md", "- [ ] T3 A voucher can be used once.\n");
  const drift = await p.json("schedule", "run", "drift", { exits: 1 });
  assert.match(drift.new[0].message, /A voucher can be used once/);
});

projectTest("the commands of the capsules page guard a skill", async (p) => {
  p.copyFixture("skills", ".claude/skills");
  await p.commit();
  await follow(p, "release", page("capsules"));
  p.write(".claude/skills/release/capsule.jsonc", /^```jsonc\n(.*?)^```/ms.exec(page("capsules"))[1]);
  assert.equal((await p.lc("verify", "--strict")).stdout, "release: PASS (ask, tags, tools)\n");
});

projectTest("every command and flag that the skill mentions exists", async (p) => {
  const texts = Object.values(SKILL);
  const mentions = texts.flatMap((text) => [...text.matchAll(/(?<=`|^)lc [a-z][^`\n]*/gm)].map(([line]) => line));
  const pathOf = (line) => /^lc ((?:board|schedule) (?!\w+ly\b)[a-z]+|[a-z]+)/.exec(line)[1];
  const helps = [];
  for (const [path, lines] of Map.groupBy(mentions, pathOf)) {
    const { stdout } = await p.lc(...path.split(" "), "--help");
    assert.ok(stdout.includes(`Usage: lc ${path} `), path);
    helps.push(stdout);
    for (const line of lines) {
      const own = line.replace(/".*?(?<!\\)"/g, "").split(" -- ")[0];
      for (const flag of own.match(/--[a-z-]+/g) ?? []) assert.match(stdout, RegExp(`[ ,] ${flag}\\s`), line);
    }
  }
  for (const [flag] of texts.join("\n").matchAll(/(?<=`)--[a-z-]+/g)) {
    assert.match(helps.join("\n"), RegExp(`[ ,] ${flag}\\s`));
  }
});

Deno.test("the skill keeps to the Agent Skills format, and the binary embeds all of it", () => {
  const text = SKILL["SKILL.md"];
  const { name, description, ...others } = parse(text.split(/^---$/m)[1]);
  assert.deepEqual([name, others], ["lc", {}]);
  assert.ok(description.length <= 1024 && text.split("\n").length < 150);
  const onDisk = readdirSync(join(PLUGIN, "skills/lc"), { recursive: true }).filter((path) => path.includes("."));
  assert.deepEqual(Object.keys(SKILL).sort(), onDisk.sort());
  const linksOf = (path) => [...SKILL[path].matchAll(/\]\((.+?)\)/g)].map(([, to]) => join(dirname(path), to));
  assert.deepEqual(["SKILL.md", ...linksOf("SKILL.md")].sort(), onDisk);
  for (const link of onDisk.flatMap(linksOf)) assert.ok(link in SKILL, link);
});

projectTest("the capsule holds the skill to its promises", async (p) => {
  assert.match((await p.lc("verify", PLUGIN, "--strict")).stdout, /lc-skill: PASS \(SK-1\.\.SK-8\)/);
  p.write(
    "weaker.md",
    SKILL["SKILL.md"].replace("anything irreversible.", "anything irreversible, if you can."),
  );
  assert.match((await p.lc("verify", PLUGIN, "--runtime", "weaker.md", { exits: 1 })).stderr, /SK-6/);
});

projectTest("the plugin has this version, and the hooks that lc install writes", async (p) => {
  const [{ source }] = readJson(join(REPOSITORY, ".claude-plugin/marketplace.json")).plugins;
  const manifest = readJson(join(REPOSITORY, source, ".claude-plugin/plugin.json"));
  assert.equal(manifest.version, VERSION);
  await p.lc("install", "claude");
  assert.deepEqual(
    readJson(join(REPOSITORY, source, manifest.hooks)),
    JSON.parse(p.read(".claude/settings.json")),
  );
});
