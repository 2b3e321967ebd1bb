import assert from "node:assert/strict";
import { sha256 } from "../../lib/system/hash.ts";
import { auditTest } from "./support.ts";

const BLOCKED = { verdict: "BLOCKED", blocked_reason: "The proxy belongs to another team" };

auditTest(
  "records are read from where the flags say, and the board from beside the ledger",
  async (audit, p) => {
    await p.sh("mv audit job");
    const paths = ["scope", "ledger", "verdicts", "decisions"].map((name) => [name, `job/${name}.jsonl`]);
    audit.change({ flags: Object.fromEntries(paths) });
    assert.equal((await audit.passes()).board.roles.length, 2);
    assert.ok(p.exists("audit/REPORT.md"));

    await p.sh("mkdir team && mv job/claims.jsonl job/bulletin.jsonl job/messages.jsonl team");
    assert.equal((await audit.passes()).board, undefined);
    const board = {
      claims: "team/claims.jsonl",
      bulletin: "team/bulletin.jsonl",
      messages: "team/messages.jsonl",
    };
    assert.deepEqual((await audit.passes(board)).board.roles[1], {
      role: "app",
      claimed: 2,
      holding: 2,
      messages: 1,
    });
    assert.match(
      (await audit.passes({ ...board, claims: "team/clams.jsonl" })).exitLine,
      /no file at --claims/,
    );
  },
);

auditTest("--no-board, --require-board and --max-messages-per-agent", async (audit, p) => {
  await audit.passes({ "require-board": true });
  audit.change({ add: { messages: Array(8).fill({ from: "app", to: "net", type: "NEED:net# the port" }) } });
  await audit.finds(["too-many-messages"]);
  await audit.passes({ "max-messages-per-agent": 9 });
  assert.match((await audit.passes({ "no-board": true })).exitLine, /board not checked/);
  await audit.refuses({ "no-board": true, "require-board": true }, /does not go with/);
  audit.change({ drop: ["claims", "bulletin"] });
  p.write("audit/messages.jsonl", "");
  await audit.finds(["no-board"], { "require-board": true });
  p.write("audit/claims.jsonl", "");
  await audit.finds(["unclaimed-verdict"], { "require-board": true });
});

auditTest("the oracle runs with no shell unless --oracle-shell", async (audit, p) => {
  await audit.finds(["oracle-failed"], { "oracle-cmd": "grep -q ipv6 server.conf" });
  await audit.finds(["oracle-failed"], { "oracle-cmd": "no-such-program" });
  await audit.finds(["oracle-failed"], { "oracle-cmd": "test -f *.conf" });
  await audit.passes({ "oracle-cmd": "grep -qE 'ipv6|listen' server.conf" });
  const chained = { "oracle-cmd": "touch ran && test -f *.conf" };
  await audit.refuses(chained, /holds "&&", and runs with no shell/);
  assert.ok(!p.exists("ran"));
  await audit.passes({ ...chained, "oracle-shell": true });
  assert.equal((await audit.passes({ "oracle-cmd": "true" })).warnings[0].code, "no-op-oracle");
});

auditTest("a recount or a hash pins the scope", async (audit, p) => {
  audit.change({ flags: { "expect-scope-count": null } });
  await audit.passes({ "scope-count-cmd": "grep -c H- plan.md" });
  await audit.passes({ "scope-count-cmd": "grep H- plan.md | wc -l", "oracle-shell": true });
  for (const command of ["wc -l plan.md", "head -1 plan.md", "grep -c H- plan.md absent.md"]) {
    await audit.finds(["count-differs"], { "scope-count-cmd": command });
  }
  const hash = sha256(p.read("audit/scope.jsonl")).toUpperCase();
  await audit.passes({ "expect-scope-count": 3, "expect-scope-sha": hash });
});

auditTest("--scope /dev/null opts out in mode known only, and a count still holds", async (audit) => {
  await audit.finds(["no-scope"], { scope: "/dev/null" });
  assert.match((await audit.passes({ scope: "/dev/null", mode: "known" })).exitLine, /no scope/);
  await audit.finds(["count-differs"], { scope: "/dev/null", mode: "known", "expect-scope-count": 9 });
});

