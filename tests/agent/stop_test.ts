import assert from "node:assert/strict";
import { jsonl, projectTest } from "../support/project.ts";
import { blocks, deliver, hook, OWNER, proofOf, startJob, stop, STOPS } from "./support.ts";

projectTest("the turn ends only while the gate's pass covers the tree and the records", async (p) => {
  await startJob(p, { items: 2 });
  await deliver(p, "T1");
  const { reason } = await stop(p);
  assert.match(
    reason,
    /1 of 2 items left\.\n- T2 \(open\): The notes mention T2\nNext: lc red T2 -- <check>/,
  );
  assert.match(reason, /lc pause --reason/);
  await deliver(p, "T2");
  assert.match((await stop(p)).reason, /Next: lc gate/);
  await p.lc("gate");
  assert.deepEqual(await stop(p), {});

  await p.commit();
  p.write(".claude/loops/notes/retro.md", "It went well\n");
  assert.deepEqual(await stop(p), {}, "a commit or a note changes no work");
  p.write("new.txt", "");
  assert.ok(await blocks(p));
  p.remove("new.txt");
  assert.deepEqual(await stop(p), {});
  p.replace(".claude/loops/notes/scope.jsonl", "mention T2", "may mention T2");
  assert.match((await stop(p)).reason, /The seal is broken/);
});

projectTest("the hook runs no command of the job", async (p) => {
  const touch = `touch '${p.scratch}/ran'; grep -q T1 notes.txt`;
  await startJob(p, { items: 1, flags: ["--oracle", touch] });
  p.append("notes.txt", "T1\n");
  await p.lc("green", "T1", "--", `${touch} && ${proofOf("T1")}`);
  p.remove("../ran");
  assert.ok(await blocks(p));
  assert.ok(!p.exists("../ran"));
});

projectTest("only the session that last worked on the job is held, and an empty id is no one", async (p) => {
  await startJob(p, { env: { CLAUDE_CODE_SESSION_ID: "" } });
  for (const session_id of ["s-1", "", null]) assert.deepEqual(await stop(p, { session_id }), {});
  await p.lc("red", "T1", "--", proofOf("T1"), { env: OWNER });
  assert.deepEqual([await blocks(p), await blocks(p, { session_id: "s-2" })], [true, false]);
  await p.lc("red", "T2", "--", proofOf("T2"), { env: { LOOP_SESSION: "s-2" } });
  assert.deepEqual([await blocks(p), await blocks(p, { session_id: "s-2" })], [false, true]);
});

projectTest("two sessions are each held to their own job, and told its name", async (p) => {
  await startJob(p);
  await startJob(p, { name: "other", prefix: "U", env: { CODEX_THREAD_ID: "s-2" } });
  assert.match((await stop(p)).reason, /Next: lc red --job notes T1 --/);
  assert.match((await stop(p, { session_id: "s-2" })).reason, /Next: lc red --job other U1 --/);
});

projectTest("a finished job is not reopened by the work of the next", async (p) => {
  await startJob(p, { items: 1 });
  await deliver(p, "T1");
  await p.lc("gate");
  await startJob(p, { name: "later", items: 1, prefix: "U" });
  assert.match((await stop(p)).reason, /"later"/);
  await deliver(p, "U1");
  await p.lc("gate");
  assert.deepEqual(await stop(p), {});
  p.append("notes.txt", "more\n");
  assert.match((await stop(p)).reason, /Next: lc gate --job later/);
});

projectTest("each host is answered in its own dialect, with no other key", async (p) => {
  await startJob(p);
  for (const [host, payload] of Object.entries(STOPS)) {
    const reply = await hook(p, "stop", `\ufeff\ufeff${JSON.stringify(payload(p.root))}\r\n`);
    assert.deepEqual(
      Object.keys(reply),
      host === "cursor" ? ["followup_message"] : ["decision", "reason"],
      host,
    );
  }
});

projectTest("it stands aside where the agent is not claiming to be done", async (p) => {
  await startJob(p);
  assert.deepEqual(await stop(p, { permission_mode: "plan" }), {});
  assert.deepEqual(await stop(p, { hook_event_name: "SubagentStop" }), {});
  assert.deepEqual(await hook(p, "stop", { ...STOPS.cursor(p.root), status: "aborted" }), {});
  assert.deepEqual(await stop(p, {}, { env: { LOOP_HOOK: "off" } }), {});
  assert.match(
    (await stop(p, { background_tasks: [{ id: "b" }] })).systemMessage,
    /NOT finished.*background/,
  );
  assert.ok(await blocks(p));
});

