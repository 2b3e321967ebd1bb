import type { Exception } from "../../finding.ts";
import { citedPath, isUrl } from "../../ledger/citation.ts";
import type { Ledger } from "../../ledger/load.ts";
import { CitationResolver } from "../../ledger/resolver.ts";
import { type Audit, isJudged, type Judged, type Terms } from "../../ledger/rule.ts";
import { LEDGER_RULES } from "../../ledger/rules.ts";
import { count } from "../../words.ts";
import type { Stage } from "../stage.ts";

export interface RecordsPlan {
  ledger: Ledger;
  terms: Terms;
  /** What citations resolve against; undefined to leave them unchecked. */
  citationRoot: string | undefined;
  /** Files that the job deleted, which a fix may cite. */
  deleted?: ReadonlySet<string>;
  /** What the flags left unchecked, for the exit line. */
  unchecked?: string[];
}

function citationsOf(judged: Judged[], { hasContract }: Terms): string[] {
  const cited = new Set<string>();
  for (const { latest: { evidence, fix, derived } } of judged) {
    for (const citation of evidence.concat(fix)) {
      // Only in a job has lc derived anything; in a plain ledger the field is the writer's word.
      if (!hasContract || !derived.includes(citation)) cited.add(citation);
    }
  }
  return [...cited];
}

/** The exceptions that the verdicts themselves declare. */
function declaredExceptions({ judged, mode }: Audit): Exception[] {
  const exceptions: Exception[] = [];
  for (const { id, latest: { verdict, blockedReason = "", excuse, excuseReason = "", attestation } } of judged) {
    if (verdict === "BLOCKED") exceptions.push({ kind: "blocked", id, message: blockedReason });
    else if (attestation) exceptions.push({ kind: "attested", id, message: attestation.note });
    else if (verdict === "PASS" && excuse && mode === "done") {
      exceptions.push({ kind: excuse, id, message: excuseReason });
    }
  }
  return exceptions;
}

/** Are the records whole, and do they say that every item is finished? */
export const records: Stage<RecordsPlan, Audit & { remarks: string[] }> = {
  always: true,
  observe({ ledger, terms, citationRoot, deleted, unchecked = [] }) {
    const judged = ledger.items.filter(isJudged);
    const badCitations = new Map<string, string>();
    const audit = { ...ledger, ...terms, judged, badCitations };
    if (citationRoot === undefined) return { ...audit, remarks: ["citations not checked", ...unchecked] };
    const resolver = new CitationResolver(citationRoot);
    let urls = 0;
    for (const citation of citationsOf(judged, terms)) {
      const problem = resolver.problemWith(citation);
      if (problem && !deleted?.has(citedPath(citation))) badCitations.set(citation, problem);
      if (isUrl(citation)) urls++;
    }
    return { ...audit, remarks: [...urls > 0 ? [`${count(urls, "URL")} not fetched`] : [], ...unchecked] };
  },
  rules: LEDGER_RULES,
  note: (audit) => ({ remarks: audit.remarks, exceptions: declaredExceptions(audit) }),
};

/** In place of running the proofs, says that they were not run. */
export const onTrust: Stage<RecordsPlan, string[]> = {
  always: true,
  observe: (_plan, earlier) =>
    earlier.seenBy(records)?.judged.filter(({ latest }) =>
      latest.verdict !== "BLOCKED" && (latest.proofCommand || latest.attestation?.command)
    ).map(({ id }) => id),
  rules: [],
  note: (ids) => ({
    items: ids.map((id) => ({ id, basis: "trusted" })),
    exceptions: ids.length > 0
      ? [{ kind: "on-trust", message: `${count(ids.length, "proof")} not run; --replay runs them` }]
      : [],
  }),
};
