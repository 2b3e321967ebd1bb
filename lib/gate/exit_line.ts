import { count } from "../words.ts";
import type { Exception } from "../finding.ts";
import type { GateResult } from "../result.ts";

const EXCEPTION_WORDS: Record<Exception["kind"], (amount: number) => string> = {
  "already": (amount) => `${amount} already held`,
  "preserves": (amount) => `${amount} preserved`,
  "check-only": (amount) => `${amount} check-only`,
  "attested": (amount) => `${amount} attested`,
  "blocked": (amount) => `${amount} blocked`,
  "waiver": (amount) => count(amount, "waiver"),
  "warned": (amount) => `${count(amount, "error")} let through by --warn`,
  "script-as-fix": (amount) => `${count(amount, "script")} as the fix`,
  "amendment": (amount) => count(amount, "loosening amendment"),
  "in-place": () => "in place",
  "old-failure": (amount) => count(amount, "old failure"),
  "flaky": (amount) => count(amount, "flaky result"),
  "nothing-to-empty": (amount) => `${count(amount, "red")} only a load error`,
  "on-trust": () => "",
};

type Facts = Pick<GateResult, "passed" | "findings" | "warnings" | "exceptions" | "items" | "lines" | "seal" | "mode">;

function nextCommand({ findings: [first] }: Facts): string | undefined {
  const fitsTheLine = first?.next !== undefined && first.next.length <= 200 && !first.next.includes("\n");
  return fitsTheLine ? first.next : first && `lc explain ${first.code}`;
}

function confirmations(items: GateResult["items"]): string {
  const confirmed = items.filter(({ finished, confirmed }) => finished && confirmed);
  const own = confirmed.filter(({ challenges }) => !challenges?.some(({ confirms, reviewer }) => confirms && reviewer));
  return confirmed.length === 0
    ? ""
    : `${confirmed.length} confirmed${own.length > 0 ? ` (${own.length} self-reported)` : ""}`;
}

/** With `--require-review` these items do not count as finished, though nothing is known to be wrong with them. */
function awaitingReview({ findings }: Facts): number {
  const byItem = Map.groupBy(findings, ({ id }) => id);
  return [...byItem.values()].filter((own) => own.every(({ code }) => code === "not-reviewed")).length;
}

/** The one line that says what was observed and what was taken on trust. */
export function exitLine(facts: Facts, remarks: readonly string[]): string {
  const { passed, findings, warnings, exceptions, items, lines, seal, mode } = facts;
  const amount = (test: (item: typeof items[number]) => boolean): number =>
    items.reduce((sum, item) => sum + Number(test(item)), 0);
  const some = (total: number, words: (total: number) => string): string => total > 0 ? words(total) : "";
  const byKind = Map.groupBy(exceptions, ({ kind }) => kind);
  const verdicts = mode === "known" ? ["PASS", "FAIL", "PARTIAL"] : [];
  const parts = [
    some(findings.length, (total) => count(total, "finding")),
    `${amount(({ finished, verdict }) => finished && verdict !== "BLOCKED")} of ${count(items.length, "item")}`,
    some(awaitingReview(facts), (total) => `${total} green but not reviewed`),
    ...verdicts.map((word) => some(amount(({ verdict }) => verdict === word), (total) => `${total} ${word}`)),
    some(
      amount(({ finished, basis }) => finished && basis === "red-green"),
      (total) => `${total} proven red→green`,
    ),
    ...["tested", "inspected", "unwatched"].map((word) =>
      some(amount(({ finished, grade }) => finished && grade === word), (total) => `${total} ${word}`)
    ),
    confirmations(items),
    some(
      amount(({ finished, metByEarlierWork }) => finished && metByEarlierWork === true),
      (total) => `${total} met by earlier work`,
    ),
    lines && some(lines.changed, (total) => `${lines.run} of ${count(total, "changed line")} run`),
    some(
      amount(({ finished, basis }) => finished && basis === "replayed"),
      (total) => `${count(total, "proof")} replayed`,
    ),
    some(amount(({ basis }) => basis === "trusted"), (total) => `${count(total, "proof")} taken on trust`),
    ...Object.entries(EXCEPTION_WORDS).map(([kind, words]) =>
      some(byKind.get(kind as Exception["kind"])?.length ?? 0, words)
    ),
    some(warnings.length, (total) => count(total, "warning")),
    ...remarks,
    seal && `seal ${seal}`,
    !passed && `next: ${nextCommand(facts)}`,
  ];
  return `GATE ${passed ? "PASSED" : "FAILED"} — ${parts.filter(Boolean).join(" · ")}`;
}
