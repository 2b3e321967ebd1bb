import type { Draft, Rule, RuleInfo } from "../rule.ts";
import { shellQuote } from "../shell.ts";
import { collapseSpace, listSome } from "../words.ts";
import type { Blame } from "./blame.ts";
import type { Breach, Support } from "./check.ts";
import type { PageCoverage } from "./coverage.ts";
import type { Clause } from "./load.ts";
import type { RedRun, SelfProof } from "./self_proof.ts";

/** What became of one check of a capsule. */
export interface SeenCheck {
  clause: Clause;
  /** The capsule's path, as a command would name it. */
  capsule: string;
  /** The file that the check reads, from the project root. */
  path: string;
  exists: boolean;
  /** Where it fails. */
  breach?: Breach;
  blame?: Blame;
  /** Where it holds. */
  support?: Support[];
  proof?: SelfProof;
}

type BreachDraft = Draft & { commit?: string };

function describeBreach({ clause, capsule, path, blame }: SeenCheck, breach: Breach): BreachDraft {
  const { message, line, was, now, repin } = breach;
  const accept = `lc verify ${shellQuote(capsule)} --accept ${shellQuote(clause.id)}`;
  const detail = [
    clause.written.else && message,
    was && `was: ${collapseSpace(was)}`,
    now && `now: ${collapseSpace(now)}`,
    blame?.note,
  ];
  return {
    id: clause.id,
    message: clause.written.else ?? message,
    hint: repin
      ? `Restore it or, if the new wording promises as much, run: ${accept}`
      : clause.check.pinsIn && was
      ? `Restore it or, if other words now say it, run: ${accept} --at LINE`
      : `Fix ${path} or, if the promise has changed on purpose, the check at ${clause.location}`,
    location: line ? `${path}:${line}` : path,
    detail: detail.filter(Boolean).join("\n") || undefined,
    commit: blame?.commit,
  };
}

/** An error for the checks that `applies` picks, when they fail. */
function breachRule(
  info: Omit<RuleInfo, "severity">,
  applies: (seen: SeenCheck) => boolean,
): Rule<SeenCheck, BreachDraft> {
  const check = (seen: SeenCheck) => seen.breach && applies(seen) ? [describeBreach(seen, seen.breach)] : [];
  return { ...info, severity: "error", check };
}

/** A `keeps` fails under the code of the exact check that it stands in for. */
function kindOf({ kind, written }: Clause): Clause["kind"] {
  return "keeps" in written ? written.in === "code" ? "guard" : "states" : kind;
}

const ofKind = (kind: Clause["kind"]) => ({ clause, exists }: SeenCheck): boolean => exists && kindOf(clause) === kind;

const checkCannotFail: Rule<SeenCheck> = {
  code: "check-cannot-fail",
  severity: "error",
  summary: "Every check fails when lc breaks the document in memory",
  why: 'A check that nothing can trip, such as `"require": "(approval)?"`, passes whatever the document says',
  *check({ clause, proof }) {
    if (!proof?.survivor) return;
    yield {
      id: clause.id,
      message: `this "${clause.kind}" check proves nothing: it still holds when ${proof.survivor}`,
      hint: clause.kind === "forbid"
        ? 'Give an "example" that the regex matches and no "except" excuses'
        : "Tighten the check until only the promised text satisfies it",
      location: clause.location,
    };
  },
};

const ambiguousMatch: Rule<SeenCheck> = {
  code: "ambiguous-match",
  severity: "warning",
  summary: "One place in the document satisfies each check",
  why: "With two, the one that matters can be deleted or weakened while the other keeps the check passing",
  *check({ clause, path, support = [], proof }) {
    // Every statement of a limit is checked, so a second one hides nothing.
    if (clause.kind === "limit" || proof?.survivor || new Set(support.map(({ piece }) => piece)).size < 2) return;
    const lines = listSome(support.map(({ line }) => String(line)));
    yield {
      id: clause.id,
      message: `more than one place satisfies this "${clause.kind}" check: lines ${lines}`,
      hint: `Narrow the check at ${clause.location} with "section", "in" or more words`,
      location: `${path}:${support[1]!.line}`,
    };
  },
};

export const CHECK_RULES: Rule<SeenCheck>[] = [
  breachRule({
    code: "capsule-file-missing",
    summary: "Every file that a capsule checks is there",
    why: "A command keeps none of its promises once its document, or a file that loads it, is gone",
  }, ({ exists }) => !exists),
  breachRule({
    code: "promise-not-stated",
    summary: "A pinned sentence, rule or setting stands in live text",
    why: "A model follows what is written, so a hedge or an exception takes the promise back. So does a move " +
      "out of live text, which is all but comments, struck-out text, examples and changelogs",
  }, ofKind("states")),
  breachRule({
    code: "guard-broken",
    summary: "A pinned command stands whole in live code, ahead of what it guards",
    why: "One more condition, or a place after the write, leaves a guard that looks the same and stops nothing",
  }, ofKind("guard")),
  breachRule({
    code: "required-text-missing",
    summary: "A required regex matches live text",
    why: "The capsule depends on this text, such as the name by which one file loads another",
  }, ofKind("require")),
  breachRule({
    code: "forbidden-text",
    summary: "A forbidden regex matches nowhere, comments included",
    why: "A model reads the whole file, so forbidden text counts wherever it is written. List the sentences " +
      "that may mention it under `except`",
  }, ofKind("forbid")),
  breachRule({
    code: "limit-broken",
    summary: "A limit is stated, and every statement of it is within bounds",
    why: "Given two limits, a model may take the looser one",
  }, ofKind("limit")),
  checkCannotFail,
  ambiguousMatch,
];

export const redFixtureWrong: Rule<RedRun> = {
  code: "red-fixture-wrong",
  severity: "error",
  summary: "A red fixture breaks its own promise and no other",
  why: "A red fixture is a broken copy of the document. One that passes shows a gap in the checks, and one " +
    "that breaks other promises shows nothing about its own",
  *check({ fixture: { id, location }, broken }) {
    const breaksOwn = broken.includes(id);
    const others = listSome(broken.filter((each) => each !== id));
    if (breaksOwn && !others) return;
    yield {
      id,
      message: breaksOwn
        ? `its red fixture also breaks ${others}`
        : `its red fixture does not break it${others && `, but ${others}`}`,
      hint: others
        ? "Make the fixture a copy of the current document with this one defect"
        : "Add a check that fails on the fixture's defect",
      location,
    };
  },
};

export const uncoveredPromise: Rule<PageCoverage> = {
  code: "uncovered-promise",
  severity: "warning",
  summary: "With --coverage, a check covers each sentence, command and setting that reads as a promise",
  why: "What no check covers can be lost unnoticed. Only English wording is recognised, so the document may " +
    "hold further promises",
  check: ({ path, uncovered }) =>
    uncovered.map(({ text, line }) => ({
      message: `no check covers: ${collapseSpace(text)}`,
      hint: 'Pin it with "keeps", "states" or "guard", if it has to be kept',
      location: `${path}:${line}`,
    })),
};

export const CAPSULE_RULES: RuleInfo[] = [...CHECK_RULES, redFixtureWrong, uncoveredPromise];
