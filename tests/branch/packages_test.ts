import assert from "node:assert/strict";
import { runInPackage } from "../../lib/branch/package_folder.ts";
import { projectTest } from "../support/project.ts";
import { commitWith, SUITE, testFile } from "./support.ts";

Deno.test("a command runs in the package, unless it names a path that only the root has", () => {
  const paths = ["api/Makefile", "api/test/a.py", "test/e2e.sh", "web/package.json"];
  for (const command of ["make test", "go test ./...", "pytest test/a.py", "mypy ."]) {
    assert.equal(runInPackage(command, "api", paths), `cd api && ${command}`);
  }
  for (const command of ["cd web && npm test", "make -C api test", "./test/e2e.sh", "pytest api/test"]) {
    assert.equal(runInPackage(command, "api", paths), command);
  }
});

projectTest("in the folder of one package, the suite is that package's", async (p) => {
  p.env.PYTHONDONTWRITEBYTECODE = "1";
  const setRate = (rate) => {
    p.write("packages/api/fares.py", `def fare(stops):\n    return stops * ${rate}\n`);
    p.write("packages/api/test_fares.py", testFile({ long: ["fares.fare(9)", 9 * rate] }));
  };
  p.write("packages/web/package.json", "{}");
  await p.commit();
  p.write("README.md", "# Fares\n");
  assert.match((await p.lc("gate", { exits: 2 })).stderr, /in the folder of one package/);
  assert.match((await p.lc("gate", { cwd: "packages/web", exits: 2 })).stderr, /how the tests of packages\/web/);
  const given = await p.lc("gate", "--suite", "test -f made", "--setup", "touch made", { cwd: "packages/web" });
  assert.match(given.stderr, /Suite: cd packages\/web && test -f made.*\nNote: .* 1 file outside it changed/);

  setRate(3);
  p.write("packages/api/setup.py", "");
  p.write("packages/api/data/zones.csv", "1\n");
  await p.commit();
  await p.sh("git checkout -qb topic");
  setRate(4);
  const inApi = { cwd: "packages/api/data" };
  const { stderr } = await p.lc("gate", { ...inApi, exits: 1 });
  assert.ok(stderr.includes(`Suite: cd packages/api && ${SUITE}, from packages/api/test_fares.py`), stderr);
  await commitWith(p, `Raise\n\n${/Lc-Waive: [^`]+/.exec(stderr)[0].replace("<why>", "fares went up")}`);
  await p.lc("gate", inApi);
});
