import assert from "node:assert/strict";
import { deliver, startJob, stop } from "../agent/support.ts";
import { compare } from "./measure.ts";

const FILES = 20_000;

export default async function (p) {
  for (let at = 0; at < FILES; at++) p.write(`src/${at % 200}/${at}.txt`, `file ${at}\n`);
  await startJob(p, { items: 1 });
  const row = (name, check) =>
    compare({
      name: `\`lc hook stop\`, 20,000 files, ${name}`,
      against: "`git status` plus `lc --version`",
      most: 3,
      rounds: 15,
      work: async () => check(await stop(p)),
      baseline: async () => {
        await p.run(["git", "status"]);
        await p.lc("--version");
      },
    });
  // After five blocks the same work ends in a notice.
  const unfinished = (reply) => assert.match(reply.reason ?? reply.systemMessage, /not finished|not passed/i);
  const rows = [await row("an item open", unfinished)];
  await deliver(p, "T1");
  await p.lc("gate");
  rows.push(await row("the gate passed", (reply) => assert.deepEqual(reply, {})));
  p.append("src/0/0.txt", "edited\n");
  return [...rows, await row("edited since the pass", unfinished)];
}
