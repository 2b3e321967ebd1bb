import assert from "node:assert/strict";
import { OWNER, STOPS } from "../agent/support.ts";
import { jsonl, lcPath } from "../support/project.ts";
import { compare } from "./measure.ts";

/** The commands that an agent calls all the time, beside those of an earlier release. */
export default async function (p, { release, say }) {
  if (!release) {
    say("status: left out, since it needs --release, the binary to compare with");
    return [];
  }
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
  await p.sh(`'${release}' init shelves --from audit/scope.jsonl --mode known`, { env: OWNER });
  p.write(".claude/loops/shelves/verdicts.jsonl", jsonl(verdicts.slice(0, 21)));

  // Two copies of one binary can start 5% apart, so each side takes turns among fresh copies.
  const [ours, theirs] = [lcPath(), release].map((program) =>
    Array.from({ length: 5 }, () => {
      const copy = `${Deno.makeTempDirSync({ dir: p.scratch })}/lc`;
      Deno.copyFileSync(program, copy);
      return copy;
    })
  );
  const row = (name, args, stdin) => {
    const by = (copies) => async () => {
      copies.push(copies.shift());
      assert.equal((await p.run([copies[0], ...args], { stdin })).code, 0);
    };
    return compare({ name, against: "the release", most: 1, rounds: 201, work: by(ours), baseline: by(theirs) });
  };
  const gate = ["gate", "--ledger", "audit/ledger.jsonl", "--scope", "audit/scope.jsonl", "--mode", "known"];
  return [
    await row("`lc status`, 42 items", ["status"]),
    await row("`lc hook stop`, 21 items open", ["hook", "stop"], JSON.stringify(STOPS.claude(p.root))),
    await row("`lc gate`, a plain 42-row ledger", gate),
  ];
}
