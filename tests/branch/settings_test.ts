import assert from "node:assert/strict";
import { toJsonSchema } from "npm:@valibot/to-json-schema@1.8.1";
import { Ajv } from "npm:ajv@8.20.0";
import { parseJsonc } from "../../lib/jsonc.ts";
import { SettingsSchema } from "../../lib/settings/schema.ts";
import { looserSettings } from "../../lib/settings/settings.ts";
import { projectTest, REPOSITORY } from "../support/project.ts";
import { startBranch, SUITE } from "./support.ts";

const PUBLISHED = `${REPOSITORY}/docs/schemas/lc.schema.json`;

Deno.test("the published schema is the loader's (LC_UPDATE=1 rewrites it)", () => {
  const schema = { title: "lc.jsonc", ...toJsonSchema(SettingsSchema) };
  if (Deno.env.get("LC_UPDATE")) Deno.writeTextFileSync(PUBLISHED, `${JSON.stringify(schema, null, 2)}\n`);
  const published = JSON.parse(Deno.readTextFileSync(PUBLISHED));
  assert.deepEqual(published, JSON.parse(JSON.stringify(schema)));
  const accepts = new Ajv().compile(published);
  assert.deepEqual([{ suite: "make test", deny: ["warnings"] }, { suit: "x" }].map((each) => accepts(each)), [
    true,
    false,
  ]);
});

Deno.test("settings are looser where they warn more, or deny, check or run less", () => {
  const before = { suite: "make test", deny: ["warnings"], checks: ["data/"] };
  const keys = (after) => looserSettings(before, { ...before, ...after }).map(({ key }) => key);
  assert.deepEqual(keys({ suite: "make lint && make test", deny: ["flaky", "warnings"], timeout: 5 }), []);
  assert.deepEqual(keys({ suite: "make test ONLY=a", warn: ["placeholder"], deny: [], checks: undefined }), [
    "suite",
    "warn",
    "deny",
    "checks",
  ]);
});

projectTest("a slip in lc.jsonc is bad input with its line, before it is merged", async (p) => {
  await startBranch(p);
  for (
    const [line, problem] of [
      ['"suit": "x"', /unknown key/],
      ['"deny": ["no-such"]', /no such code/],
      ['"warn": ["suite-failed"]', /has to be fixed/],
      ['"checks": "data/"', /a list/],
      ['"results": ["../r.xml"]', /not a path inside/],
      ['"format": 2', /newer/],
    ]
  ) {
    p.write("lc.jsonc", `\ufeff{\r\n  // terms\r\n  ${line},\r\n}\r\n`);
    const { stderr } = await p.lc("gate", { exits: 2 });
    assert.match(stderr, /lc\.jsonc:3: /);
    assert.match(stderr, problem);
  }
});

projectTest("a branch is judged by the lc.jsonc of base", async (p) => {
  await startBranch(p, { "lc.jsonc": JSON.stringify({ suite: `${SUITE} -f`, deny: ["warnings"] }) });
  p.write("lc.jsonc", '{\n"suite": "test -d ."\n}');
  const { stdout, stderr } = await p.lc("gate", "--json", { exits: 1 });
  assert.ok(stderr.includes(`Suite: ${SUITE} -f, from lc.jsonc`));
  assert.deepEqual(JSON.parse(stdout).findings.map(({ code, location }) => [code, location]), [
    ["check-loosened", "lc.jsonc:2"],
  ]);
});

projectTest("init takes its defaults from the committed lc.jsonc, and its mode is done", async (p) => {
  const settings = { suite: SUITE, timeout: 77, deny: ["weak-test"], warn: ["placeholder"] };
  await startBranch(p, { "lc.jsonc": JSON.stringify(settings), "plan.md": "- [ ] T1 Charge postage\n" });
  p.write("lc.jsonc", '{ "timeout": 5 }');
  const { warnings } = await p.json("init", "j", "--from", "plan.md", "--deny", "unused-code");
  assert.match(warnings.join(), /counts only as it is committed/);
  const { mode, suite, timeout, deny, warn } = parseJsonc(p.read(".claude/loops/j/contract.jsonc"), "").value;
  assert.deepEqual([mode, suite, timeout, deny, warn], ["done", SUITE, 77, ["weak-test", "unused-code"], undefined]);
});