projectTest("a pause lets the turn end, is no pass, and ends at the next step", async (p) => {
  await startJob(p);
  await p.lc("pause", { exits: 2 });
  await p.lc("pause", "--reason", "Which rounding?");
  assert.deepEqual(await stop(p), {
    systemMessage: 'lc: the job "notes" is NOT finished; it waits for you: Which rounding?',
  });
  await p.lc("gate", { exits: 1 });
  assert.ok(!await blocks(p));
  await p.lc("decide", "--question", "Which rounding?", "--resolution", "Half up");
  assert.ok(await blocks(p));
  await p.lc("pause", "--reason", "And for refunds?");
  await p.lc("pause", "--end");
  assert.ok(await blocks(p));
});

projectTest("the job is found after a cd, through a link, or by the host's variable", async (p) => {
  await startJob(p);
  await p.sh("git init -q vendor/lib && ln -s 'a project' ../link");
  assert.match((await stop(p, { cwd: p.path("vendor/lib") })).reason, /Next: lc red --job '.*notes' T1/);
  assert.ok(await blocks(p, { cwd: p.path("../link") }));
  assert.ok(await blocks(p, { cwd: p.path("../bin") }, { env: { CLAUDE_PROJECT_DIR: p.root } }));
  assert.ok(await blocks(p, { cwd: p.path("removed") }, { cwd: "." }));
});

projectTest("an ignored job of one package is found from the top of a monorepo", async (p) => {
  p.write(".gitignore", ".claude/\n");
  await startJob(p, { cwd: "packages/api", flags: ["--here"] });
  assert.match((await stop(p)).reason, /--job '.*packages\/api\/\.claude\/loops\/notes'/);
});

projectTest("a session in another work tree is judged by that tree", async (p) => {
  await startJob(p, { items: 1 });
  await p.sh("git worktree add -q ../tree");
  const [job, inTree] = [["--job", p.path(".claude/loops/notes")], { cwd: p.path("../tree") }];
  assert.ok(await blocks(p, inTree));
  p.append("../tree/notes.txt", "T1\n");
  await p.lc("green", "T1", ...job, "--", proofOf("T1"), inTree);
  await p.lc("gate", ...job, inTree);
  assert.deepEqual([await blocks(p, inTree), await blocks(p)], [false, true]);
});

projectTest("the reason stays short and plain, however many items there are", async (p) => {
  const claim = `\x1b[31m${"A very long claim.\r\n".repeat(50)}`;
  p.write("scope.jsonl", jsonl(Array.from({ length: 500 }, (_, at) => ({ id: `T${at}`, claim }))));
  await p.lc("init", "big", "--from", "scope.jsonl", "--mode", "known", { env: OWNER });
  const { reason } = await stop(p);
  assert.ok(reason.length <= 2000 && !reason.includes("\x1b") && !reason.includes("\r"));
  assert.match(reason, /and 49\d more.*\nNext: lc verdict T0 /);
});

projectTest("hook start gives any session the open items, and does not make it the owner", async (p) => {
  const start = { session_id: "s-2", cwd: p.root, hook_event_name: "SessionStart", source: "compact" };
  const env = { CLAUDE_CODE_SESSION_ID: "s-2" };
  assert.deepEqual(await hook(p, "start", start, { env }), {});
  await startJob(p, { items: 2 });
  await deliver(p, "T1");
  p.write(".claude/loops/notes/PROGRESS.md", "T2 is next\n");
  await p.lc("pause", "--reason", "Which rounding?");
  const { hookEventName, additionalContext } = (await hook(p, "start", start, { env })).hookSpecificOutput;
  assert.equal(hookEventName, "SessionStart");
  assert.match(additionalContext, /1 of 2 items left\.\n- T2 .*Which rounding\?.*PROGRESS\.md.*lc red T2/s);
  assert.doesNotMatch(additionalContext, /LOOP_SESSION/);
  await deliver(p, "T2");
  assert.ok(!await blocks(p, { session_id: "s-2" }));
  await p.lc("gate");
  assert.deepEqual(await hook(p, "start", start, { env }), {});
});

projectTest("hook start tells the agent its LOOP_SESSION where the host has no variable", async (p) => {
  const start = (host, fields) => hook(p, "start", { ...STOPS[host](p.root), ...fields });
  const gemini = await start("gemini", { hook_event_name: "SessionStart", session_id: "a b" });
  assert.match(gemini.hookSpecificOutput.additionalContext, /LOOP_SESSION='a b' lc init/);
  assert.match((await start("cursor")).additional_context, /LOOP_SESSION=s-1 /);
  assert.match((await start("copilot")).additionalContext, /LOOP_SESSION=s-1 /);
});
