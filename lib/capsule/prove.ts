// What `lc` asks of a capsule that is green: that it could have been red.
import { listSome } from "../words.ts";
import { failures, holds, judgeCapsule, judgeClause, type Judgement } from "./judge.ts";
import type { Capsule } from "./load.ts";
import type { OpenPage } from "./page.ts";
import type { CapsuleFinding } from "./result.ts";

export type Defect = Omit<CapsuleFinding, "capsule">;

/** Breaks a check that holds in each of its ways. Gives how many it noticed, and the first that it did not. */
export async function selfProof({ clause, page }: Judgement): Promise<{ noticed: number; defect?: Defect }> {
  const mutations = await clause.check.mutations(page!);
  for (const [noticed, mutation] of mutations.entries()) {
    if (!holds(await judgeClause(clause, mutation.page))) continue;
    const defect: Defect = {
      code: "check-cannot-fail",
      id: clause.id,
      message: `this "${clause.kind}" check proves nothing: it still holds when ${mutation.name}`,
      hint: clause.kind === "forbid"
        ? 'Give an "example" that the regex matches and no "except" excuses'
        : "Tighten the check until only the promised text satisfies it",
      location: clause.location,
    };
    return { noticed, defect };
  }
  return { noticed: mutations.length };
}

export async function redFixtureDefects(capsule: Capsule, open: OpenPage): Promise<Defect[]> {
  const defects: Defect[] = [];
  for (const { id, files, location } of capsule.red) {
    const tripped = new Set(
      failures(await judgeCapsule(capsule, open, files)).map(({ clause }) => clause.id),
    );
    const own = tripped.delete(id);
    if (own && tripped.size === 0) continue;
    const others = listSome([...tripped]);
    defects.push({
      code: "red-fixture-wrong",
      id,
      message: own
        ? `its red fixture also breaks ${others}`
        : `its red fixture does not break it${others && `, but ${others}`}`,
      hint: others
        ? "Make the fixture a copy of today's document with this one defect"
        : "Add a check that notices the fixture's defect",
      location,
    });
  }
  return defects;
}

export function ambiguity({ clause, page, outcome }: Judgement): Defect | undefined {
  // Every statement of a limit is checked, so a second one hides nothing.
  if (!outcome || !holds(outcome) || clause.kind === "limit") return undefined;
  const { support } = outcome;
  if (new Set(support.map(({ piece }) => piece)).size < 2) return undefined;
  return {
    code: "ambiguous-match",
    id: clause.id,
    message: `more than one place satisfies this "${clause.kind}" check: lines ${
      listSome(support.map(({ line }) => String(line)))
    }`,
    hint: `Narrow the check at ${clause.location} with "section", "in" or more words`,
    location: `${page!.path}:${support[1]!.line}`,
  };
}
