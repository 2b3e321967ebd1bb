import assert from "node:assert/strict";
import { commitWith } from "../branch/support.ts";
import { projectTest, REPOSITORY } from "../support/project.ts";
import { GitHub, TOKEN } from "./github_stand_in.ts";
import { localRelease } from "./support.ts";
import { runAction } from "./workflow_runner.ts";

const FORK = 31;

function pullRequestTest(name, body) {
  projectTest(name, async (p) => {
    const hub = new GitHub();
    const env = {
      GITHUB_API_URL: hub.url,
      GITHUB_SERVER_URL: hub.url,
      GITHUB_REPOSITORY: "owner/shop",
      GITHUB_RUN_ID: "5",
      GITHUB_EVENT_NAME: "pull_request",
      GITHUB_BASE_REF: "trunk",
    };
    try {
      await body(p, hub, env);
    } finally {
      await hub.close();
    }
  }, { needs: ["curl", "jq"] });
}

const eventAt = (sha, more = {}) => ({
  action: "synchronize",
  pull_request: { number: 7, head: { sha, ref: "topic/a&b", repo: { id: FORK } } },
  ...more,
});

const labelEvent = (event, minute) => ({
  id: minute,
  event,
  label: { name: "Waivers OK" },
  actor: { login: "reviewer" },
  created_at: `2030-01-01T10:${minute}:00Z`,
});

/** Runs one script alone, and gives what it printed and its outputs. */
async function runScript(p, name, event, env) {
  const files = { GITHUB_EVENT_PATH: p.path("../event.json"), GITHUB_OUTPUT: p.path("../output") };
  p.write(files.GITHUB_EVENT_PATH, JSON.stringify(event));
  p.write(files.GITHUB_OUTPUT, "");
  const printed = await p.sh(`bash '${REPOSITORY}/cli/action/${name}.sh'`, {
    env: { ...files, INPUT_TOKEN: TOKEN, ...env },
  });
  return printed + p.read(files.GITHUB_OUTPUT);
}

pullRequestTest(
  "with no flag it checks a shallow pull request, and the label lets a trailer count",
  async (p, hub, env) => {
    const check = (word) => `sh greet.sh | grep -q ${word} && ! env | grep -q ${TOKEN}\n`;
    p.write("lc.jsonc", '{ "suite": "sh tests/greet.sh" }');
    p.write("greet.sh", "echo todo\n");
    p.write("tests/greet.sh", check("todo"));
    await p.commit();
    await p.sh("git branch -m trunk && git checkout -qb topic");
    p.write("greet.sh", "echo hello\n");
    p.write("tests/greet.sh", check("hello"));
    const head = await commitWith(p, "Greet\n\nLc-Waive: tests/greet.sh it greets now");
    await p.sh('git clone -q --depth 1 "file://$PWD" ../checkout');
    const inputs = {
      "release": await localRelease(p),
      "working-directory": "../checkout",
      "approve-label": "waivers ok",
    };
    const run = (event) => runAction(p, inputs, { env, github: { event, token: TOKEN, job: "gate" } });

    const refused = await run(eventAt(head));
    assert.deepEqual([refused.code, refused.codes], [1, ["old-checks-broken"]], refused.all);
    assert.match(hub.comments[0].body, /NOT DELIVERED[^]*once a reviewer has set the label `waivers ok`/);

    hub.events.push(labelEvent("labeled", 10));
    hub.isReadOnly = true;
    const approved = await run(eventAt(head, { action: "labeled", label: { name: "Waivers OK" } }));
    assert.equal(approved.code, 0, approved.all);
    assert.match(approved.all, /::notice::The report is only in the job's summary/);
    assert.match(approved.summary, /Verdict: DELIVERED[^]*it greets now[^]*`reviewer` approved/);
  },
);

pullRequestTest("the approved commit is the last that was pushed before the label", async (p, hub, env) => {
  const [first, second, foreign] = [await p.commit(), await commitWith(p, "second"), await commitWith(p, "other")];
  const pushed = (head_sha, minute, id = FORK) =>
    hub.runs.push({
      head_sha,
      head_branch: "topic/a&b",
      head_repository: { id },
      event: "pull_request",
      created_at: `2030-01-01T10:${minute}:00Z`,
    });
  const approved = async (more = {}, event = eventAt(second)) =>
    /commit=(.*)/.exec(
      await runScript(p, "approval", event, { ...env, INPUT_APPROVE_LABEL: "waivers ok", ...more }),
    )[1];
  pushed(first, 10);
  pushed(foreign, 11, FORK + 1);
  pushed(second, 13);
  hub.events.push(...Array.from({ length: 100 }, () => ({ event: "subscribed" })), labelEvent("labeled", 12));
  assert.equal(await approved(), first);
  assert.equal(await approved({}, eventAt(second, { action: "labeled", label: { name: "bug" } })), first);
  hub.events.push(labelEvent("unlabeled", 14));
  assert.equal(await approved(), "none");
  hub.events.push(labelEvent("labeled", 15));
  assert.equal(await approved(), second);
  assert.equal(await approved({ INPUT_TOKEN: "expired" }), "none");
  const push = { GITHUB_EVENT_NAME: "push", DEFAULT_BRANCH: "trunk" };
  assert.equal(await approved({ ...push, GITHUB_REF: "refs/heads/topic" }, {}), "none");
  assert.equal(await approved({ ...push, GITHUB_REF: "refs/heads/trunk" }, {}), "");
});

pullRequestTest("each check keeps one comment, which is its own and never too long", async (p, hub, env) => {
  const comment = (report, key) => {
    p.write("report.md", report);
    return runScript(p, "comment", eventAt("abc"), { ...env, REPORT: p.path("report.md"), COMMENT_KEY: key });
  };
  const person = { login: "someone", type: "User" };
  hub.comments.push(
    ...Array.from({ length: 100 }, (_, at) => ({ id: at + 1, body: "<!-- lc gate a -->", user: person })),
  );
  await comment("first", "a");
  await comment("x".repeat(70_000), "b -->");
  await comment('second "$(x)" é', "a");
  const [a, b, ...others] = hub.comments.slice(100).map(({ body }) => body);
  assert.match(a, /^<!-- lc gate a -->\nChecked at abc, .*\n\nsecond "\$\(x\)" é$/);
  assert.match(b, /^<!-- lc gate b%20%2D%2D%3E -->\n.*cut short/);
  assert.deepEqual([others, hub.comments[0].body], [[], "<!-- lc gate a -->"]);
});
