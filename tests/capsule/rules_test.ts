import assert from "node:assert/strict";
import { CAPSULE_RULES } from "../../lib/capsule/rules.ts";
import { verifyCapsules } from "../../lib/capsule/verify.ts";
import { projectTest } from "../support/project.ts";

const GUARD = '[ -e "$f" ] && exit 1';
const DOCUMENT = `It never uploads.\n\nIt takes 5 rows of plan.tsv.\n\n\`\`\`sh\n${GUARD}\n\`\`\`\n`;
const CHECKS = [
  { exists: true },
  { states: "It never uploads." },
  { guard: GUARD },
  { require: "plan\\.tsv" },
  { forbid: "--force" },
  { limit: "(\\d+) rows", max: 5 },
];

function writeCapsule(p, checks, red) {
  const promises = checks.map((check, id) => ({ id, checks: [check] }));
  p.write("capsule.jsonc", JSON.stringify({ files: { runtime: "a.md" }, promises, red }));
}

/** Each is the green project with one defect. */
const DEFECTS = {
  "capsule-file-missing": (p) => p.remove("a.md"),
  "promise-not-stated": (p) => p.replace("a.md", "It never uploads.", ""),
  "guard-broken": (p) => p.replace("a.md", "-e", "-s"),
  "required-text-missing": (p) => p.replace("a.md", "plan.tsv", "it"),
  "forbidden-text": (p) => p.append("a.md", "\n<!-- --force -->\n"),
  "limit-broken": (p) => p.replace("a.md", "5 rows", "6 rows"),
  "check-cannot-fail": (p) => writeCapsule(p, [...CHECKS, { require: "(approval)?" }]),
  "red-fixture-wrong": (p) => writeCapsule(p, CHECKS, [{ promise: 1, files: { runtime: "a.md" } }]),
  "ambiguous-match": (p) => p.append("a.md", "\nThe list is plan.tsv.\n"),
  "uncovered-promise": (p) => p.append("a.md", "\nNever delete a row.\n"),
};

for (const { code, severity } of CAPSULE_RULES) {
  projectTest(`one defect trips ${code} alone, as ${severity}`, async (p) => {
    const codes = async () => {
      const coverage = code === "uncovered-promise";
      const { findings, warnings } = await verifyCapsules([p.root], { root: p.root, coverage });
      return { error: findings.map(({ code }) => code), warning: warnings.map(({ code }) => code) };
    };
    p.write("a.md", DOCUMENT);
    writeCapsule(p, CHECKS);
    assert.deepEqual(await codes(), { error: [], warning: [] });
    DEFECTS[code](p);
    assert.deepEqual(await codes(), { error: [], warning: [], [severity]: [code] });
  });
}
