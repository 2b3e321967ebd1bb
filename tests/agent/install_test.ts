import assert from "node:assert/strict";
import { SKILL } from "../../cli/skill.ts";
import { shortHash } from "../../lib/system/hash.ts";
import { projectTest } from "../support/project.ts";
import { hook, startJob, stop, STOPS } from "./support.ts";

const command = "lc hook stop";
const grouped = [{ hooks: [{ type: "command", command, timeout: 20 }] }];
const EXPECTED = {
  claude: [".claude/settings.json", ".claude", "Stop", grouped],
  codex: [".codex/hooks.json", ".agents", "Stop", grouped],
  gemini: [".gemini/settings.json", ".agents", "AfterAgent", [{
    hooks: [{ name: "lc-stop", type: "command", command: `${command}; exit 0`, timeout: 20000 }],
  }]],
  cursor: [".cursor/hooks.json", ".agents", "stop", [{ command, timeout: 20, loop_limit: null }]],
  copilot: [".github/hooks/lc.json", ".agents", "agentStop", [{ type: "command", command, timeoutSec: 20 }]],
};

for (const [host, [file, skills, event, entries]] of Object.entries(EXPECTED)) {
  projectTest(`${host}: install writes its format once, and uninstall leaves nothing`, async (p) => {
    assert.match((await p.lc("install", host, "--dry-run")).stdout, /would create .*SKILL\.md/);
    assert.equal(await p.sh("ls -A"), "");
    await p.lc("install", host);
    const { version, hooks } = JSON.parse(p.read(file));
    assert.deepEqual(hooks[event], entries);
    assert.equal(version, ["cursor", "copilot"].includes(host) ? 1 : undefined);
    assert.match(p.read(file), /lc hook start/);
    for (const [page, text] of Object.entries(SKILL)) {
      assert.equal(p.read(`${skills}/skills/lc/${page}`), text);
    }
    assert.deepEqual((await p.json("install", host)).changes, []);
    await p.lc("uninstall", host);
    assert.equal(await p.sh("ls -A"), "");
  });
}

projectTest("the user's settings, comments and layout come back byte for byte", async (p) => {
  const theirs = [
    "// team settings",
    "{",
    '\t"permissions": { "allow": ["Bash(ls)"] }, // keep short',
    '\t"hooks": {',
    '\t\t"Stop": [',
    '\t\t\t{ "hooks": [{ "type": "command", "command": "say done" }] } // a chime',
    "\t\t\t/* more to come */",
    "\t\t],",
    "\t},",
    "}",
  ].join("\r\n");
  p.write(".claude/settings.json", theirs);
  await p.lc("install", "claude");
  const installed = p.read(".claude/settings.json");
  assert.match(installed, /say done.*, \/\/ a chime.*more to come.*\r\n\t{6}"command": "lc hook stop"/s);
  assert.doesNotMatch(installed, /[^\r]\n/);
  await p.lc("uninstall", "claude");
  assert.equal(p.read(".claude/settings.json"), theirs);
});

projectTest("a hook that the user has adjusted or regrouped is recognised", async (p) => {
  const [own, other] = [{ command: "/opt/bin/lc hook stop", timeout: 5 }, { command: "calc hook stop" }];
  const stopHooks = () => JSON.parse(p.read(".codex/hooks.json")).hooks.Stop;
  p.write(".codex/hooks.json", `\ufeff${JSON.stringify({ hooks: { Stop: [{ hooks: [own, other] }] } })}`);
  await p.lc("install", "codex");
  assert.deepEqual(stopHooks(), [{ hooks: [own, other] }]);
  await p.lc("uninstall", "codex");
  assert.deepEqual(stopHooks(), [{ hooks: [other] }]);
});

