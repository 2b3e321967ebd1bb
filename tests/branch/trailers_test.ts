import assert from "node:assert/strict";
import { codes } from "../support/findings.ts";
import { projectTest } from "../support/project.ts";
import { commitWith, startBranch, testFile } from "./support.ts";

const faresAt = (rate, amount) =>
  testFile(
    Object.fromEntries(
      Array.from({ length: amount }, (_, n) => [`n${n}`, [`fares.fare(${n + 1})`, 2 + (n + 1) * rate]]),
    ),
  );

async function raiseTheRate(p, amount) {
  await startBranch(p, { "test_fares.py": faresAt(3, amount) });
  p.replace("fares.py", "* 3", "* 4");
  p.write("test_fares.py", faresAt(4, amount));
}

const offeredIn = ({ findings }) => findings.flatMap(({ hint }) => hint.match(/Lc-Waive: [^`]+/g));

projectTest("the trailers that a finding prints clear it, once they are approved", async (p) => {
  await raiseTheRate(p, 2);
  const before = await p.commit();
  const trailers = offeredIn(await p.json("gate", { exits: 1 }));
  assert.deepEqual(trailers, [0, 1].map((n) => `Lc-Waive: test_fares.py::Fares::test_n${n} <why>`));
  const commit = await commitWith(p, `Say why\n\n${trailers.join("\n").replaceAll("<why>", "fares went up")}`);
  const { exceptions } = await p.json("gate", "--approved", commit);
  assert.ok(exceptions[0].message.endsWith(`(Lc-Waive by test in ${commit.slice(0, 12)}: fares went up)`));
  const { findings, warnings } = await p.json("gate", "--approved", before, { exits: 1 });
  assert.deepEqual(codes(findings), ["old-checks-broken"]);
  assert.match(warnings[0].message, /has not been approved/);
});

projectTest("many tests of one file get one trailer, and the report shows what they ask now", async (p) => {
  await raiseTheRate(p, 12);
  const result = await p.json("gate", "--out", "../r.md", "--out", "../r.html", "--out", "../r.sarif", { exits: 1 });
  assert.deepEqual(offeredIn(result), ["Lc-Waive: test_fares.py <why>"]);
  const [markdown, html] = [p.read("../r.md"), p.read("../r.html").replace(/<style>[^]*<\/style>/, "")];
  assert.ok(markdown.includes("- self.assertEqual(fares.fare(1), 5)\n+ self.assertEqual(fares.fare(1), 6)"));
  assert.match(markdown, /## Tests that went red[^#]*`test_fares.py::Fares::test_n0`/);
  assert.match(html, /Old<[^]*fares.fare\(1\), 5\)[^]*New<[^]*fares.fare\(1\), 6\)/);
  for (const report of [markdown, html]) assert.doesNotMatch(report, /\b(jobs?|agent|frozen|freeze|mode|proofs?)\b/i);
  const { artifactLocation, region } =
    JSON.parse(p.read("../r.sarif")).runs[0].results[0].locations[0].physicalLocation;
  assert.deepEqual([artifactLocation.uri, region.startLine], ["test_fares.py", 6]);
});

projectTest("where only test data changed, the hint names --checks, and that is enough", async (p) => {
  const test = (fares) => testFile({ all: ["[fares.fare(int(n)) for n in open('stops.csv')]", fares] });
  await startBranch(p, { "stops.csv": "1\n", "test_data.py": test("[5]") });
  p.write("stops.csv", "1\n2\n");
  p.write("test_data.py", test("[5, 8]"));
  const [{ hint }] = (await p.json("gate", { exits: 1 })).findings;
  assert.match(hint, /^No code changed, only stops.csv\. If that is test data, say so with `--checks stops.csv`/);
  await p.lc("gate", "--strict", "--checks", "stops.csv");
});

projectTest(
  "a trailer that cannot be read waives nothing, and one for what has to be fixed is bad input",
  async (p) => {
    await startBranch(p);
    p.append("README.md", "More.\n");
    await commitWith(p, "Docs\n\nLc-Waive: test_fares.py");
    assert.match((await p.json("gate")).warnings[0].message, /cannot be read, since it gives no reason/);
    await commitWith(p, "Docs\n\nLc-Waive: suite-failed test_fares.py later");
    assert.match((await p.lc("gate", { exits: 2 })).stderr, /Commit \w{12}: Cannot use Lc-Waive "suite-failed"/);
  },
);
