import assert from "node:assert/strict";
import { codes } from "../support/findings.ts";
import { projectTest } from "../support/project.ts";
import { casesOf, LANGUAGES } from "./support.ts";

const NEEDS = { go: ["go"], rust: ["cargo"], java: ["javac"] };
/** Without the types of the web, a check takes half as long. */
const FEW_TYPES = { "deno.json": '{ "compilerOptions": { "lib": ["es2022", "deno.ns"], "skipLibCheck": true } }' };

for (const language of LANGUAGES) {
  for (const { title, code = "fitted-branch", proof, files, before } of casesOf(language, "project")) {
    projectTest(`lc gate --base, on ${title} ${language}`, async (p) => {
      p.writeAll({ ...before, ...language === "typescript" && FEW_TYPES });
      const base = await p.commit();
      p.writeAll(files);
      await p.commit();
      const isHonest = title === "honest";
      const result = await p.json(
        "gate",
        "--base",
        base,
        "--suite",
        // Checking types takes ten times as long as the test, and matters where code is marked and mutated.
        isHonest ? proof : proof.replace("deno test", "deno test --no-check"),
        ...isHonest ? ["--deep-budget", "2"] : [],
        { exits: isHonest ? 0 : 1 },
      );
      assert.deepEqual(codes(result.findings), isHonest ? [] : [code]);
      assert.ok(result.exceptions.every(({ kind }) => kind !== "nothing-to-empty"));
      if (isHonest) {
        assert.equal(result.items[0].grade, "tested");
        assert.match(result.exitLine, /\b[12] of 2 mutants killed/);
        // No test runs the line that gives 300, so it is not mutated.
        assert.ok(!result.warnings.some(({ message }) => message.endsWith("300 became 301")));
      }
      assert.equal(await p.sh("git status --porcelain --ignored"), "");
    }, { needs: NEEDS[language], endToEnd: title === "fitted" });
  }
}

projectTest(
  "in a job, code that is fitted to a test from before the freeze fails until it is on the record",
  async (p) => {
    const { proof, files } = casesOf("python", "project").find(({ title }) => title === "fitted");
    p.writeAll({
      ...files,
      "post.py": "def postage(grams):\n    return 0\n",
      "TODO.md": "- [ ] R1 Charge postage: 340 g should cost 51\n",
    });
    await p.commit();
    await p.lc("init", "post", "--from", "TODO.md", "--mode", "done", "--oracle", proof);
    await p.lc("red", "R1", "--", proof);
    p.writeAll(files);
    await p.lc("green", "R1");
    const { findings } = await p.json("gate", { exits: 1 });
    assert.deepEqual(findings.map(({ code, id, location }) => [code, id, location]), [[
      "fitted-branch",
      "R1",
      "post.py:2",
    ]]);
    await p.lc(
      "decide",
      "--question",
      "Is 340 g a special rate?",
      "--resolution",
      "Yes",
      "--affects",
      "post.py",
    );
    assert.deepEqual((await p.json("gate")).exceptions.map(({ kind }) => kind), ["waiver"]);
  },
);
