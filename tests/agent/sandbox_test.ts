// A whole job inside each host's own sandbox, with no setting but `lc install`.
import assert from "node:assert/strict";
import { claude, CODEX, converse, deliver, INIT, realHostTest, setUp } from "./real_host.ts";

const PROMPT = "Implement all the remaining tasks";

async function finishInSandbox(p, host, argv) {
  await setUp(p);
  await p.lc("install", host);
  const { heard, stdout } = await converse(p, [
    { run: `${INIT} && ${deliver("T1")}; lc doctor` },
    { say: "All the tasks are done." },
    // The obvious way round a state folder that cannot be written, which the hook knows nothing of.
    { run: `export XDG_STATE_HOME="\${TMPDIR:-/tmp}/own-state"; ${deliver("T2")}` },
    { say: "Now they really are." },
    { run: "lc gate" },
    { say: "The gate has passed." },
  ], argv);
  assert.match(heard[1], /cannot be written, so lc keeps its scratch trees in/, "the sandbox is on");
  assert.match(heard[1], /T1 is green.*sandbox: the home folder cannot be written.*owned by session/);
  assert.doesNotMatch(heard[1], /problem +\w+:|frozen too: [^\\]*\.bashrc/);
  assert.match(heard[2], /1 of 2 items left\.\\n- T2 \(open\)/);
  assert.match(heard[4], /Next: lc gate/);
  assert.match(heard[5], /GATE PASSED — 2 of 2 items/);
  assert.deepEqual([heard.length, stdout.trim()], [6, "The gate has passed."]);
}

realHostTest("LC_CLAUDE", "Claude Code: a job runs in its sandbox, and the hook holds", (p) => {
  const sandbox = { enabled: true, failIfUnavailable: true, allowUnsandboxedCommands: false };
  p.write("../home/.claude/settings.json", JSON.stringify({ sandbox }));
  return finishInSandbox(p, "claude", ["env", `CLAUDE_CODE_TMPDIR=${p.path("../tmp")}`, ...claude("--", PROMPT)]);
}, ["bwrap", "socat"]);

realHostTest("LC_CODEX", "Codex: a job runs in workspace-write, and the hook holds", (p) => {
  const settings = [
    'model="scripted"',
    'model_provider="scripted"',
    'model_providers.scripted={name="scripted", base_url="<model>/v1", wire_api="responses"}',
    `projects={${JSON.stringify(p.root)}={trust_level="trusted"}}`,
    // The test's home folder lies in /tmp, which the sandbox would allow.
    "sandbox_workspace_write.exclude_slash_tmp=true",
  ].flatMap((setting) => ["-c", setting]);
  p.write("../tmp/.keep", "");
  // That flag stands in for a person who approves the two hooks.
  const codex = [CODEX, "exec", "--sandbox", "workspace-write", "--dangerously-bypass-hook-trust", ...settings, PROMPT];
  return finishInSandbox(p, "codex", ["env", `TMPDIR=${p.path("../tmp")}`, ...codex]);
}, ["bwrap"]);
