import { resolve } from "node:path";
import { InputError } from "../errors.ts";
import { shellQuote } from "../shell.ts";
import { displayPath, relativePath } from "../system/paths.ts";
import { collapseSpace, listSome } from "../words.ts";
import { blamer } from "./blame.ts";
import type { Breach } from "./check.ts";
import { uncovered } from "./coverage.ts";
import { holds, judgeCapsule, type Judgement } from "./judge.ts";
import type { Capsule } from "./load.ts";
import { pageOpener } from "./page.ts";
import { ambiguity, type Defect, redFixtureDefects, selfProof } from "./prove.ts";
import type { CapsuleResult, PromiseResult, VerifyResult } from "./result.ts";
import type { CapsuleCode } from "./rules.ts";
import type { CheckKind } from "./schema.ts";
import { selectCapsules } from "./select.ts";

export type { VerifyResult };

export interface VerifyOptions {
  /** What a leading `/` stands for, and where to look when no path is given. */
  root?: string;
  /** A file to check in place of the capsule's runtime. */
  runtime?: string;
  /** Finds the commit at which each broken check stopped holding. */
  blame?: boolean;
  /** Warns of the runtime's promises that no check covers. */
  coverage?: boolean;
  /** Makes every warning a finding. */
  strict?: boolean;
  progress?: (text: string) => void;
}

const CODES: Record<CheckKind, CapsuleCode> = {
  exists: "capsule-file-missing",
  states: "promise-not-stated",
  guard: "guard-broken",
  require: "required-text-missing",
  forbid: "forbidden-text",
  limit: "limit-broken",
};

function describeBreach({ clause, page }: Judgement, breach: Breach, capsule: Capsule): Defect {
  const { message, line, was, now, repin } = breach;
  const path = page?.path ?? relativePath(capsule.root, capsule.files.get(clause.file)!);
  const accept = `lc verify ${shellQuote(displayPath(capsule.path))} --accept ${shellQuote(clause.id)}`;
  const detail = [
    clause.written.else && message,
    was && `was: ${collapseSpace(was)}`,
    now && `now: ${collapseSpace(now)}`,
  ];
  return {
    code: page ? CODES[clause.kind] : CODES.exists,
    id: clause.id,
    message: clause.written.else ?? message,
    hint: repin
      ? `Restore it or, if the new wording promises as much, run: ${accept}`
      : `Mend ${path} or, if the promise has changed on purpose, the check at ${clause.location}`,
    location: line ? `${path}:${line}` : path,
    detail: detail.filter(Boolean).join("\n") || undefined,
  };
}

function statusOf(id: string, judgements: Judgement[], findings: Defect[]): PromiseResult["status"] {
  if (findings.some((finding) => finding.id === id)) return "broken";
  return judgements.some(({ clause, outcome }) => clause.id === id && !outcome) ? "unchecked" : "kept";
}

async function verifyCapsule(capsule: Capsule, options: VerifyOptions): Promise<CapsuleResult> {
  const open = pageOpener(capsule.root);
  const blame = options.blame ? blamer() : undefined;
  const judgements = await judgeCapsule(capsule, open);
  const defects: Defect[] = [];
  for (const judgement of judgements) {
    const { clause, outcome } = judgement;
    if (!outcome || holds(outcome)) continue;
    const defect = describeBreach(judgement, outcome.explain(), capsule);
    const { commit, note } = await blame?.(clause, capsule.files.get(clause.file)!) ?? {};
    defects.push(
      note ? { ...defect, commit, detail: [defect.detail, note].filter(Boolean).join("\n") } : defect,
    );
  }

  let proofs = 0;
  if (defects.length === 0) {
    for (const judgement of judgements) {
      const { noticed, defect } = await selfProof(judgement);
      proofs += noticed;
      if (defect) defects.push(defect);
    }
    defects.push(...await redFixtureDefects(capsule, open));
  }

  const unproven = new Set(defects.map(({ location }) => location));
  const runtime = options.coverage ? open(capsule.files.get("runtime")) : undefined;
  const doubts = [
    ...judgements.flatMap((each) => !unproven.has(each.clause.location) && ambiguity(each) || []),
    ...runtime ? uncovered(runtime, judgements) : [],
  ];
  const named = (list: Defect[]) => list.map((defect) => ({ ...defect, capsule: capsule.name }));
  const findings = named(options.strict ? [...defects, ...doubts] : defects);
  return {
    name: capsule.name,
    path: relativePath(capsule.root, capsule.path),
    passed: findings.length === 0,
    promises: capsule.promises.map((promise) => ({
      ...promise,
      status: statusOf(promise.id, judgements, findings),
    })),
    proofs,
    findings,
    warnings: named(options.strict ? [] : doubts),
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
