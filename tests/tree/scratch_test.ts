import assert from "node:assert/strict";
import { projectTest } from "../support/project.ts";
import { exceptionKinds, JOB, NODE, PYTHON, shopTest } from "../support/shop.ts";

const fingerprint = (p, path) => p.sh(`find ${path} -type f -exec cksum {} + | sort`);

/** A one-item job whose work is to turn `old` into `new` in `file`. */
async function oneEdit(p, { file, proof, suite = "test -f TODO.md", flags = [], cwd = "." }) {
  p.write(`${cwd}/TODO.md`, "- [ ] T1 Renew it\n");
  const { stderr } = await p.lc(
    "init",
    "job",
    "--from",
    "TODO.md",
    "--mode",
    "done",
    "--suite",
    suite,
    ...flags,
    { cwd },
  );
  assert.equal(stderr, "");
  await p.lc("red", "T1", "--", proof, { cwd });
  p.replace(file, "old", "new");
  await p.lc("green", "T1", { cwd });
  await p.lc("gate", "--strict", { cwd });
}

shopTest("a --setup that wipes node_modules touches nothing of the user's", NODE, async (shop, p) => {
  shop.only("T1");
  p.write("node_modules/rate/index.js", "module.exports = 2;\n");
  await p.commit();
  const before = await fingerprint(p, "node_modules .git");
  await shop.freeze(
    "--setup",
    "echo x >> node_modules/rate/index.js && rm -rf node_modules/* && git add -A && git gc -q",
  );
  await shop.deliver("T1");
  await shop.gateFinds([], "--strict");
  assert.equal(await fingerprint(p, "node_modules .git"), before);
});

shopTest("dependencies are copied, and follow the user's from run to run", NODE, async (shop, p) => {
  shop.only("T1");
  p.write("node_modules/rate/index.js", "module.exports = 2;\n");
  await shop.start();
  shop.deliverByHand("T1");
  shop.setBody("tax", "n * 2", 'n * require("rate")');
  await shop.gateFinds([]);
  p.write("node_modules/rate/index.js", "module.exports = 3;\n");
  await shop.gateFinds(["proof-failed T1"]);
  p.remove("node_modules/rate");
  await shop.gateFinds(["proof-failed T1"]);
});

const WORKSPACE_LINKS = {
  "an npm workspace": () => ["node_modules/lib", "../packages/lib"],
  "a pnpm workspace": () => ["packages/app/node_modules/lib", "../../lib"],
  "an absolute link": (p) => ["node_modules/lib", p.path("packages/lib")],
};
for (const [kind, link] of Object.entries(WORKSPACE_LINKS)) {
  projectTest(`${kind} resolves inside the scratch tree`, async (p) => {
    p.write(".gitignore", "node_modules\n");
    p.write("packages/lib/index.js", 'module.exports = "old";\n');
    p.write("packages/app/index.js", 'module.exports = require("lib");\n');
    const [path, target] = link(p);
    p.write(`${path}-other/index.js`, "");
    Deno.symlinkSync(target, p.path(path));
    await p.commit();
    await oneEdit(p, {
      file: "packages/lib/index.js",
      proof: "node -p 'require(\"./packages/app\")' | grep -qx new",
    });
  });
}

for (
  const [where, folder] of Object.entries({
    "in the project": "env",
    "outside it": "../env",
    "in an ignored folder": ".direnv/python",
  })
) {
  projectTest(
    `an editable install in an active virtual environment ${where} is pointed at the scratch tree`,
    async (p) => {
      p.write("src/shop.py", 'AGE = "old"\n');
      p.write(".gitignore", ".direnv\n");
      await p.commit();
      await p.sh(
        `python3 -m venv --without-pip ${folder} && for site in ${folder}/lib/*/site-packages; do echo "$PWD/src" > $site/shop.pth; done`,
      );
      Object.assign(p.env, {
        VIRTUAL_ENV: p.path(folder),
        PATH: `${p.path(folder)}/bin:${p.env.PATH}`,
        PYTHONDONTWRITEBYTECODE: "1",
      });
      await oneEdit(p, { file: "src/shop.py", proof: "python -c 'import shop; assert shop.AGE == \"new\"'" });
      assert.doesNotMatch(await p.sh("cat .claude/loops/job/trees/*.patch"), /pyvenv/);
    },
  );
}

projectTest("a submodule is taken from the work tree", async (p) => {
  p.write("../part/word", "here\n");
  await p.sh("git init -q && git add -A && git commit -qm part", { cwd: "../part" });
  p.write("age", "old\n");
  await p.commit();
  await p.sh("git -c protocol.file.allow=always submodule -q add ../part part");
  await p.commit();
  await oneEdit(p, { file: "age", proof: "grep -q new age", suite: "grep -q here part/word" });
});

projectTest("a file that a filter keeps in another form is taken from the work tree", async (p) => {
  await p.commit();
  await p.sh("git config filter.flip.clean 'tr a-z A-Z' && git config filter.flip.smudge 'tr A-Z a-z'");
  p.write(".gitattributes", "*.big filter=flip\n");
  p.write("data.big", "quiet\n");
  p.write("age", "old\n");
  await p.commit();
  await oneEdit(p, { file: "age", proof: "grep -q new age", suite: "grep -q quiet data.big" });
});

