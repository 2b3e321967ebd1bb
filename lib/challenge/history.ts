import { type Challenge, CHALLENGES, lostChallenge } from "../job/challenges.ts";
import type { Job } from "../job/job.ts";
import { tryGit } from "../system/git.ts";

/**
 * The challenges that a commit of this branch held, and that the job has lost since, as through `git revert`. A revert
 * leaves no trace in the folder, so git has to be asked even where the job has no challenge.
 */
export async function revertedChallenges({ folder, contract, challenges }: Job): Promise<Challenge[]> {
  const { commit } = contract.frozen;
  if (!commit) return [];
  const args = ["log", "--format=", "--no-ext-diff", "--no-color", "-p", `${commit}..HEAD`, "--", CHALLENGES];
  const { stdout } = await tryGit(args, { cwd: folder });
  const lost = new Map<string, Challenge>();
  for (const [, row] of stdout.matchAll(/^\+\{"format":\d+,("id":"C-\w+","item":"(?:\\.|[^"\\])*")/gm)) {
    const { id, item } = JSON.parse(`{${row}}`);
    if (!challenges.some((each) => each.id === id)) lost.set(id, lostChallenge(id, item, []));
  }
  return [...lost.values()];
}
