import { citedPath, isUrl } from "../ledger/citation.ts";
import type { Ledger } from "../ledger/load.ts";
import { Resolver } from "../ledger/resolver.ts";
import { type Audit, isJudged, type Judged, type Terms } from "../ledger/rule.ts";
import { applyRules } from "../ledger/rules.ts";
import { count } from "../words.ts";
import type { Tally } from "./tally.ts";

export interface CitationOptions {
  /** What citations resolve against; undefined to leave them unchecked. */
  root: string | undefined;
  /** Files that the job deleted, which a fix may cite. */
  deleted?: ReadonlySet<string>;
}

function badCitations(
  judged: Judged[],
  { hasContract }: Terms,
  { root, deleted }: CitationOptions,
  tally: Tally,
): Map<string, string> {
  const bad = new Map<string, string>();
  if (root === undefined) {
    tally.remarks.push("citations not checked");
    return bad;
  }
  const cited = new Set<string>();
  for (const { standing: { evidence, fix, derived } } of judged) {
    for (const citation of evidence.concat(fix)) {
      // Only in a job has lc derived anything; in a plain ledger the field is the writer's word.
      if (!hasContract || !derived.includes(citation)) cited.add(citation);
    }
  }
  const resolver = new Resolver(root);
  let urls = 0;
  for (const citation of cited) {
    const problem = resolver.problemWith(citation);
    if (problem && !deleted?.has(citedPath(citation))) bad.set(citation, problem);
    if (isUrl(citation)) urls++;
  }
  if (urls > 0) tally.remarks.push(`${count(urls, "URL")} not fetched`);
  return bad;
}

/** Applies the rules on the records, and notes the exceptions that the verdicts themselves declare. */
export function checkRecords(ledger: Ledger, terms: Terms, citations: CitationOptions, tally: Tally): Audit {
  const judged = ledger.items.filter(isJudged);
  const audit = { ...ledger, ...terms, judged, badCitations: badCitations(judged, terms, citations, tally) };
  tally.add({ findings: applyRules(audit), warnings: ledger.warnings });
  for (const { id, standing: { verdict, blockedReason = "", excuse, excuseReason = "" } } of judged) {
    if (verdict === "BLOCKED") tally.except("blocked", blockedReason, id);
    else if (verdict === "PASS" && excuse && terms.mode === "done") tally.except(excuse, excuseReason, id);
  }
  return audit;
}

/** An item whose proof the gate can run. */
export interface Provable extends Judged {
  command: string;
}

/** The items with a proof to run and no finding yet. */
export function provableItems({ judged }: Pick<Audit, "judged">, tally: Tally): Provable[] {
  const faulted = tally.faulted();
  return judged.flatMap((item) => {
    const { verdict, proofCommand } = item.standing;
    return verdict === "BLOCKED" || proofCommand === undefined || faulted.has(item.id)
      ? []
      : [{ ...item, command: proofCommand }];
  });
}

/** Notes that the proofs were not run. */
export function takeOnTrust({ judged }: Audit, tally: Tally): void {
  const trusted = judged.filter(({ standing }) => standing.verdict !== "BLOCKED" && standing.proof);
  for (const { id } of trusted) tally.basis.set(id, "trusted");
  if (trusted.length > 0) {
    tally.except("on-trust", `${count(trusted.length, "proof")} not run; --replay runs them`);
  }
}