projectTest("a settings file that cannot be used is named, and nothing is written", async (p) => {
  for (const text of ['{\n"model": oops}', "\n[]", '{\n"hooks": []}', '{"hooks":\n{"Stop": {}}}']) {
    p.write(".claude/settings.json", text);
    for (const verb of ["install", "uninstall"]) {
      assert.match(
        (await p.lc(verb, "claude", { exits: 2 })).stderr,
        /settings\.json:2: .*\nnext: Nothing was changed/,
      );
    }
    assert.deepEqual([p.read(".claude/settings.json"), p.exists(".claude/skills")], [text, false]);
  }
});

projectTest("--user writes to the home folder, and keeps a linked settings file linked", async (p) => {
  await p.sh("cd ../home && mkdir .claude && echo {} > dotfile && ln -s ../dotfile .claude/settings.json");
  await p.lc("install", "claude", "--user");
  assert.match(p.read("../home/dotfile"), /lc hook stop/);
  await p.lc("uninstall", "claude", "--user");
  assert.equal(
    await p.sh("cd ../home/.claude && ls -A && test -L settings.json && cat ../dotfile"),
    "settings.json\n{}",
  );
  await p.lc("install", "codex", "--user", { env: { CODEX_HOME: p.path("../codex") } });
  assert.ok(p.exists("../codex/hooks.json") && p.exists("../home/.agents/skills/lc/SKILL.md"));
  assert.equal(await p.sh("ls -A"), "");
});

projectTest("a skill that two hosts share stays until the last is uninstalled", async (p) => {
  for (const words of ["install codex", "install cursor", "uninstall codex"]) await p.lc(...words.split(" "));
  assert.ok(p.exists(".agents/skills/lc/SKILL.md"));
  await p.lc("uninstall", "cursor");
  assert.ok(!p.exists(".agents"));
});

projectTest("an older release's pages are replaced, and edited ones only by force", async (p) => {
  const path = (page) => `.claude/skills/lc/${page}`;
  const pages = { "SKILL.md": shortHash("old\n"), "references/gone.md": shortHash("old\n") };
  for (const page of Object.keys(pages)) p.write(path(page), "old\r\n");
  p.write(path(".installed.json"), JSON.stringify({ format: 1, pages }));
  p.write(path("references/teams.md"), "our way\n");
  assert.match((await p.lc("install", "claude")).stderr, /Kept .*teams\.md/);
  assert.deepEqual([p.read(path("SKILL.md")), p.exists(path("references/gone.md"))], [
    SKILL["SKILL.md"],
    false,
  ]);
  await p.lc("uninstall", "claude");
  assert.equal(await p.sh("find . -type f -exec cat {} +"), "our way");
  await p.lc("install", "claude", "--force");
  assert.equal(p.read(path("references/teams.md")), SKILL["references/teams.md"]);
});

projectTest("doctor tells a hook that is configured from one that has fired", async (p) => {
  await startJob(p, { env: {} });
  assert.match((await p.lc("doctor")).stdout, /none is installed.*no session owns it/s);
  for (const host of ["claude", "codex"]) await p.lc("install", host);
  assert.match((await p.lc("doctor")).stdout, /claude: the stop hook is configured .* never fired/);
  await stop(p, {}, { env: { LOOP_NOW: "2027-01-04T12:00:00Z" } });
  await hook(p, "stop", STOPS.codex(p.path("../home")));
  assert.deepEqual((await p.json("doctor")).hooks.filter(({ event }) => event === "stop"), [
    {
      host: "claude",
      event: "stop",
      configured: [".claude/settings.json"],
      fired: "2027-01-04T12:00:00.000Z",
    },
    { host: "codex", event: "stop", configured: [".codex/hooks.json"], fired: null },
  ]);
});

projectTest("doctor fails on hooks that are switched off, and on a file that it cannot read", async (p) => {
  await p.lc("install", "claude");
  p.write(".claude/settings.local.json", '{"disableAllHooks": true}');
  p.write(".cursor/hooks.json", "{");
  p.remove(".claude/skills/lc/references/teams.md");
  const { stdout } = await p.lc("doctor", { exits: 1 });
  assert.match(
    stdout,
    /problem claude: .*local\.json turns all hooks off.*not this release's.*problem cursor: .*json:1/s,
  );
});
