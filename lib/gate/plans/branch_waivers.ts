// A branch has no decisions. Its waivers are the `Lc-Waive` trailers of its commits, and `--waive`.
import { InputError } from "../../errors.ts";
import { shellQuote } from "../../shell.ts";
import { tryGit } from "../../system/git.ts";
import { formatWaiver, readTrailers, type TrailerOrigin, WAIVE_KEY } from "../../trailers.ts";
import { commitOf, type Repository } from "../../tree/repository.ts";
import { readWaiveFlag, waivableCodes } from "../codes.ts";
import { GATE_RULES } from "../rules/all.ts";
import { type Waiver, Waivers } from "../../waivers.ts";
import type { BranchOptions, BranchTerms } from "./branch_terms.ts";

/** Past this many trailers, a hint does not repeat them as flags. */
const MOST_AS_FLAGS = 3;

export function howToWaiveOnBranch(_question: string, targets: readonly string[], code?: string): string {
  const trailers = targets.map((target) => {
    const [, file = "", test] = /^(.*?)(?:::(.*))?$/s.exec(target)!;
    return `\`${formatWaiver({ code, file, test, reason: "<why>" })}\``;
  });
  const flags = targets.map((target) => `--waive ${shellQuote(code ? `${code}:${target}` : target)}`);
  const asFlags = targets.length <= MOST_AS_FLAGS ? `, or for one run \`${flags.join(" ")}\`` : "";
  return `${trailers.join(" and ")} in a commit message${asFlags}`;
}

const signed = ({ author, commit }: TrailerOrigin): string =>
  `${WAIVE_KEY} by ${author.replace(/ <[^<]*$/, "")} in ${commit.slice(0, 12)}`;

function checkCode(code: string, { commit }: TrailerOrigin): void {
  try {
    waivableCodes(WAIVE_KEY, [code]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`Commit ${commit.slice(0, 12)}: ${error.message}`, `${error.hint}. Reword that commit`);
  }
}

/** Tells whether `--approved` lets the trailers of a commit count. */
async function approvalBy(repository: Repository, approved?: string): Promise<(commit: string) => Promise<boolean>> {
  if (approved === undefined || approved === "none") return () => Promise.resolve(approved === undefined);
  const tip = await commitOf(repository, approved);
  if (!tip) throw new InputError(`--approved "${approved}" names no commit here`, "Give a commit, or none");
  return async (commit) =>
    (await tryGit(["merge-base", "--is-ancestor", commit, tip], { cwd: repository.top })).exit === 0;
}

export async function branchWaivers(
  { trees: { repository }, target }: BranchTerms,
  { waive = [], approved }: BranchOptions,
): Promise<Waivers> {
  const all: Waiver[] = waive.map((text) => ({ ...readWaiveFlag(text), grant: "--waive", coversItem: true }));
  const { top, prefix } = repository;
  const isApproved = await approvalBy(repository, approved);
  const { waivers, malformed } = await readTrailers(top, target.commit, new Set(GATE_RULES.map(({ code }) => code)));
  for (const trailer of waivers) {
    const { code, file, test, reason, commit } = trailer;
    if (code !== undefined) checkCode(code, trailer);
    const path = file.startsWith(prefix) ? file.slice(prefix.length) : file;
    all.push({
      code,
      target: test === undefined ? path : `${path}::${test}`,
      grant: `${signed(trailer)}: ${reason}`,
      flaw: await isApproved(commit)
        ? undefined
        : { problem: "has not been approved", hint: "Ask a reviewer to approve it" },
    });
  }
  const hint = `Write it as \`${WAIVE_KEY}: [CODE] FILE[::TEST] reason\``;
  for (const trailer of malformed) {
    const flaw = { problem: `cannot be read, since ${trailer.problem}`, hint };
    all.push({ target: `"${trailer.text}"`, grant: signed(trailer), flaw });
  }
  return new Waivers(all, howToWaiveOnBranch);
}
