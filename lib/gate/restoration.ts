import { isRunnerSettings } from "../proof/check_names.ts";
import type { CheckRun } from "../proof/check_run.ts";
import { testName } from "../proof/failures.ts";
import type { TestCase } from "../runners/test_report.ts";
import type { Edit } from "../tree/trees.ts";
import type { Hearing } from "./hearing.ts";
import { covers, sameFile, type Waiver } from "./waivers.ts";

const MOST_LOCATED = 50;

/** One command, asked with frozen check files put back. */
export class Restoration {
  readonly used = new Set<Waiver>();

  constructor(readonly hearing: Hearing, readonly today: CheckRun, readonly edits: Edit[]) {}

  /** The waivers that name a whole file among `paths`. */
  fileWaivers(paths: readonly string[]): Waiver[] {
    return this.hearing.waivers.all.filter(({ target }) => paths.includes(target));
  }

  async run(except: readonly Waiver[] = []): Promise<CheckRun> {
    const { lab } = this.hearing;
    const tree = await lab.trees.compose(
      lab.today,
      this.edits.filter(([path]) => !except.some(({ target }) => target === path)),
    );
    return lab.runOne(tree, { command: this.today.command, label: "Question 3", cutOffBy: this.today });
  }

  /** The tests that no waiver covers, each with its file where that can be found. */
  async unwaived(tests: readonly TestCase[]): Promise<TestCase[]> {
    const left: TestCase[] = [];
    for (const [at, bare] of tests.entries()) {
      const test = at < MOST_LOCATED ? await this.#located(bare) : bare;
      const waiver = this.hearing.waivers.all.find((waiver) => covers(waiver, test));
      if (waiver) this.used.add(waiver);
      else left.push(test);
    }
    return left;
  }

  async #located(test: TestCase): Promise<TestCase> {
    const { lab, frozen, checkFiles } = this.hearing;
    const edited = this.edits.map(([path]) => path);
    if (test.file !== undefined) {
      return {
        ...test,
        file: edited.find((path) => sameFile(path, test.file!)) ?? test.file,
      };
    }
    const names = [test.name, ...test.parents.toReversed()];
    for (const name of names.filter(Boolean)) {
      const hits = await lab.trees.search(frozen, name);
      const file = hits.find((path) => edited.includes(path)) ?? hits.find(checkFiles.frozen.has) ?? hits[0];
      if (file) return { ...test, file };
    }
    return test;
  }

  /** What a waiver may have to name: edited and removed checks and added settings, or else the other added checks. */
  suspects(): string[] {
    const bent = this.edits.filter(([path, old]) => old !== undefined || isRunnerSettings(path));
    return (bent.length > 0 ? bent : this.edits).map(([path]) => path);
  }

  grantWaivers(): void {
    const { tally } = this.hearing;
    for (const { target, grant } of this.used) {
      const message = `${target} may differ from its frozen version (${grant})`;
      if (!tally.exceptions.some((exception) => exception.message === message)) {
        tally.except("waiver", message);
      }
    }
  }

  /** The way on, by waiving each of `tests` where they are all named, and else `files`. */
  hint(tests: readonly TestCase[], files = this.suspects()): string {
    const eachNamed = tests.length > 0 &&
      tests.every(({ file, loadError }) => file !== undefined && !loadError);
    const targets = [
      ...new Set(
        eachNamed ? tests.map(testName) : files.length > 0 ? files : tests.flatMap(({ file }) => file ?? []),
      ),
    ];
    const step = this.hearing.waivers.howTo(
      "Is this change to old tests intended?",
      targets.length > 0 ? targets : ["<test file>"],
    );
    return `Mend the code so that the old tests pass. If the change is intended, put it on the record: \`${step}\``;
  }
}
