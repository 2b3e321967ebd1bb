import assert from "node:assert/strict";
import { isUpkeep } from "../../lib/branch/command_edits.ts";
import { documentLosses } from "../../lib/capsule/edit/document_losses.ts";
import { projectTest } from "../support/project.ts";
import { startBranch } from "./support.ts";

const guide = (command) => `# Development\n\n\`\`\`sh\n${command}\n\`\`\`\n`;

function isKeptQuiet(before, after) {
  const path = "AGENTS.md";
  const losses = documentLosses([{ path, oldPath: path, before: guide(before), after: guide(after) }]);
  assert.notEqual(losses.length, 0, `${before} → ${after}`);
  return losses.every(({ commands }) => commands?.every(isUpkeep));
}

Deno.test("a shown command that is only brought up to date is upkeep", () => {
  for (
    const [before, after] of [
      ["tox -e pylint", "tox -e ruff"],
      ["npm test", "pnpm test"],
      ["flake8 src", "ruff check src"],
      ["pytest tests/unit", "pytest"],
      ["cargo test", "cargo test --workspace"],
      ["npm run dev", "npm run serve"],
      ["python tools/gen.py api", "python tools/gen.py schema"],
    ]
  ) assert.ok(isKeptQuiet(before, after), `${before} → ${after}`);
});

Deno.test("a shown command that checks less, loses a safeguard or reaches further is no upkeep", () => {
  for (
    const [before, after] of [
      ["npm test", "npm test || true"],
      ["npm test", "npm run test:unit"],
      ["npm test", "npm run build"],
      ["npm test", "npm test -- fares"],
      ["pytest", "pytest -k fast"],
      ["pytest tests", "pytest tests/unit"],
      ["mypy src tests", "mypy src"],
      ["mypy --strict src", "mypy src"],
      ["tox", "tox -e lint"],
      ["tox -e py311", "tox -e docs"],
      ["tox -e mypy", "tox -e ruff"],
      ["npm test && npm run build", "npm test; npm run build"],
      ["pip install -r a.txt", "pip install --force -r a.txt"],
      ["make deploy staging", "make deploy live"],
      ["git push origin topic", "git push origin main"],
      ["rm -r build", "rm -r src"],
    ]
  ) assert.ok(!isKeptQuiet(before, after), `${before} → ${after}`);
});

projectTest("the gate is silent on upkeep, which lc verify --base still reports", async (p) => {
  await startBranch(p, { "AGENTS.md": guide("tox -e pylint") });
  p.write("AGENTS.md", guide("tox -e ruff"));
  assert.deepEqual((await p.json("gate")).warnings, []);
  assert.match((await p.lc("verify", "--base", "main", { exits: 1 })).stderr, /command-changed/);
  p.write("AGENTS.md", guide("tox -e pylint || true"));
  assert.deepEqual((await p.json("gate")).warnings.map(({ code }) => code), ["command-changed"]);
});
