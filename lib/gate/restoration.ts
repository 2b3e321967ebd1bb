import { isRunnerSettings } from "../proof/check_names.ts";
import type { CheckRun } from "../proof/check_run.ts";
import { testName } from "../proof/failures.ts";
import type { TestCase } from "../runners/test_report.ts";
import type { Edit } from "../tree/trees.ts";
import type { Hearing } from "./hearing.ts";
import { covers, sameFile, type Waiver } from "./waivers.ts";

const INLINE_TESTS = /^[ \t]*>>> |#\[(\w+::)?test\b|^[ \t]*\/\/[/!] *```|import\.meta\.vitest/m;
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

  /** The frozen check files that were edited or removed, and added runner settings: what a waiver may have to name. */
  async suspects(): Promise<string[]> {
    const { lab, frozen } = this.hearing;
    const isBent = ([path, old]: Edit): boolean => old !== undefined || isRunnerSettings(path);
    const bent = this.edits.filter(isBent).map(([path]) => path);
    if (bent.length > 0) return bent;
    const inline = await inlineTestFiles(
      this.hearing,
      (await lab.trees.diff(frozen, lab.today)).map(({ path }) => path),
    );
    // Failing those, the source may have come to need an added check file.
    return inline.length > 0 ? inline : this.edits.map(([path]) => path);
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

  async hint(tests: readonly TestCase[]): Promise<string> {
    const eachNamed = tests.length > 0 &&
      tests.every(({ file, loadError }) => file !== undefined && !loadError);
    const suspects = eachNamed ? [] : await this.suspects();
    const files = suspects.length > 0 ? suspects : tests.flatMap(({ file }) => file ?? []);
    const targets = [...new Set(eachNamed ? tests.map(testName) : files)];
    const step = this.hearing.waivers.howTo(
      "Is this change to old tests intended?",
      targets.length > 0 ? targets : ["<test file>"],
    );
    return `Mend the code so that the old tests pass. If the change is intended, put it on the record: \`${step}\``;
  }
}

/** Those of `paths` that held doctests or inline tests at the freeze. */
export async function inlineTestFiles({ lab, frozen }: Hearing, paths: readonly string[]): Promise<string[]> {
  const texts = await lab.trees.read(frozen, paths);
  return paths.filter((path) => INLINE_TESTS.test(texts.get(path) ?? ""));
}
