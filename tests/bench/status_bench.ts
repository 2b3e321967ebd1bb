import { bundle, compile } from "../../cli/release/build.ts";
import { jsonl } from "../support/project.ts";
import { compare } from "./measure.ts";

export default async function (p) {
  await compile(
    await bundle(p.path("../bundle"), "tests/extract/baselines/nothing.ts"),
    p.path("../nothing"),
  );
  const items = Array.from({ length: 42 }, (_, at) => ({ id: `T${at}`, claim: `Label shelf ${at}` }));
  p.write("shelves.txt", "shelf\n".repeat(42));
  p.write("audit/scope.jsonl", jsonl(items));
  p.write("audit/ledger.jsonl", jsonl(items));
  const verdicts = items.map(({ id }, at) => ({
    id,
    verdict: "PASS",
    evidence: [`shelves.txt:${at + 1}`],
    proof_cmd: `grep -q ${id} shelves.txt`,
  }));
  p.write("audit/verdicts.jsonl", jsonl(verdicts));
  await p.commit();
  await p.lc("init", "shelves", "--from", "audit/scope.jsonl", "--mode", "known");
  p.write(".claude/loops/shelves/verdicts.jsonl", jsonl(verdicts.slice(0, 21)));

  const against = {
    against: "a compiled program that does nothing",
    most: 1.4,
    rounds: 61,
    baseline: () => p.run([p.path("../nothing")]),
  };
  const gate = ["gate", "--ledger", "audit/ledger.jsonl", "--scope", "audit/scope.jsonl", "--mode", "known"];
  return [
    await compare({ name: "`lc status`, 42 items", work: () => p.lc("status"), ...against }),
    await compare({ name: "`lc gate`, a plain 42-row ledger", work: () => p.lc(...gate), ...against }),
  ];
}
