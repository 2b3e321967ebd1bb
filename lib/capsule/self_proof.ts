// What `lc` asks of a capsule that is green: that it could have been red.
import type { CapsuleCheck } from "./check.ts";
import { failures, holds, judgeCapsule } from "./judge.ts";
import type { Capsule, RedFixture } from "./load.ts";
import type { CheckedPage, OpenPage } from "./page.ts";

export interface SelfProof {
  killed: number;
  /** The first mutant on which the check still held. */
  survivor?: string;
}

export interface RedRun {
  fixture: RedFixture;
  /** The ids of the promises that it broke. */
  broken: string[];
}

/** Breaks a check that holds on a page, in each of its ways. */
export async function selfProof(check: CapsuleCheck, page: CheckedPage): Promise<SelfProof> {
  const mutants = await check.mutants(page);
  for (const [killed, mutant] of mutants.entries()) {
    if (mutant.page && holds(await check.judge(mutant.page))) return { killed, survivor: mutant.name };
  }
  return { killed: mutants.length };
}

export async function runRedFixtures(capsule: Capsule, open: OpenPage): Promise<RedRun[]> {
  const runs: RedRun[] = [];
  for (const fixture of capsule.red) {
    const failed = failures(await judgeCapsule(capsule, open, fixture.files));
    runs.push({ fixture, broken: [...new Set(failed.map(({ clause }) => clause.id))] });
  }
  return runs;
}
