import { join } from "node:path";
import { InputError, Refusal } from "../errors.ts";
import { globMatcher } from "../proof/check_files.ts";
import { isCheckByName } from "../proof/check_names.ts";
import { checkResultGlobs } from "../proof/result_files.ts";
import { now } from "../system/clock.ts";
import { appendRecords } from "../system/records.ts";
import { withoutSecrets } from "../system/secrets.ts";
import { saveTree } from "../tree/patches.ts";
import { Trees } from "../tree/trees.ts";
import { validate } from "../validate.ts";
import { type ContractChange, ContractChangeSchema, describeChange, onlyAdds } from "../job/contract.ts";
import { openForStep } from "../job/find.ts";
import { restoreOrExplain } from "../job/base_tree.ts";
import { itemOf, type Job, type JobOptions, takenIds } from "../job/job.ts";
import { idMaker } from "../job/next_id.ts";
import { readSeals, sealAfter } from "../job/seal.ts";
import { secretsInPatch } from "./secret_warnings.ts";
import { realProof } from "./step.ts";

/** One change to a job's terms. */
export type Amendment =
  | { kind: "add"; claim: string; id?: string; manual?: boolean }
  | { kind: "checks"; glob: string }
  | { kind: "carry" | "results"; glob: string }
  | { kind: "setup" | "oracle" | "suite"; command: string }
  | { kind: "drop" | "manual"; id: string }
  | { kind: "allow_blocked" | "allow_unproven" | "timeout"; value: number };

export interface AmendOptions extends JobOptions {
  amendment: Amendment;
  reason: string;
  /** Asks a person to allow a change that loosens the contract. Without it, such a change is refused. */
  confirm?: (question: string) => boolean;
}

export interface Amended {
  job: string;
  seal: string;
  /** The change, as flags of `lc amend`. */
  change: string;
  /** The id of an added item. */
  id?: string;
  /** It will be counted on the exit line. */
  exception: boolean;
  /** Files that git does not track, and that are now frozen with the added item's source. */
  untracked: string[];
  warnings: string[];
}

const NEEDS_A_PERSON = new Set(["drop", "manual", "oracle", "suite", "allow_blocked", "allow_unproven", "timeout"]);

async function frozenFilesMatching(job: Job, trees: Trees, glob: string): Promise<number> {
  const { tree } = job.contract.frozen;
  const missing = await trees.has(tree) ? undefined : await restoreOrExplain(job, trees, tree);
  if (missing) throw new Refusal(missing.message, missing.hint);
  const [matches, matchedBefore] = await Promise.all([globMatcher([glob]), globMatcher(job.contract.checks)]);
  return (await trees.paths(tree)).filter((path) => matches(path) && !matchedBefore(path) && !isCheckByName(path))
    .length;
}

/** Completes an amendment with what `lc` has to find out itself. An added item's id is chosen later, under the lock. */
async function changeFor(
  job: Job,
  amendment: Amendment,
): Promise<ContractChange & Partial<Pick<Amended, "untracked" | "warnings">>> {
  if (amendment.kind === "drop") {
    itemOf(job, amendment.id);
    if (job.ledger.items.length === 1) throw new Refusal("Cannot drop the last item of a job");
  }
  if (amendment.kind === "manual") itemOf(job, amendment.id);
  if (job.contract.mode === "known" && (amendment.kind === "manual" || "manual" in amendment && amendment.manual)) {
    throw new InputError("--manual is for mode done", "In an audit, `lc block` records what cannot be checked");
  }
  if (amendment.kind === "oracle" || amendment.kind === "suite") realProof(amendment.command);
  if (amendment.kind === "results") checkResultGlobs([amendment.glob]);
  if (amendment.kind !== "add" && amendment.kind !== "checks") {
    return validate(ContractChangeSchema, amendment, "the amendment");
  }
  const trees = await Trees.open(job.root, job.state);
  if (amendment.kind === "checks") {
    return {
      kind: "checks",
      glob: amendment.glob,
      frozen_files: await frozenFilesMatching(job, trees, amendment.glob),
    };
  }
  const [id, claim] = [amendment.id?.trim(), amendment.claim.trim()];
  if (id === "" || claim === "") {
    throw new InputError("An added item needs a claim, and an id that is not blank");
  }
  if (id !== undefined) requireNewId(takenIds(job), id);
  const { tree, untracked } = await trees.snapshot();
  const change = { kind: "add", id: id ?? "", claim, tree, manual: amendment.manual || undefined } as const;
  if (job.contract.mode !== "done" || !trees.repository.git) return change;
  await saveTree(trees, job.folder, job.contract.frozen.commit, tree);
  return {
    ...change,
    untracked: untracked.map((path) => trees.fromRoot(path)),
    warnings: await secretsInPatch(trees, tree),
  };
}

function requireNewId(taken: readonly string[], id: string): void {
  if (taken.includes(id)) {
    throw new InputError(`The job already has an item "${id}"`, "Choose another --id, or leave it out");
  }
}

/** Changes a job's terms, on the record and under a new seal. */
export async function amend(options: AmendOptions): Promise<Amended> {
  const job = openForStep(options);
  const reason = withoutSecrets(job.root, options.reason.trim());
  if (!reason) throw new InputError("An amendment needs a reason");
  const { untracked = [], warnings = [], ...wanted } = await changeFor(job, options.amendment);
  if (
    NEEDS_A_PERSON.has(wanted.kind) &&
    !options.confirm?.(`${describeChange(wanted)} loosens the job "${job.name}".`)
  ) {
    throw new Refusal(
      `${describeChange(wanted)} loosens the contract, and no person confirmed it on a terminal`,
      "Ask a person to run this command; meanwhile, `lc block <id> --reason <why>` records what cannot be done",
    );
  }

  const nextId = await idMaker(job.root);
  const [row] = await appendRecords(join(job.folder, "seals.jsonl"), (rows) => {
    const earlier = readSeals(rows);
    let change: ContractChange = wanted;
    if (change.kind === "add") {
      const taken = [...takenIds(job), ...earlier.flatMap(({ change }) => change?.kind === "add" ? change.id : [])];
      change = { ...change, id: change.id || nextId("A", taken) };
      requireNewId(taken, change.id);
    }
    return [{ ...sealAfter(earlier, change, reason), change, reason, time: now().toISOString() }];
  });
  const { change, seal } = row!;
  if (change.kind === "add") {
    const item = { id: change.id, claim: change.claim };
    await appendRecords(join(job.folder, "scope.jsonl"), [item]);
    await appendRecords(join(job.folder, "ledger.jsonl"), [{ ...item, section: "Added", status: "OPEN" }]);
  }
  const id = change.kind === "add" ? change.id : undefined;
  return { job: job.name, seal, change: describeChange(change), id, exception: !onlyAdds(change), untracked, warnings };
}
