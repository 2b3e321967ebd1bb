// This folder is `lc verify`: it loads, drafts and checks the capsules that pin the promises of a skill.
import { resolve } from "node:path";
import { InputError } from "../errors.ts";
import type { Finding } from "../finding.ts";
import { judge, type Severity } from "../rule.ts";
import { displayPath, relativePath } from "../system/paths.ts";
import { listSome } from "../words.ts";
import { blamer } from "./blame.ts";
import { coverageOf } from "./coverage.ts";
import { failures, holds, judgeCapsule, type Judgement } from "./judge.ts";
import type { Capsule } from "./load.ts";
import { type OpenPage, pageOpener } from "./page.ts";
import type { CapsuleFinding, CapsuleResult, PromiseResult, VerifyResult } from "./result.ts";
import { CAPSULE_RULES, CHECK_RULES, redFixtureWrong, type SeenCheck, uncoveredPromise } from "./rules.ts";
import { selectCapsules } from "./select.ts";
import { runRedFixtures, selfProof } from "./self_proof.ts";

export type { VerifyResult };

export interface VerifyOptions {
  /** What a leading `/` stands for, and where to look when no path is given. */
  root?: string;
  /** A file to check in place of the capsule's runtime. */
  runtime?: string;
  /** Finds the commit at which each broken check stopped holding. */
  blame?: boolean;
  /** Warns of the documents' promises that no check covers. */
  coverage?: boolean;
  /** Makes every warning a finding. */
  strict?: boolean;
  progress?: (text: string) => void;
}

function statusOf(id: string, judgements: Judgement[], findings: Finding[]): PromiseResult["status"] {
  if (findings.some((finding) => finding.id === id)) return "broken";
  return judgements.some(({ clause, outcome }) => clause.id === id && !outcome) ? "unchecked" : "kept";
}

/** Only a capsule that is green is asked whether it could have been red. */
async function observe(capsule: Capsule, judgements: Judgement[], open: OpenPage, options: VerifyOptions) {
  const blame = options.blame ? blamer() : undefined;
  const isGreen = failures(judgements).length === 0;
  const checks: SeenCheck[] = [];
  for (const { clause, page, outcome } of judgements) {
    if (!outcome) continue;
    const file = capsule.files.get(clause.file)!;
    const seen = { clause, capsule: displayPath(capsule.path), path: relativePath(capsule.root, file), exists: !!page };
    checks.push(
      holds(outcome)
        ? { ...seen, support: outcome.support, proof: isGreen ? await selfProof(clause.check, page!) : undefined }
        : { ...seen, breach: outcome.explain(), blame: await blame?.(clause, file) },
    );
  }
  const pinned = capsule.clauses.filter(({ kind }) => kind === "states" || kind === "keeps").map(({ file }) => file);
  const pages = [...new Set(options.coverage ? ["runtime", ...pinned] : [])]
    .flatMap((key) => open(capsule.files.get(key)) ?? []);
  return {
    checks,
    redRuns: isGreen ? await runRedFixtures(capsule, open) : [],
    coverage: pages.map((page) => coverageOf(page, judgements)),
  };
}

async function verifyCapsule(capsule: Capsule, options: VerifyOptions): Promise<CapsuleResult> {
  const open = pageOpener(capsule.root);
  const judgements = await judgeCapsule(capsule, open);
  const { checks, redRuns, coverage } = await observe(capsule, judgements, open, options);
  const found = [
    ...checks.flatMap((seen) => judge(CHECK_RULES, seen)),
    ...redRuns.flatMap((seen) => judge([redFixtureWrong], seen)),
    ...coverage.flatMap((seen) => judge([uncoveredPromise], seen)),
  ].map((finding) => ({ ...finding, capsule: capsule.name }));
  const withSeverity = (severity: Severity): CapsuleFinding[] =>
    found.filter(({ code }) => CAPSULE_RULES.find((rule) => rule.code === code)!.severity === severity);
  const findings = [...withSeverity("error"), ...options.strict ? withSeverity("warning") : []];
  return {
    name: capsule.name,
    path: relativePath(capsule.root, capsule.path),
    passed: findings.length === 0,
    promises: capsule.promises.map((promise) => ({
      ...promise,
      status: statusOf(promise.id, judgements, findings),
    })),
    proofs: checks.reduce((sum, { proof }) => sum + (proof?.killed ?? 0), 0),
    coverage: options.coverage
      ? coverage.map(({ uncovered, ...counts }) => ({ ...counts, covered: counts.promises - uncovered.length }))
      : undefined,
    findings,
    warnings: options.strict ? [] : withSeverity("warning"),
  };
}

function swapRuntime(capsules: Capsule[], runtime: string): void {
  const [capsule, second] = capsules;
  if (second) {
    const names = listSome(capsules.map(({ path }) => displayPath(path)));
    throw new InputError(
      `Cannot use --runtime with more than one capsule: ${names}`,
      "Name the capsule that it is for",
    );
  }
  if (!capsule!.clauses.some(({ file }) => file === "runtime")) {
    throw new InputError(`Cannot use --runtime: no check of ${displayPath(capsule!.path)} reads "runtime"`);
  }
  capsule!.files.set("runtime", resolve(runtime));
}

/**
 * Checks that command documents keep their promises, and that every check could have failed. `paths` are
 * capsules, folders or documents; with none, every capsule below the root. A bad capsule, or none at all,
 * is an `InputError`.
 */
export async function verifyCapsules(
  paths: readonly string[],
  options: VerifyOptions = {},
): Promise<VerifyResult> {
  const selected = await selectCapsules(paths, options.root && resolve(options.root));
  if (options.runtime !== undefined) swapRuntime(selected, options.runtime);
  const capsules: CapsuleResult[] = [];
  for (const capsule of selected) {
    options.progress?.(`Verifying ${capsule.name}`);
    capsules.push(await verifyCapsule(capsule, options));
  }
  return {
    passed: capsules.every(({ passed }) => passed),
    findings: capsules.flatMap(({ findings }) => findings),
    warnings: capsules.flatMap(({ warnings }) => warnings),
    capsules,
  };
}
