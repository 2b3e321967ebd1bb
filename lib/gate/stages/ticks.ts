// A box that a branch ticks is a claim. This stage holds the work to those claims, as `claimsMatch` does for a job.
import { HeadText } from "../../evidence/head_text.ts";
import { Novelty } from "../../evidence/new_functions.ts";
import { findUnused } from "../../evidence/unused.ts";
import { parseWork } from "../../fitted/parsed_work.ts";
import type { Tick } from "../../result.ts";
import type { Box, Boxes } from "../../ticks/find_boxes.ts";
import { namedBy, unmatchedIn } from "../../ticks/named_work.ts";
import { plansAmong } from "../../ticks/plans.ts";
import { RedTests } from "../../ticks/shown.ts";
import { placeholdersFor } from "../../ticks/stubs.ts";
import { count } from "../../words.ts";
import type { Scratch, ScratchPlan } from "../plan.ts";
import type { ClaimsSeen } from "../rules/evidence.ts";
import { TICK_RULES, type TicksSeen } from "../rules/ticks.ts";
import type { Earlier, Stage } from "../stage.ts";
import { flakyOnBase } from "./flaky.ts";
import { changedFiles, readWork, workOf } from "./read_work.ts";
import { watchedRuns } from "./watched_runs.ts";

/** Undefined where the branch ticks nothing. */
export async function findTicks(scratch: Scratch): Promise<Boxes | undefined> {
  const plans = plansAmong(await changedFiles(scratch), await scratch.runner.trees.paths(scratch.head));
  if (plans.length === 0) return undefined;
  const boxes = (await import("../../ticks/find_boxes.ts")).findBoxes(plans);
  return boxes.ticked.length + boxes.unread.length > 0 ? boxes : undefined;
}

/** The work is read here where no earlier stage did, as when the suite fails or only a plan changed. */
async function headOf(plan: ScratchPlan, earlier: Earlier): Promise<HeadText> {
  const read = earlier.seenBy(readWork);
  const work = read?.work ?? await workOf(plan, []);
  // A plan and its specification name all that they ask for.
  const documents = work.sources.map(({ path }) => path).filter((path) => /\.(md|markdown|mdx|rst|adoc)$/i.test(path));
  return new HeadText({ ...work, documents }, read?.parsed ?? await parseWork(work));
}

function redTestsIn(earlier: Earlier, { ticked, open }: Boxes): RedTests | undefined {
  const { parsed, items: [suite] = [] } = earlier.seenBy(watchedRuns) ?? {};
  if (!parsed || !suite?.grade || earlier.seenBy(flakyOnBase)?.length) return undefined;
  const runs = { onBase: suite.item.redReport, onHead: suite.onHead.report, ran: suite.ran };
  return new RedTests(parsed, runs, [...ticked, ...open]);
}

async function claimsAbout(boxes: Boxes, head: HeadText): Promise<ClaimsSeen> {
  const novelty = new Novelty(head.parsed.sources);
  const unmatched: ClaimsSeen["unmatched"] = [];
  for (const box of boxes.ticked) {
    unmatched.push(...(await unmatchedIn(box, head)).map((each) => ({ ...each, id: box.id, location: box.src })));
  }
  const cases = Map.groupBy(unmatched.filter(({ problem }) => problem === "no-case"), ({ id }) => id);
  const placeholders = await placeholdersFor(
    boxes,
    novelty,
    head,
    (id) => cases.get(id)?.map(({ text }) => text) ?? [],
  );
  const unused = (await findUnused(novelty.functions(), head)).map((each) => ({
    ...each,
    id: boxes.ticked.find((box) => namedBy(box).some(({ text }) => text === each.code.name))?.id,
  }));
  return { placeholders, unmatched, unused };
}

export const tickedBoxes: Stage<ScratchPlan & { boxes?: Boxes }, TicksSeen> = {
  always: true,
  async observe(plan, earlier) {
    const { boxes } = plan;
    if (!boxes) return undefined;
    const claims = await claimsAbout(boxes, await headOf(plan, earlier));
    const missing = new Set(Object.values(claims).flat().map(({ id }) => id));
    const red = redTestsIn(earlier, boxes);
    const stateOf = (box: Box): Tick["state"] => {
      if (missing.has(box.id)) return "missing";
      if (red?.show(box)) return "shown";
      return namedBy(box).length > 0 ? "present" : "unchecked";
    };
    const ticks = boxes.ticked.map((box) => ({ id: box.id, claim: box.claim, src: box.src, state: stateOf(box) }));
    return { ...claims, ticks, unread: boxes.unread };
  },
  rules: TICK_RULES,
  note({ ticks }) {
    const byState = Map.groupBy(ticks, ({ state }) => state);
    const states = (["shown", "present", "missing", "unchecked"] as const).filter((state) => byState.has(state))
      .map((state) => `${byState.get(state)!.length} ${state}`);
    return { remarks: ticks.length > 0 ? [`${count(ticks.length, "tick")} (${states.join(", ")})`] : [] };
  },
};
