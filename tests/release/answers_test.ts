// The exit codes and JSON fields that programs depend on. `LC_RECORD=1` adds today's to the snapshot, which only grows.
import assert from "node:assert/strict";
import { FIXTURES } from "../support/project.ts";
import { PYTHON, shopTest } from "../support/shop.ts";

const SNAPSHOT = `${FIXTURES}/interface_answers.txt`;

/** Each field as `a.b[].c: type`. */
function fieldsOf(value, path) {
  if (Array.isArray(value)) return [`${path}: array`, ...value.flatMap((each) => fieldsOf(each, `${path}[]`))];
  if (value === null || typeof value !== "object") return [`${path}: ${value === null ? "null" : typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, `${path}.${key}`));
}

async function tourOfJobs(ask, shop, p) {
  await ask("extract", "a plan", "ROADMAP.md");
  await ask("extract", "no such file", "GONE.md");
  await ask("gate", "no such job", "--job", "gone");
  await p.commit();
  const freeze = ["shop", "--from", "ROADMAP.md", "--mode", "done", "--suite", PYTHON.suite, "--allow-blocked", "3"];
  await ask("init", "a new job", ...freeze);
  await ask("init", "the same again", ...freeze);
  await ask("status", "open items");
  await ask("next", "a free item", "--as", "builder");
  await ask(
    "board publish",
    "a fact",
    "--as",
    "builder",
    "--fact",
    "Rates are whole",
    "--scope",
    "T3",
    "--evidence",
    "shop.py:1",
    "--cause-by",
    "T1",
  );
  await ask("red", "a check that passes", "T1", "--", PYTHON.proof("gross"));
  shop.writeTest("T1");
  await ask("red", "a check that fails", "T1", "--", shop.proof("T1"));
  await ask("green", "too early", "T1");
  shop.implement("T1");
  await ask("green", "after the change", "T1", "--as", "builder", "--note", "doubled");
  await ask("green", "no such item", "T9");
  await ask("gate", "open items");
  await ask("gate", "the worklist", "--remaining");
  await ask("amend", "a loosening with no person", "--drop", "T3", "--reason", "hard");
  await ask("amend", "more checks", "--checks", "samples", "--reason", "test data");
  await ask(
    "decide",
    "a decision",
    "--question",
    "Round?",
    "--resolution",
    "Down",
    "--affects",
    "T1",
    "--rule",
    "Invoices",
    "--confidence",
    "high",
  );
  await ask("metric", "a phase", "build", "files=2");
  await ask("block", "an item", "T2", "--reason", "no rate", "--as", "builder");
  await ask("block", "an item", "T3", "--reason", "no rate", "--as", "builder", "--seen", "B-1");
  await ask("gate", "a finished job");
  await ask("gate", "an exception under --strict", "--strict");
  await ask("sync", "a finished item");
  await ask("pause", "a question", "--reason", "Which rate?");
  await ask("init", "an audit", "audit", "--from", "ROADMAP.md", "--mode", "known");
  await ask(
    "verdict",
    "a check that fails",
    "T1",
    "--job",
    "audit",
    "--evidence",
    "shop.py:1",
    "--",
    "grep -q vat shop.py",
  );
  await ask("init", "a part", "part", ...freeze.slice(1), "--ids", "T2", "--manual", "T2");
  await ask("next", "a lease", "--job", "part", "--as", "clerk", "--lease", "1h");
  await ask("attest", "a manual item", "T2", "--job", "part", "--note", "Tried");
  shop.breakOld({ retest: true });
  p.write("DONE.md", "- [x] D1 Raise the rate\n");
  await ask("gate", "a branch that changes an old test", "--base", "main", "--suite", PYTHON.suite);
  p.write(
    "tests/test_named.py",
    PYTHON.test("t2", "fee(30)", 37) + PYTHON.test("t3", "net(1)", 3).replace("Shop", "Net"),
  );
  await p.lc("init", "named", ...freeze.slice(1), "--ids", "T2,T3");
  p.write("shop.py", p.read("shop.py").replace(/def fee[^]*?\n\n\n|$/, PYTHON.define("fee", "7 + n")));
  await ask("green", "named tests", "--named", "--job", "named", "--", `${PYTHON.suite} -v`);
}

async function tourOfTheRest(ask, p) {
  await ask("explain", "all rules");
  await ask("explain", "one rule", "never-red");
  await ask("explain", "no such rule", "never-blue");
  const promises = [{ id: "P1", says: "It stays local", checks: [{ states: "It never uploads a file." }] }];
  p.write("tidy/capsule.jsonc", JSON.stringify({ name: "tidy", files: { runtime: "tidy.md" }, promises }));
  p.write("tidy/tidy.md", "It never uploads a file.\n");
  await ask("verify", "a promise kept", "tidy");
  p.write("tidy/tidy.md", "It rarely uploads a file.\n");
  await ask("verify", "a promise broken", "tidy");
  p.write("old.txt", "a.py:1: unused name\n");
  p.write("new.txt", "b.py:2: missing type\n");
  await ask("diff", "no news", "old.txt", "old.txt");
  await ask("diff", "news", "old.txt", "new.txt");
  await ask("schedule", "a new one", "daily", "--name", "lint", "--via", "none", "--run", "cat old.txt");
  p.write("old.txt", "b.py:2: missing type\n");
  await ask("schedule run", "news", "lint");
  await ask("schedule list", "one schedule");
  await ask("install", "a host", "claude");
  await ask("doctor", "a project");
  await ask("uninstall", "a host", "claude");
}

shopTest("no exit code has changed, and no JSON field has gone or changed its type", PYTHON, async (shop, p) => {
  const today = new Set();
  async function ask(command, occasion, ...words) {
    const { code, stdout } = await p.lc(...command.split(" "), "--json", ...words, { exits: [0, 1, 2] });
    today.add(`exit lc ${command}, ${occasion}: ${code}`);
    for (const field of fieldsOf(JSON.parse(stdout), "")) today.add(`json lc ${command} ${field}`);
  }
  await tourOfJobs(ask, shop, p);
  await tourOfTheRest(ask, p);
  const released = Deno.readTextFileSync(SNAPSHOT).split("\n").filter(Boolean);
  assert.deepEqual(released.filter((line) => !today.has(line)), []);
  if (Deno.env.get("LC_RECORD")) Deno.writeTextFileSync(SNAPSHOT, `${[...today].sort().join("\n")}\n`);
  else assert.ok(released.length > 0);
});