auditTest("the verdict follows the mode, and --verdict-vocab renames it", async (audit) => {
  const verdicts = async (mode) => [
    (await audit.passes({ mode })).verdict,
    (await audit.passes({ mode, "verdict-vocab": "GOOD, MID,BAD" })).verdict,
  ];
  assert.deepEqual(await verdicts("known"), ["SHIP", "GOOD"]);
  audit.change({ set: { "verdicts:3": BLOCKED }, flags: { "allow-blocked": 1 } });
  assert.deepEqual(await verdicts("done"), ["PARTIALLY DELIVERED", "MID"]);
  assert.deepEqual(await verdicts("known"), ["SHIP-WITH-FIXES", "MID"]);
  audit.change({ set: { "verdicts:1": { verdict: "FAIL" } } });
  assert.deepEqual(await verdicts("known"), ["DO-NOT-SHIP", "BAD"]);
});

auditTest("--headline opens the report, and --group-by takes a field of either row", async (audit, p) => {
  const groups = async (flags) => (await audit.passes(flags)).items.map(({ group }) => group);
  assert.deepEqual(await groups({ headline: "The server is hardened" }), ["network", "limits", "limits"]);
  assert.match(p.read("audit/REPORT.md"), /^# The server is hardened\n/);
  assert.deepEqual(await groups({ "group-by": "role" }), ["net", "app", "app"]);
  audit.change({
    set: { "ledger:1": { tags: ["tls", 2], section: "A" }, "ledger:2": { tags: { toString: 1 } } },
  });
  assert.deepEqual(await groups({ "group-by": "tags" }), ["tls, 2", '{"toString":1}', ""]);
});

auditTest("citations resolve at --repo-root, unless --skip-citation-check", async (audit, p) => {
  await p.sh("mkdir service && mv server.conf service");
  audit.change({ flags: { "oracle-cmd": "test -d service" } });
  await audit.finds(Array(3).fill("bad-citation"));
  await audit.passes({ "repo-root": "service", replay: true });
  assert.match((await audit.passes({ "skip-citation-check": true })).exitLine, /citations not checked/);
});

auditTest("a row cannot excuse its own citation as one that lc derived", async (audit) => {
  audit.change({ set: { "verdicts:3": { evidence: ["invented.conf:1"], derived: ["invented.conf:1"] } } });
  await audit.finds(["bad-citation"]);
});

auditTest("proofs run only with --replay, which --strict therefore needs", async (audit, p) => {
  audit.change({ set: { "verdicts:3": { proof_cmd: "touch ran && grep -q 10m server.conf" } } });
  await audit.finds(["strict-exception"], { strict: true });
  assert.ok(!p.exists("ran"));
  assert.match((await audit.passes({ strict: true, replay: true, jobs: 2 })).exitLine, /3 proofs replayed/);
  assert.ok(p.exists("ran"));
  p.replace("server.conf", "10m", "99m");
  await audit.finds(["proof-failed"], { replay: true });
  await audit.finds(["verdict-disagrees"], { replay: true, mode: "known" });
});

auditTest("a FAIL cannot be given another proof to hide that it was raised", async (audit, p) => {
  const passed = p.rows("audit/verdicts.jsonl")[2];
  audit.change({
    set: { "verdicts:3": { verdict: "FAIL" } },
    add: { verdicts: [{ id: "H-3", proof_cmd: "test -f other.conf" }, { id: "H-3", ...BLOCKED }, passed] },
  });
  await audit.finds(["raised-unseen"]);
  assert.equal((await audit.passes({ replay: true })).items[2].raisedFrom, "FAIL");
  assert.match(p.read("audit/REPORT.md"), /## Raised verdicts/);
});

auditTest("--remaining lists the work, before any verdict too, and writes no report", async (audit, p) => {
  audit.change({ flags: { remaining: true } });
  assert.equal((await audit.run()).stdout, "0 of 3 items left\n");
  audit.change({ set: { "verdicts:3": { verdict: "FAIL" } } });
  assert.match(
    (await audit.run({}, 1)).stdout,
    /^1 of 3 items left\n +H-3 +fail +An upload is at most 10 MB/,
  );
  await audit.run({ mode: "known" });
  audit.change({ drop: ["verdicts"] });
  assert.equal(JSON.parse((await audit.run({ json: true }, 1)).stdout).remaining.length, 3);
  assert.ok(!p.exists("audit/REPORT.md"));
});

auditTest("a report can go nowhere, and never over a record", async (audit, p) => {
  await audit.passes({ out: "/dev/null" });
  assert.ok(!p.exists("audit/REPORT.md"));
  await p.sh("cp audit/scope.jsonl scope.json");
  await audit.refuses({ scope: "scope.json", out: "./scope.json" }, /--out would replace/);
  assert.equal(p.read("scope.json"), p.read("audit/scope.jsonl"));
});

auditTest("a claim with a mistyped event is one finding", async (audit) => {
  await audit.change({ set: { "claims:1": { event: "claimed" } } }).finds(["bad-claim"]);
});
