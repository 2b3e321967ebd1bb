// A plan says what one run of the gate is about. Each stage asks for the part of a plan that it needs.
import type { RecordedRun } from "../job/runs.ts";
import type { Excuse, Mode, Verdict } from "../ledger/rows.ts";
import type { CheckFiles } from "../proof/check_files.ts";
import type { CheckRun } from "../proof/check_run.ts";
import type { NamedProof } from "../proof/named_proof.ts";
import type { Probe } from "../proof/probe.ts";
import type { TreeRunner } from "../proof/tree_runner.ts";
import type { Waivers } from "../waivers.ts";

/** What the pipeline itself goes by. */
export interface Plan {
  waivers: Waivers;
  /** The warnings that count as errors: codes, or `warnings` for all that are about the work. */
  deny?: readonly string[];
  /** The errors that count as warnings. */
  warn?: readonly string[];
  progress?: (text: string) => void;
}

/** A claim, and the code that is said to deliver it. */
export interface Claim {
  id: string;
  claim: string;
  /** Citations such as `price.py:3-9`. */
  fix: string[];
  /** It is a branch of only tests, comments, docs or data, so no test need fail without it. */
  changesNoCode?: boolean;
}

/** An item's proof, with what the records say of it. */
export interface PlannedProof extends Claim {
  command: string;
  verdict: Verdict;
  evidence: string[];
  /** `lc green` worked its citations out, from all that had changed by then. */
  derived?: boolean;
  /** The paths that its verdict names as what was delivered. */
  deliverables: string[];
  /** `path:line` of its verdict, and the place of that row among all verdicts. */
  location?: string;
  order: number;
  excuse?: Excuse;
  /** Only the tests that are named after the item count, and other items share the command. */
  named?: NamedProof;
  /** The tree that it has to fail on, where that is not the plan's base, and what messages call that tree. */
  base?: { tree: string; name?: string };
  /** The runs of this very command that `lc red` and `lc green` recorded. */
  red?: RecordedRun;
  green?: RecordedRun;
  /** Its red was of these very checks, so a step need not run it on base. */
  redStands?: boolean;
  /** Some check of the item was seen red, and no decision says why. */
  unexplainedRed?: boolean;
}

/** How the suite did on base. */
export interface SuiteBaseline {
  failed: ReadonlySet<string>;
  summary: boolean;
  /** It failed there too, and was not seen to pass one test. */
  isBroken?: boolean;
  /** It failed there too, and in no test that it names, as when a format check comes after the tests. */
  failsOutsideTests?: boolean;
}

/** The scratch folder, and the two versions of the project that the work lies between. */
export interface Scratch {
  runner: TreeRunner;
  base: string;
  head: string;
  checkFiles: CheckFiles;
  /** What a command may be missing there, and the flags that help. */
  advice(run: CheckRun): string;
}

/** A plan with commands to run. */
export interface CommandPlan extends Plan {
  mode: Mode;
  /** There is a job, so hints can name its steps. */
  hasContract: boolean;
  proofs: readonly PlannedProof[];
  /** Those of all the items, open ones too. */
  claims?: readonly { id: string; claim: string }[];
  oracle?: string;
  suite?: string;
  /** The job's suite, in a plan that is about one proof. */
  suiteNotRun?: string;
  /** On a branch, the suite is also the proof of this one claim. */
  suiteProves?: Claim;
  /** Neither code nor tests changed, so a pass of the suite on head is all there is to see. */
  suiteOnce?: boolean;
  /** It is no excuse that the tests did not load on base either, where none passes on head. */
  suiteMustLoad?: boolean;
  runOnHead(probes: readonly Probe[]): Promise<CheckRun[]>;
  scratch?: Scratch;
  /** With no scratch folder, base cannot be run again, so this was noted at the freeze. */
  suiteAtFreeze?: SuiteBaseline;
}

export interface ScratchPlan extends CommandPlan {
  scratch: Scratch;
  /** How many mutants to try for each item. */
  mutantsPerItem?: number;
}
