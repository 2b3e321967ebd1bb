import { jsonl } from "../support/project.ts";
import { compare, compareMemory } from "./measure.ts";

const CITED_LINES = 5000;
const PLAIN = (n) => `pytest tests/test_settings.py::test_setting_${n}`;
const QUOTED = (n) => `grep -q 'setting_${n} = on' settings.conf`;

/** Writes a finished ledger whose rows all cite one file, and gives the arguments of the gate on it. */
function gateOn(p, rows, proofOf) {
  const numbers = Array.from({ length: rows }, (_, at) => at + 1);
  const items = numbers.map((n) => ({ id: `R-${n}`, claim: `Setting ${n} has its documented value` }));
  const verdicts = numbers.map((n) => {
    const place = `settings.conf:${n % CITED_LINES + 1}`;
    return {
      id: `R-${n}`,
      verdict: "PASS",
      evidence: [place],
      proof_cmd: proofOf(n),
      fix: place,
      fix_verdict: "PASS",
    };
  });
  const folder = Deno.makeTempDirSync({ dir: p.root });
  const flags = Object.entries({ scope: items, ledger: items, verdicts }).flatMap(([name, records]) => {
    p.write(`${folder}/${name}.jsonl`, jsonl(records));
    return [`--${name}`, `${folder}/${name}.jsonl`];
  });
  const terms = [
    "--mode",
    "done",
    "--expect-scope-count",
    `${rows}`,
    "--oracle-cmd",
    "test -s settings.conf",
  ];
  return ["gate", ...flags, ...terms, "--out", `${folder}/REPORT.md`];
}

export default async (p) => {
  p.write("settings.conf", Array.from({ length: CITED_LINES }, (_, at) => `setting_${at} = on\n`).join(""));
  const [small, large, huge] = [42, 10_000, 100_000].map((rows) => gateOn(p, rows, PLAIN));
  const run = (args) => () => p.lc(...args);
  return [
    await compare({
      name: "`lc gate`, 10,000 rows that cite one 5,000-line file",
      against: "42 rows",
      most: 5,
      rounds: 21,
      work: run(large),
      baseline: run(small),
    }),
    await compare({
      name: "the same, with quotes in every proof",
      against: "42 rows",
      most: 5,
      rounds: 21,
      work: run(gateOn(p, 10_000, QUOTED)),
      baseline: run(gateOn(p, 42, QUOTED)),
    }),
    await compare({
      name: "`lc gate`, 100,000 rows",
      against: "10,000 rows",
      most: 12,
      rounds: 3,
      work: run(huge),
      baseline: run(large),
    }),
    await compareMemory(p, "`lc gate`, 100,000 rows", huge, large),
  ];
};
