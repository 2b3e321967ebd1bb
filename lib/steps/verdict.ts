import { InputError } from "../errors.ts";
import { CitationResolver } from "../ledger/resolver.ts";
import { unlessBlind } from "../proof/blind_search.ts";
import { howItFailed, ranNoTest } from "../proof/check_run.ts";
import { whatDidNotLoad } from "../gate/unloaded_check.ts";
import { openForStep } from "../job/find.ts";
import { itemOf } from "../job/job.ts";
import { checkVerdictOptions, recordVerdict, type VerdictOptions } from "./record_verdict.ts";
import { recordRun } from "../job/runs.ts";
import { fromRoot, inconclusive, realProof, refusalAfter, requireMode, runStep, type Step } from "./step.ts";

export interface AuditVerdictOptions extends VerdictOptions {
  /** The check, as a shell line. It passes where the item holds. */
  command: string;
  /** Citations such as `path:line`. */
  evidence: string[];
  /** What is missing. It makes a failed check PARTIAL. */
  missing?: string;
}

const DID_NOT_LOAD = "The check did not load, so it says nothing about the code";
const LOAD_HINT = "Fix the check. If the finding is that a file is absent, look for it, as in `test -f <path>`";

/** In mode known: runs an item's check, and records the verdict that its result gives. */
export async function verdict(options: AuditVerdictOptions): Promise<Step> {
  const { id, command, missing } = options;
  const job = openForStep(options);
  requireMode(job, "known", "verdict", id);
  checkVerdictOptions(job, options);
  const evidence = options.evidence.map((citation) => fromRoot(job, citation, options.cwd));
  if (evidence.length === 0) throw new InputError("A verdict needs evidence", "Add --evidence <path:line>");
  const resolver = new CitationResolver(job.root);
  for (const citation of evidence) {
    const problem = resolver.problemWith(citation);
    if (problem) {
      throw new InputError(
        `Cannot use --evidence ${citation}: ${problem}`,
        "For something absent, cite the place where it should be",
      );
    }
  }
  realProof(command);

  const run = await unlessBlind(await runStep(job, `verdict ${id}`, command, options));
  const idle = run.exit === 0 && ranNoTest(run);
  const unloaded = whatDidNotLoad(run, itemOf(job, id).claim ?? "");
  const refusal = idle
    ? refusalAfter(run, `The check ${howItFailed(run)}, which shows nothing`, "Fix its filter")
    : inconclusive(run) ?? (unloaded === "check" ? refusalAfter(run, DID_NOT_LOAD, LOAD_HINT) : undefined);
  await recordRun(job.folder, { item: id, step: "verdict", refused: refusal !== undefined }, run);
  if (refusal) throw refusal;
  const word = run.passed ? "PASS" : missing ? "PARTIAL" : "FAIL";
  const row = {
    verdict: word,
    evidence,
    proof_cmd: command,
    missing: run.passed ? undefined : missing,
  } as const;
  const step = await recordVerdict(
    job,
    options,
    row,
    `${id}: ${word}, since the check ${run.passed ? "passes" : howItFailed(run)}`,
  );
  if (unloaded) {
    step.warnings.push(
      "No assertion failed: the code did not load, or lacks a name that the check uses. Is that name right?",
    );
  } else if (ranNoTest(run)) step.warnings.push("No test ran, so this verdict may come from a mistyped filter");
  return { ...step, output: run.passed ? undefined : run.tail };
}
