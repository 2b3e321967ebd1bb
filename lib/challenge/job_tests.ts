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

async function findJobTests(trees: Trees, { base, head, checkFiles }: Versions): Promise<Change[]> {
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

/** Every challenge of one gate asks about the same versions. */
const found = new WeakMap<Versions, Promise<Change[]>>();

/** The test files that the job added or changed, without helpers, test data and settings, which a challenge may need. */
export function jobTests(trees: Trees, versions: Versions): Promise<Change[]> {
  if (!found.has(versions)) found.set(versions, findJobTests(trees, versions));
  return found.get(versions)!;
}
