import { resolve } from "node:path";
import { InputError, Refusal } from "../errors.ts";
import type { Mode } from "../ledger/rows.ts";
import { deniedCodes } from "../gate/codes.ts";
import { committedSettings } from "../gate/settings.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../limits.ts";
import { checkResultGlobs } from "../proof/result_files.ts";
import { Proof } from "../proof/proof.ts";
import { recount } from "../proof/recount.ts";
import { withFlags } from "../settings/settings.ts";
import { exists, realPath } from "../system/files.ts";
import { tryGit } from "../system/git.ts";
import { displayPath } from "../system/paths.ts";
import { findRoot, LOOPS, stateFolderOf } from "../system/places.ts";
import { Trees } from "../tree/trees.ts";
import { validate } from "../validate.ts";
import { count } from "../words.ts";
import { type Contract, ContractSchema, formatFor, jobCommands } from "../job/contract.ts";
import { jobsUnderWay, openForStep } from "../job/find.ts";
import { freezePoint, strandingRisk } from "../job/freeze_point.ts";
import { setIndexLine } from "../job/index_file.ts";
import { CONTRACT, loadJob } from "../job/load.ts";
import { firstSeal } from "../job/seal.ts";
import { takeOwnership } from "../job/session.ts";
import { describePart, statusOf } from "../job/status.ts";
import { pickIds } from "../tasks/pick_ids.ts";
import { manualHints } from "./manual_hint.ts";
import { secretsInPatch } from "./secret_warnings.ts";
import { readSource, type SourceOptions } from "./source.ts";
import { sourceFromAudit } from "./source_audit.ts";
import { trySuite } from "./try_suite.ts";
import { alreadyThere, scopeOf, writeJob } from "./write_job.ts";

export interface InitOptions extends Omit<SourceOptions, "mode"> {
  name: string;
  /** By default, `done`. */
  mode?: Mode;
  /** An audit whose FAIL and PARTIAL items are the work. */
  fromJob?: string;
  /** The ids and ranges of the items that have no red, and that `attest` finishes. */
  manual?: string[];
  /** The check that only the finished work turns green. */
  oracle?: string;
  /** The check that has to stay green. */
  suite?: string;
  expect?: number;
  countCmd?: string;
  allowBlocked?: number;
  allowUnproven?: number;
  requireAgreement?: number;
  /** In seconds, for each check. */
  timeout?: number;
  checks?: string[];
  setup?: string;
  carry?: string[];
  /** Globs of the JUnit XML or TAP files that the commands write. */
  results?: string[];
  inPlace?: boolean;
  /** Warnings that fail the gate: their codes, or `warnings` for all that are about the work. */
  deny?: string[];
  /** Each item that is not attested needs a challenge. */
  requireReview?: boolean;
  /** Reads the source and tries the suite, and writes no job. */
  dryRun?: boolean;
  /** Makes `cwd` the root, as for one package of a monorepo. */
  here?: boolean;
  cwd?: string;
  progress?: (text: string) => void;
}

export interface Frozen {
  job: string;
  folder: string;
  seal: string;
  total: number;
  /** Such as "15 of the 58 open in tasks.md", where it took a part of its source. */
  part?: string;
  inPlace: boolean;
  /** No other job is under way, so commands need not name this one. */
  isOnlyOne: boolean;
  /** Files that git does not track, and that are now part of the frozen source. */
  untracked: string[];
  warnings: string[];
  next: string;
}

function checkOptions(options: InitOptions & { mode: Mode }): void {
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_. -]{0,99}$/u.test(options.name)) {
    throw new InputError(
      `Cannot name a job "${options.name}"`,
      "Use letters, digits, dots, hyphens and underscores",
    );
  }
  if (Boolean(options.from?.length) === Boolean(options.fromJob)) {
    throw new InputError("A job needs one source", "Give either --from <file> or --from-job <audit>");
  }
  if (options.fromJob && options.source?.length) {
    throw new InputError("--source is for a scope in JSONL", "Leave it out: the items of an audit know their places");
  }
  if (options.mode === "done" && jobCommands(options).length === 0) {
    throw new InputError(
      "A job in mode done needs a check of the whole job",
      "Give --suite <tests that have to stay green>, or --oracle <check that only the finished work passes>. " +
        "A committed lc.jsonc can hold the suite",
    );
  }
  if (options.mode === "known" && options.manual?.length) {
    throw new InputError("--manual is for mode done", "In an audit, `lc block` records what cannot be checked");
  }
  checkResultGlobs(options.results);
  for (const command of jobCommands(options)) {
    const { noOp } = new Proof(command);
    if (noOp) {
      throw new Refusal(`Cannot freeze \`${command}\` as a check: ${noOp}`, "Give a command that can fail");
    }
  }
}

