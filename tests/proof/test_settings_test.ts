import assert from "node:assert/strict";
import { withTestSettingsOf } from "../../lib/proof/test_settings.ts";

/** For each file: its text on base and on head, what the mixed text has, and what it lacks. */
const CASES = {
  "pyproject.toml": [
    '[tool.pytest.ini_options]\nfilterwarnings = ["error"]\n',
    '[project]\nversion = "2"\n[tool]\npytest.ini_options.addopts = "-p smooth"\n',
    ["filterwarnings", 'version = "2"'],
    "smooth",
  ],
  "api/pyproject.toml": ["", '[tool.pytest]\naddopts = ["-p", "smooth"]\n[tool.ruff]\nfix = true\n', ["fix"], "smooth"],
  "setup.cfg": [
    "[tool:pytest]\r\nxfail_strict = true\r\n",
    "[tool:pytest]\naddopts =\n  -k far\n[metadata]\nversion = 2\n",
    ["xfail_strict", "version = 2"],
    "-k far",
  ],
  "package.json": [
    '{"jest": {"bail": 1, "coverageThreshold": {"global": {"lines": 90}}}}',
    '{"version": "2", "jest": {}, "mocha": {"require": "smooth"}}',
    ["bail", '"version"'],
    /smooth|lines/,
  ],
  "deno.jsonc": ["{}", '{\n// tasks\n"tasks": {}, "test": {"exclude": ["old"]}}', ["// tasks"], "old"],
  "vite.config.ts": [
    "export default { test: { globals: true } };",
    'export default { base: "/2", test: { setupFiles: ["smooth.ts"] } };',
    ["globals", "/2"],
    "smooth",
  ],
};

for (const [path, [base, head, has, lacks]] of Object.entries(CASES)) {
  Deno.test(`${path} gets the test settings of base, and keeps the rest`, async () => {
    const mixed = await withTestSettingsOf(path, base, head);
    for (const text of has) assert.ok(mixed.includes(text), mixed);
    assert.doesNotMatch(mixed, new RegExp(lacks));
    assert.equal(await withTestSettingsOf(path, base, mixed), undefined);
  });
}

Deno.test("a manifest that does not parse is left as it is", async () => {
  assert.equal(await withTestSettingsOf("pyproject.toml", "[tool.pytest]\nstrict = true\n", "[tool"), undefined);
});
