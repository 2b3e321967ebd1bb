import { isProseOrData } from "../../code/languages/grammars.ts";
import { isRunnerSettings } from "../../proof/check_names.ts";
import type { CheckRun } from "../../proof/check_run.ts";
import { testSettingsEdits } from "../../proof/overlay.ts";
import type { Probe } from "../../proof/probe.ts";
import type { TestCase } from "../../runners/test_report.ts";
import { sameFile } from "../../system/paths.ts";
import type { Edit } from "../../tree/trees.ts";
import type { ScratchPlan } from "../plan.ts";
import type { GateRuleInfo } from "../rule.ts";
import type { Notes } from "../stage.ts";
import type { Waiver } from "../../waivers.ts";

const MOST_LOCATED = 50;

/** One command, run with check files of base put back, for the rule that waivers have to answer. */
export class Restoration {
  readonly used = new Set<Waiver>();
  #last: [tree: string, probe: Probe] | undefined;

  constructor(
    readonly plan: ScratchPlan,
    readonly rule: GateRuleInfo,
    readonly onHead: CheckRun,
    readonly edits: Edit[],
    /** The manifests in which the edits put test settings back. */
    readonly manifests: string[] = [],
  ) {}

  /** The same with base's test settings in the manifests too. Undefined where head has those already. */
  async withOldSettings(): Promise<Restoration | undefined> {
    const { runner, base, head } = this.plan.scratch;
    const settings = await testSettingsEdits(runner.trees, base, head, this.edits);
    if (settings.length === 0) return undefined;
    const edits = [...new Map([...this.edits, ...settings])];
    return new Restoration(this.plan, this.rule, this.onHead, edits, settings.map(([path]) => path));
  }

  /** The waivers that name a whole file among `paths`. */
  fileWaivers(paths: readonly string[]): Waiver[] {
    return [...new Set(paths)].flatMap((path) => this.plan.waivers.find(this.rule, [{ path }]) ?? []);
  }

  async run(except: readonly Waiver[] = []): Promise<CheckRun> {
    const { runner, head } = this.plan.scratch;
    const edits = this.edits.filter(([path]) => !except.some(({ target }) => target === path));
    const probe = { command: this.onHead.command, label: "Question 3", cutOffBy: this.onHead };
    this.#last = [await runner.trees.compose(head, edits), probe];
    return runner.runOne(...this.#last);
  }

  /** Tries the last run once more. Where it did better, `run` gives that result from now on. */
  async wasFlaky(): Promise<boolean> {
    return this.#last !== undefined && (await this.plan.scratch.runner.retry(...this.#last)).flaky !== undefined;
  }

  /** The tests that no waiver covers, each with its file where that can be found. */
  async unwaived(tests: readonly TestCase[]): Promise<TestCase[]> {
    const left: TestCase[] = [];
    for (const [at, bare] of tests.entries()) {
      const test = at < MOST_LOCATED ? await this.#located(bare) : bare;
      const waiver = this.plan.waivers.find(this.rule, [{ test }]);
      if (waiver) this.used.add(waiver);
      else left.push(test);
    }
    return left;
  }

  async #located(test: TestCase): Promise<TestCase> {
    const { runner, base, checkFiles } = this.plan.scratch;
    const edited = this.edits.map(([path]) => path);
    if (test.file !== undefined) {
      return {
        ...test,
        file: edited.find((path) => sameFile(path, test.file!)) ?? test.file,
      };
    }
    for (const name of [test.name, ...test.parents.toReversed()].filter(Boolean)) {
      const hits = await runner.trees.search(base, name);
      const file = hits.find((path) => edited.includes(path)) ?? hits.find(checkFiles.base.has) ??
        hits.find((path) => !isProseOrData(path, ""));
      if (file) return { ...test, file };
    }
    return test;
  }

  /** What a waiver may have to name: edited and removed checks and added settings, or else the other added checks. */
  suspects(): string[] {
    const modified = this.edits.filter(([path, old]) => old !== undefined || isRunnerSettings(path));
    return (modified.length > 0 ? modified : this.edits).map(([path]) => path);
  }
}

export function noteWaivers(waivers: Waiver[]): Notes {
  return {
    waivers,
    exceptions: waivers.map(({ target, grant }) => (
      {
        kind: "waiver",
        message: `${target} may differ from its old version (${grant})`,
      }
    )),
  };
}