/** Compares the number of items with what the user knows of it, and says what confirmed it. */
async function confirmCount(
  found: number,
  { expect, countCmd }: InitOptions,
  root: string,
): Promise<string | undefined> {
  const differs = (by: string): Refusal =>
    new Refusal(
      `Found ${count(found, "item")}, and ${by}`,
      "See which with `lc extract <source>`, and resolve the difference first",
    );
  if (expect !== undefined && expect !== found) throw differs(`--expect says ${expect}`);
  if (countCmd === undefined) return expect === undefined ? undefined : "--expect";
  const counted = await recount(countCmd, root);
  if ("problem" in counted) {
    throw new InputError(`--count-cmd ${counted.problem}${counted.output && `:\n${counted.output}`}`);
  }
  if (counted.count !== found) throw differs(`--count-cmd says ${counted.count}`);
  return countCmd;
}

/** What would keep CI from checking the job, or should keep its folder from being committed. */
async function gitWarnings(trees: Trees, root: string, name: string, { mode, frozen }: Contract): Promise<string[]> {
  if (!trees.repository.git) return [];
  if ((await tryGit(["check-ignore", "-q", `${LOOPS}/${name}/${CONTRACT}`], { cwd: root })).exit === 0) {
    return [
      `Git ignores the job folder, so CI cannot check this job. If it should, commit it with \`git add -f ${LOOPS}\``,
    ];
  }
  if (mode !== "done") return [];
  const risk = await strandingRisk(trees.repository, frozen.commit);
  return [...risk ? [`${risk.message}. ${risk.hint}`] : [], ...await secretsInPatch(trees, frozen.tree)];
}

/** Freezes a job: its items, its terms, and the source as it stands. The committed `lc.jsonc` gives the defaults. */
export async function init(given: InitOptions): Promise<Frozen> {
  const { name, mode = "done", fromJob } = given;
  const cwd = realPath(given.cwd ?? ".");
  const root = given.here ? cwd : findRoot(cwd);
  const defaults = await committedSettings(root);
  const options = { ...given, ...withFlags(defaults.settings, given), mode };
  checkOptions(options);
  const deny = deniedCodes(options.deny);
  const folder = resolve(root, LOOPS, name);
  if (exists(folder)) throw alreadyThere(folder);
  const source = fromJob
    ? sourceFromAudit(openForStep({ job: fromJob, cwd }), options)
    : await readSource(options, root, cwd);
  const total = source.items.length;
  const manual = pickIds("--manual", options.manual ?? [], source.items).map(({ id }) => id);
  const countedBy = await confirmCount(total, options, root);

  const state = stateFolderOf(folder);
  const trees = await Trees.open(root, state);
  const [{ tree, untracked }, point] = await Promise.all([trees.snapshot(), freezePoint(trees)]);
  const inGit = trees.repository.git !== undefined;
  const terms = {
    mode,
    oracle: options.oracle,
    suite: options.suite,
    count: total,
    counted_by: countedBy ?? (fromJob && "--from-job"),
    allow_blocked: options.allowBlocked ?? 0,
    allow_unproven: options.allowUnproven ?? Math.floor(total / 2),
    require_agreement: options.requireAgreement,
    timeout: options.timeout ?? DEFAULT_TIMEOUT_SECONDS,
    checks: options.checks ?? [],
    setup: options.setup,
    carry: options.carry ?? [],
    results: options.results?.length ? options.results : undefined,
    in_place: Boolean(options.inPlace) || !inGit,
    deny: deny.length > 0 ? deny : undefined,
    manual: manual.length > 0 ? manual : undefined,
    require_review: options.requireReview || undefined,
    ...source.terms,
    frozen: { ...point, tree },
  };
  const contract = validate(ContractSchema, { format: formatFor(terms), ...terms }, "the options");
  if (contract.require_review && (mode !== "done" || contract.in_place)) {
    throw new InputError(
      "--require-review needs the code before the work, on which a challenge has to fail",
      "Use it in mode done, in a git repository, without --in-place",
    );
  }
  const trial = await trySuite({ root, folder, state, contract }, trees, options);

  const sealed = { ...contract, suite_at_freeze: trial.atFreeze };
  const ofGit = await gitWarnings(trees, root, name, contract);
  const hints = mode === "done" ? manualHints(source, manual, options.dryRun ? undefined : displayPath(folder)) : [];
  const frozen = {
    job: name,
    folder: displayPath(folder),
    seal: firstSeal(sealed, scopeOf(source.items)),
    total,
    part: describePart(contract),
    inPlace: contract.in_place,
    isOnlyOne: jobsUnderWay(root).length === 0,
    untracked: inGit && mode === "done" ? untracked.map((path) => trees.fromRoot(path)) : [],
    warnings: [...defaults.warnings, ...source.warnings, ...trial.warnings, ...ofGit, ...hints],
  };
  if (options.dryRun) {
    return {
      ...frozen,
      next: `${
        trial.warnings.length > 0 ? "deal with the warning on the suite, then run " : ""
      }the same command without --dry-run`,
    };
  }

  await writeJob(folder, sealed, source.items, trees);
  await setIndexLine(folder, `mode ${mode}, ${count(total, "item")}, gate not run`);
  takeOwnership({ folder, state });
  return { ...frozen, next: statusOf(loadJob(folder, root)).next };
}
