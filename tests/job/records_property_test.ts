// The readers of what a job keeps beside its verdicts: leases, the files of challenges, and the runs of earlier gates.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import * as fc from "npm:fast-check@5.0.1";
import {
  CHALLENGES,
  contentHash,
  foldChallenges,
  readStored,
  storeChallenge,
  storedPath,
} from "../../lib/job/challenges.ts";
import { holdsOf } from "../../lib/job/leases.ts";
import { claimRow } from "../../lib/ledger/board.ts";
import { fold } from "../../lib/ledger/fold.ts";
import { ledgerRow } from "../../lib/ledger/rows.ts";
import { KeptRuns } from "../../lib/proof/kept_runs.ts";
import { readRecords } from "../../lib/system/records.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { projectTest } from "../support/project.ts";

const newFolder = (p) => Deno.makeTempDirSync({ dir: p.root });

Deno.test("a lease ends its length after the claim or the item's last step, and one that is garbled never", () => {
  const minutesAgo = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();
  const step = fc.record({
    file: fc.constantFrom("proofs", "verdicts"),
    id: fc.constantFrom("T1", "T2"),
    age: fc.nat(60),
  });
  const garbled = fc.constantFrom({ time: "soon" }, { time: 7 }, { lease_seconds: "60" }, { lease_seconds: 1e300 });
  fc.assert(
    fc.property(fc.nat(60), fc.nat(40), fc.array(step, { maxLength: 4 }), garbled, (age, minutes, steps, damage) => {
      const oldestFirst = steps.toSorted((a, b) => b.age - a.age);
      const { proofs = [], verdicts = [] } = Object.groupBy(oldestFirst, ({ file }) => file);
      const job = {
        allRuns: proofs.map(({ id, age }) => ({ item: id, time: minutesAgo(age) })),
        ledger: fold(
          ["T1", "T2"].map((id) => ledgerRow({ value: { id } })),
          verdicts.map(({ id, age }) => ({ value: { id, verdict: "FAIL", time: minutesAgo(age) } })),
        ),
      };
      const claim = { item: "T1", role: "a", event: "claim", time: minutesAgo(age), lease_seconds: minutes * 60 + 30 };
      const rival = { ...claim, role: "b", time: minutesAgo(0) };
      const holdAfter = (...rows) => holdsOf(job, rows.map((value) => claimRow({ value }))).get("T1");
      const idle = Math.min(age, ...steps.filter(({ id }) => id === "T1").map(({ age }) => age));
      const { role, expired } = holdAfter(claim, rival);
      assert.deepEqual([role, expired], ["a", idle > minutes]);
      assert.deepEqual(holdAfter({ ...claim, ...damage }), { role: "a", expired: false });
    }),
    fuzzing(60),
  );
});

projectTest("a stored challenge is read back whole, also with CRLF, and not once a byte of it differs", (p) => {
  const name = fc.string({ unit: fc.constantFrom(..."a é.'\"*-", "📦") }).map((text) => `t${text}t`);
  const bytes = fc.array(fc.constantFrom(10, 97, 98, 0, 0xef, 0xff), { minLength: 1 }).map((all) =>
    new Uint8Array(all)
  );
  const file = fc.record({ path: fc.array(name, { minLength: 1, maxLength: 2 }), bytes, executable: fc.boolean() });
  return fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), fc.array(file, { maxLength: 2 }), async (command, given) => {
      const folder = newFolder(p);
      const files = given.map(({ path, bytes, executable }) => ({
        path: path.join("/"),
        hash: contentHash(bytes),
        executable,
      }));
      const terms = { item: "T1", command, files, earlier_waivers: [] };
      const id = await storeChallenge(folder, terms, given.map(({ bytes }) => bytes));
      const read = foldChallenges(readRecords(`${folder}/${CHALLENGES}`).rows, []);
      assert.deepEqual(read, [{ id, ...terms, runs: [], recordProblem: undefined }]);
      given.forEach(({ bytes }, at) => assert.deepEqual(readStored(folder, files[at]), bytes));
      for (const [at, { bytes }] of given.entries()) {
        const onWindows = new Uint8Array([...bytes].flatMap((byte) => byte === 10 ? [13, 10] : [byte]));
        p.write(storedPath(folder, files[at]), onWindows);
        assert.deepEqual(readStored(folder, files[at]), onWindows);
        p.write(storedPath(folder, files[at]), bytes.with(-1, bytes.at(-1) ^ 1));
        assert.equal(readStored(folder, files[at]), undefined);
      }
    }),
    fuzzing(25),
  );
});

projectTest("a kept run comes back under its own key alone, until it is dropped, distrusted or cut short", (p) => {
  const key = fc.record({ command: fc.constantFrom("a", "b"), about: fc.constantFrom("1", 1, ["1"]) });
  const event = fc.record({
    kind: fc.constantFrom("keep", "keep", "keep", "drop", "distrust", "cut", "new gate"),
    key,
  });
  return fc.assert(
    fc.property(fc.array(event, { maxLength: 12, size: "max" }), fc.nat(), (events, place) => {
      const folder = newFolder(p);
      let [kept, distrusted] = [new KeptRuns(folder, "here", "reuse"), new Set()];
      const expected = new Map(events.map(({ key }) => [JSON.stringify(key), undefined]));
      const recalled = (from) => Array.from(expected.keys(), (name) => from.recall(JSON.parse(name)));
      for (const [at, { kind, key }] of events.entries()) {
        const forget = (isGone) =>
          expected.forEach((_, name) => isGone(JSON.parse(name)) && expected.set(name, undefined));
        if (kind === "new gate") [kept, distrusted] = [new KeptRuns(folder, "here", "reuse"), new Set()];
        else if (kind === "cut") {
          for (const path of readdirSync(folder).map((name) => `${folder}/${name}`)) {
            Deno.truncateSync(path, place % (Deno.statSync(path).size || 1));
          }
          forget(() => true);
        } else if (kind === "distrust") {
          recalled(kept);
          kept.distrust(key.command);
          distrusted.add(key.command);
          forget(({ command }) => command === key.command);
        } else {
          const run = kind === "keep" ? { tail: `é${at}` } : undefined;
          kept.keep(key, run);
          expected.set(JSON.stringify(key), distrusted.has(key.command) ? undefined : run);
        }
        assert.deepEqual(recalled(kept), [...expected.values()]);
      }
      assert.deepEqual(recalled(new KeptRuns(folder, "elsewhere", "reuse")).filter(Boolean), []);
    }),
    fuzzing(30),
  );
});
