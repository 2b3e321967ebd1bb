import { Program } from "../code/program.ts";
import type { CheckFiles } from "../proof/check_files.ts";
import { isRunnerSettings, isTestFileName } from "../proof/check_names.ts";
import { testsIn } from "../test_quality/tests_in.ts";
import type { Change, Trees } from "../tree/trees.ts";

/** The two versions of the project that a job's work lies between. */
export interface Versions {
  base: string;
  head: string;
  checkFiles: CheckFiles;
}

async function holdsTests(path: string, text = ""): Promise<boolean> {
  const program = await Program.of(path, text);
  return program ? testsIn(program, [program.root, ...program.inlineTests]).length > 0 : isTestFileName(path);
}

/** The test files that the job added or changed. Helpers, test data and runner settings are none: a challenge may need them. */
export async function jobTests(trees: Trees, { base, head, checkFiles }: Versions): Promise<Change[]> {
  const changes = (await trees.diff(base, head))
    .filter(({ path, after }) => after && checkFiles.head.has(path) && !isRunnerSettings(path));
  const texts = await trees.read(head, changes.map(({ path }) => path));
  const tests: Change[] = [];
  for (const change of changes) {
    const { path } = change;
    if (checkFiles.isScript(path) || await holdsTests(path, texts.get(path))) tests.push(change);
  }
  return tests;
}
