import type { Trees } from "../tree/trees.ts";
import type { CheckFiles } from "./check_files.ts";
import { checkEdits } from "./overlay.ts";

/** The paths that differ between base and head, split into source and checks. */
export interface Changes {
  trees: Trees;
  base: string;
  head: string;
  checkFiles: CheckFiles;
  source: string[];
  /** The source, less the documents that the items came from: ticking a box is no work. */
  product: string[];
  checks: string[];
}

async function sourcePaths(trees: Trees, checkFiles: CheckFiles, base: string, head: string): Promise<string[]> {
  return (await trees.diff(base, head)).map(({ path }) => path).filter((path) => !checkFiles.head.has(path));
}

export async function splitChanges(trees: Trees, checkFiles: CheckFiles, base: string, head: string): Promise<Changes> {
  const source = await sourcePaths(trees, checkFiles, base, head);
  const product = source.filter((path) => !checkFiles.head.documents.includes(path));
  const checks = (await checkEdits(trees, checkFiles.head, head, base)).map(([path]) => path);
  return { trees, base, head, checkFiles, source, product, checks };
}

/** Manifests count as source, and yet can tell a runner which tests to leave out. */
const SELECTS_TESTS = /(^|\/)(pyproject\.toml|setup\.cfg|package\.json|deno\.jsonc?|Cargo\.toml)$/;

/** The source files that changed, the likeliest to change which tests run first. */
export async function changedSource(
  trees: Trees,
  checkFiles: CheckFiles,
  base: string,
  head: string,
): Promise<string[]> {
  const rank = (path: string): number => SELECTS_TESTS.test(path) ? 0 : path.endsWith(".md") ? 2 : 1;
  return (await sourcePaths(trees, checkFiles, base, head)).sort((a, b) => rank(a) - rank(b));
}
