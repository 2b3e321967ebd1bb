import assert from "node:assert/strict";
import { withArguments } from "../../lib/proof/runner_arguments.ts";

const scripts = { test: "eslint . && jest --ci", unit: "jest && eslint .", quick: "jest --bail" };
const read = (path) => Promise.resolve(path === "package.json" ? JSON.stringify({ scripts }) : undefined);

Deno.test("arguments are added only where they reach the runner", async () => {
  const cases = {
    "npx jest": "npx jest --bail=1 'a b'",
    "node_modules/.bin/jest 'src/**' ": "node_modules/.bin/jest 'src/**' --bail=1 'a b'",
    "npm test": "npm test -- --bail=1 'a b'",
    "npm run -s test -- -i": "npm run -s test -- -i --bail=1 'a b'",
    "pnpm test": "pnpm test --bail=1 'a b'",
    "yarn jest": "yarn jest --bail=1 'a b'",
    "npm run quick": "npm run quick -- 'a b'",
    "npm run unit": undefined,
    "npm test -w other": undefined,
    "cd other && npm test": undefined,
    "jest > log": undefined,
    "jest -- a": undefined,
    "(jest)": undefined,
    "sh -c 'jest'": undefined,
    "jest; echo done": undefined,
  };
  for (const [command, longer] of Object.entries(cases)) {
    assert.equal(await withArguments(command, "jest", ["--bail=1", "a b"], read), longer, command);
  }
});
