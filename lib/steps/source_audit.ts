import { Refusal } from "../errors.ts";
import type { Job } from "../job/job.ts";
import { relativePath } from "../system/paths.ts";
import { chosenRows, readChoice } from "../tasks/part.ts";
import { listSome } from "../words.ts";
import type { SourceOptions } from "./source.ts";
import { itemFrom, type Source } from "./source_item.ts";
import { withNeeds } from "./source_order.ts";

/** What an audit found to be wrong, as the items of a job that fixes it; and what it passed, which has to stay so. */
export function sourceFromAudit({ name, folder, root, contract, ledger }: Job, options: SourceOptions): Source {
  const { mode, section = [], ids = [] } = options;
  const failed = ledger.items.flatMap(({ raw, latest }) => {
    if (latest?.verdict !== "FAIL" && latest?.verdict !== "PARTIAL") return [];
    const { verdict, evidence, proofCommand, missing } = latest;
    const audit = { job: name, verdict, evidence, proof_cmd: proofCommand, missing };
    return [itemFrom({ ...raw, value: { ...raw.value, audit } })];
  });
  if (failed.length === 0) {
    throw new Refusal(
      `Cannot freeze an empty scope: "${name}" has no FAIL or PARTIAL item`,
      `See \`lc status --job ${name}\``,
    );
  }
  const choice = readChoice(section, ids, failed);
  const chosen = choice ? chosenRows(choice, failed) : failed;
  const passed = ledger.items.flatMap(({ id, claim = "", latest }) =>
    latest?.verdict === "PASS" && latest.proofCommand ? [{ id, claim, command: latest.proofCommand }] : []
  );
  const open = ledger.items.filter(({ latest }) => !latest?.verdict).map(({ id }) => id);
  const ordered = withNeeds(chosen, { mode, orders: [], leftOut: [], known: ledger.items });
  return {
    ...ordered,
    terms: {
      source: [relativePath(root, folder)],
      watched: [],
      part: choice && { taken: chosen.length, open: failed.length, choice },
      audit_checks: mode === "done" && contract.mode === "known" && passed.length > 0 ? passed : undefined,
    },
    warnings: [
      ...open.length > 0 ? [`"${name}" has no verdict yet on ${listSome(open)}, so this job leaves that out`] : [],
      ...ordered.warnings,
    ],
  };
}
