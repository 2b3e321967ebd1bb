import { join } from "node:path";
import * as v from "npm:valibot@1.6.0";
import type { Job } from "../../job/job.ts";
import { remove } from "../../system/files.ts";
import { withLock } from "../../system/lock.ts";
import { processBegan, realTime } from "../../system/clock.ts";
import { advance, progressOf } from "../progress.ts";
import { StoredFormat } from "../../stored.ts";
import type { HookCall } from "./payload.ts";

/** How many blocks in a row an agent gets while no item advances. The hosts' own flags are not reliable. */
const MOST_IDLE_BLOCKS = 5;

const BLOCKS = "blocks.json";

const BlocksSchema = v.object({
  session: v.string(),
  /** The stops since an item advanced, and since a turn last ended on a pass or a pause. */
  idle: v.number(),
  total: v.number(),
  furthest: v.array(v.tuple([v.string(), v.number()])),
  answered: v.number(),
  stamp: v.optional(v.string()),
});
type Blocks = v.InferOutput<typeof BlocksSchema>;
const STORED = new StoredFormat(1, BlocksSchema);

/** Two copies of the hook, such as a plugin's and a project's, run side by side or are given the same stamp. */
function isSameStop({ answered, stamp }: Blocks, call: HookCall): boolean {
  return (processBegan() < answered && answered <= realTime()) ||
    (stamp !== undefined && stamp === call.stamp);
}

/** An agent that adds items as fast as it does them advances for ever, so there is a ceiling as well. */
function ceilingFor({ contract }: Job): number {
  return MOST_IDLE_BLOCKS * (contract.count + 10);
}

/** Counts a stop on unfinished work. Gives the reason to let the agent go, once there is one. */
export function countStop(job: Job, call: HookCall): Promise<string | undefined> {
  const path = join(job.state, BLOCKS);
  return withLock(`${path}.lock`, () => {
    const stored = STORED.read(path);
    const last = stored?.session === call.session ? stored : undefined;
    const { advanced, furthest } = advance(new Map(last?.furthest), progressOf(job));
    const repeat = last !== undefined && advanced.length === 0 && isSameStop(last, call);
    const step = repeat ? 0 : 1;
    const blocks: Blocks = {
      session: call.session,
      idle: (advanced.length > 0 ? 0 : last?.idle ?? 0) + step,
      total: (last?.total ?? 0) + step,
      furthest: [...furthest],
      answered: realTime(),
      // A stamp excuses only one repeat, or a host that never changes it would keep the count from rising.
      stamp: repeat ? undefined : call.stamp,
    };
    STORED.write(path, blocks);
    if (blocks.idle > MOST_IDLE_BLOCKS) return `no item advanced in ${MOST_IDLE_BLOCKS} tries`;
    return blocks.total > ceilingFor(job) ? `the agent was sent back ${ceilingFor(job)} times` : undefined;
  });
}

/** A turn has ended as it should, so the next block is the first. */
export function forgetStops(state: string): void {
  remove(join(state, BLOCKS));
}