projectTest("a linked work tree, with tags and git commands, works", async (p) => {
  p.write("age", "old\n");
  await p.commit();
  await p.sh("git tag v1.2 && git worktree add -q ../linked");
  await oneEdit(p, {
    file: "../linked/age",
    proof: "git grep -q new age",
    suite: "git describe --tags | grep -q v1.2",
    cwd: "../linked",
  });
});

projectTest("a repository with no commit, and names with spaces and accents, work", async (p) => {
  await p.sh("git init -q");
  p.write("mes données/âge [1].txt", "old\n");
  await oneEdit(p, { file: "mes données/âge [1].txt", proof: "grep -q new 'mes données/âge [1].txt'" });
});

projectTest("a job in a subfolder of a monorepo sees its sibling packages", async (p) => {
  p.write("tests/app/README.md", "");
  p.write("lib/age", "old\n");
  await p.commit();
  await oneEdit(p, {
    file: "lib/age",
    proof: "grep -q new ../../lib/age",
    flags: ["--here"],
    cwd: "tests/app",
  });
});

projectTest(
  ".env comes along and stays out of the job folder, --carry brings a glob, and --setup builds",
  async (p) => {
    p.write(".gitignore", "*.key\nbuild\n");
    p.write("age", "old\n");
    await p.commit();
    p.write(".env", "TOKEN=hush\n");
    p.write("keys/a.key", "");
    await oneEdit(p, {
      file: "age",
      proof: "grep -q new age && { test ! -d build || grep -q new build/age; }",
      suite: "grep -q hush .env && test -f keys/a.key && test -f build/age",
      flags: ["--carry", "*.key", "--setup", "mkdir build && cp age build"],
    });
    await p.sh("! grep -rq TOKEN .claude");
  },
);

shopTest("--carry after the freeze is an exception, and ends a pin", PYTHON, async (shop, p) => {
  shop.only("T1");
  await shop.start();
  const { seal } = await p.json("status");
  shop.deliverByHand("T1");
  p.write("local_rate.py", "RATE = 2\n");
  shop.setBody("tax", "n * 2", "n * __import__('local_rate').RATE");
  await p.lc("amend", "--carry", "local_rate.py", "--reason", "local settings");
  assert.deepEqual(exceptionKinds(await shop.gateFinds([])), ["amendment"]);
  await shop.gateFinds(["seal-differs"], "--seal", seal);
});

shopTest("a failing --setup is one finding", PYTHON, async (shop) => {
  shop.only("T1");
  assert.match((await shop.start("--setup", "echo no compiler; exit 3")).stderr, /--setup exited 3/);
  shop.deliverByHand("T1");
  assert.equal((await shop.gateFinds(["setup-failed"])).findings[0].detail, "no compiler");
});

shopTest(
  "a fresh clone runs the whole gate, and a shallow one is told what to fetch",
  PYTHON,
  async (shop, p) => {
    shop.only("T1");
    await p.commit();
    p.write("logo.bin", new Uint8Array([0, 255, 13, 10]));
    assert.match((await shop.freeze()).stdout, /frozen too: logo.bin/);
    shop.deliverByHand("T1");
    await p.commit();
    await p.sh('git clone -q . ../clone && git clone -q --depth 1 "file://$PWD" ../shallow');
    await p.lc("gate", { cwd: "../clone/tests" });
    const [shallow] = (await p.json("gate", { cwd: "../shallow", exits: 1 })).findings;
    assert.match(shallow.hint, /git fetch --unshallow/);
    p.remove(`${JOB}/trees`);
    await shop.gateFinds(["frozen-source-missing"]);
  },
);

shopTest("a scratch tree that was wrecked is rebuilt, and a stale one is swept", PYTHON, async (shop, p) => {
  shop.only("T1");
  await shop.start();
  shop.deliverByHand("T1");
  const jobs = "../home/.local/state/lc/jobs";
  await p.sh(
    `for git in ${jobs}/*/scratch/*/.git; do echo junk > "$git/index"; touch "$git/index.lock"; done`,
  );
  p.write(`${jobs}/gone/scratch-used-by`, p.path("no such job"));
  Deno.utimeSync(p.path(`${jobs}/gone/scratch-used-by`), 0, 0);
  await shop.gateFinds([]);
  assert.ok(!p.exists(`${jobs}/gone`));
});

projectTest("no link leads a command back to the user's files or dependencies", async (p) => {
  p.write("../shelf/library", "kept\n");
  p.write("data/log", "kept\n");
  p.write("age", "old\n");
  Deno.symlinkSync(p.path("../shelf"), p.path("vendor"));
  Deno.symlinkSync(p.path("data"), p.path("current"));
  await p.commit();
  const flags = ["--setup", "rm vendor/library"];
  await oneEdit(p, {
    file: "age",
    proof: "grep -q new age",
    suite: "echo lost > current/log && test -d vendor",
    flags,
  });
  assert.deepEqual([p.read("../shelf/library"), p.read("data/log")], ["kept\n", "kept\n"]);
});

projectTest("a file whose name is not UTF-8 is seen, and a URL in .env is left as it is", async (p) => {
  await p.sh("echo old > $(printf 'caf\\351')");
  await p.commit();
  p.write(".env", `URL=postgres://db${p.root}\n`);
  p.write("TODO.md", "- [ ] T1 Renew it\n");
  await p.lc("init", "job", "--from", "TODO.md", "--mode", "done", "--suite", `grep -qF 'db${p.root}' .env`);
  await p.sh("echo new > $(printf 'caf\\351')");
  await p.lc("green", "T1", "--", "grep -q new caf*");
  await p.lc("gate", "--strict");
});
