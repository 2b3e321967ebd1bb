// What the watched runs and the new code say against the claims.
import { findAdmissions } from "../../evidence/admissions.ts";
import { findCanned } from "../../evidence/canned.ts";
import { isAboutText } from "../../evidence/claim_mentions.ts";
import { entryOf, type MarkedCode } from "../../evidence/marked_code.ts";
import { Novelty } from "../../evidence/new_functions.ts";
import { withOwners } from "../../evidence/owners.ts";
import { findPlaceholders } from "../../evidence/placeholders.ts";
import { findSwallowed } from "../../evidence/swallowed.ts";
import { findUnmatched, type Unmatched } from "../../evidence/unmatched.ts";
import { findUntested, type Untested } from "../../evidence/untested.ts";
import { findUnused } from "../../evidence/unused.ts";
import { findIgnored, findNotWired, findUnreadOptions } from "../../evidence/unwired.ts";
import { changedFunctions } from "../../fitted/parsed_work.ts";
import type { Program } from "../../code/program.ts";
import type { CheckRun } from "../../proof/check_run.ts";
import { failedIds, holdsBut } from "../../proof/failures.ts";
import { cannotRunCode, onlyAnalyses, onlyReadsText } from "../../proof/reading.ts";
import type { Edit } from "../../tree/trees.ts";
import type { ScratchPlan } from "../plan.ts";
import { CLAIM_RULES, type ClaimsSeen, type OnlyReading, proofOnlyReads, untestedCode } from "../rules/evidence.ts";
import { type Stage, withoutErrors } from "../stage.ts";
import { type WatchedItem, watchedRuns } from "./watched_runs.ts";
import { hollowItems } from "./not_overfitted.ts";

/** The files with new behaviour. One in which only a setting got another value is left out. */
function withNewCode({ lines }: MarkedCode): Program[] {
  const isSetting = ({ program, line }: MarkedCode["lines"][number]): boolean =>
    program.before.includes(`${program.line(line).split(/[=:]/)[0]}`);
  return [
    ...new Set(
      lines.filter((line) => line.written && (line.statement.owner || !isSetting(line))).map(({ program }) => program),
    ),
  ];
}

async function failsWith(
  { scratch: { runner, head } }: ScratchPlan,
  onHead: CheckRun,
  edits: Edit[],
): Promise<boolean> {
  const probe = { command: onHead.command, label: "The proof without the new code", cutOffBy: onHead };
  return !holdsBut(await runner.runOne(await runner.trees.compose(head, edits), probe), failedIds(onHead));
}

/** Does a proof that ran none of the new code need it all the same? */
export const readingProofs: Stage<ScratchPlan, OnlyReading[]> = {
  async observe(plan, earlier) {
    const watched = earlier.seenBy(watchedRuns);
    if (!watched) return undefined;
    const programs = withNewCode(watched.code);
    const found: OnlyReading[] = [];
    const inspected = watched.items.filter(({ grade }) => grade === "inspected").map(({ item, onHead }) => ({
      ...item,
      onHead,
    }));
    const hollow = hollowItems(earlier);
    for (const { id, claim, proof, onHead } of programs.length > 0 ? inspected : []) {
      if (hollow.has(id) || isAboutText(claim) || onlyAnalyses(proof)) continue;
      // With the files emptied, a check of absence still passes. With them as they were, so does a test of other work.
      const emptied = programs.map(({ path, before }): Edit => [path, before === "" ? undefined : ""]);
      const reverted = programs.map(({ path, before }): Edit => [path, before === "" ? undefined : before]);
      if (!await failsWith(plan, onHead, emptied) || !await failsWith(plan, onHead, reverted)) continue;
      const paths = programs.map(({ path }) => path);
      const named = onlyReadsText(proof) ? paths.filter((path) => proof.includes(path)) : [];
      found.push({ id, command: proof, paths: named.length > 0 ? named : paths });
    }
    return found;
  },
  rules: [proofOnlyReads],
};

/** Which new code does no check run? */
export const codeRun: Stage<ScratchPlan, (Untested & { id?: string })[]> = {
  observe(plan, earlier) {
    const { code, ranByAny, parsed } = earlier.seenBy(watchedRuns) ?? {};
    if (!code || !ranByAny || !parsed) return undefined;
    return withOwners(findUntested(code, ranByAny, new Novelty(parsed.sources)), ({ name }) => name, plan.claims);
  },
  rules: [untestedCode],
};

/** The functions that a claim is about, and that its proof was seen not to run. */
function neverRun({ grade, ran, claimed, item }: WatchedItem, { statements }: MarkedCode): Unmatched[] {
  if (!ran || grade === "unwatched" || cannotRunCode(item.proof) || isAboutText(item.claim)) return [];
  return [...claimed].flatMap(([text, functions]) => {
    const entries = functions.map(entryOf);
    const unrun = entries.every((entry) => entry && statements.includes(entry) && !ran.has(entry));
    return unrun ? [{ problem: "never-run", text, location: functions[0]!.program.locate(functions[0]!.code) }] : [];
  });
}

/** Does the new code bear out what the finished items claim? */
export const claimsMatch: Stage<ScratchPlan, ClaimsSeen> = {
  async observe(plan, earlier) {
    const watched = earlier.seenBy(watchedRuns);
    if (!watched) return undefined;
    const { head, parsed, code, items } = watched;
    const finished = withoutErrors(plan.proofs.filter(({ verdict }) => verdict === "PASS"), earlier);
    const novelty = new Novelty(parsed.sources);
    const added = novelty.functions();
    const changed = parsed.sources.flatMap((program) => changedFunctions(program).map((code) => ({ program, code })));
    const unmatched: ClaimsSeen["unmatched"] = [];
    for (const { id, claim, excuse } of finished) {
      const item = items.find(({ item }) => item.id === id);
      // What a shared run ran is not all this item's.
      const ran = item?.item.isNamed ? new Set(item.lines.map(({ statement }) => statement)) : item?.ran;
      const entered = changed.filter((each) => ran?.has(entryOf(each)!));
      const run = entered.filter(({ code }) => code.name !== "");
      const problems = [
        ...await findUnmatched(claim, head),
        ...item ? neverRun(item, code) : [],
        ...await findNotWired(claim, run, added, head),
        ...findIgnored(claim, run),
        ...findSwallowed(claim, run),
        ...findCanned(claim, entered),
        ...await findUnreadOptions(claim, head),
      ];
      // What held already, or is a test, changes no file.
      unmatched.push(
        ...problems.filter(({ problem }) => !excuse || problem !== "unchanged").map((each) => ({ ...each, id })),
      );
    }
    const claims = (plan.claims ?? []).map((claim) => ({
      ...claim,
      missingCases: unmatched.filter(({ id, problem }) => id === claim.id && problem === "no-case").map(({ text }) =>
        text
      ),
    }));
    const placeholders = findPlaceholders(await findAdmissions(novelty, head), claims)
      .map((each) => ({
        ...each,
        isFinished: plan.proofs.some(({ id, verdict }) => id === each.id && verdict === "PASS"),
      }));
    const unused = withOwners(await findUnused(added, head), ({ code }) => code.name, plan.claims);
    return { placeholders, unmatched, unused };
  },
  rules: CLAIM_RULES,
};
