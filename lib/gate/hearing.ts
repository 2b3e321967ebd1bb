import type { CheckFiles } from "../proof/check_files.ts";
import type { CheckRun } from "../proof/check_run.ts";
import type { Lab } from "../proof/lab.ts";
import type { Tally } from "./tally.ts";
import type { Waivers } from "./waivers.ts";

/** What the four questions share, on a job and on a branch alike. */
export interface Hearing {
  lab: Lab;
  /** The frozen tree. */
  frozen: string;
  checkFiles: CheckFiles;
  waivers: Waivers;
  tally: Tally;
  /** What may be missing in the scratch tree, and the flags that help. */
  advice(run: CheckRun): string;
}

/** Manifests count as source, and yet can tell a runner which tests to leave out. */
const SELECTS_TESTS = /(^|\/)(pyproject\.toml|setup\.cfg|package\.json|deno\.jsonc?|Cargo\.toml)$/;

/** The source files that changed since the freeze, the likeliest to change which tests run first. */
export async function changedSource({ lab, frozen, checkFiles }: Hearing): Promise<string[]> {
  const paths = (await lab.trees.diff(frozen, lab.today)).map(({ path }) => path).filter((path) =>
    !checkFiles.today.has(path)
  );
  const rank = (path: string): number => SELECTS_TESTS.test(path) ? 0 : path.endsWith(".md") ? 2 : 1;
  return paths.sort((a, b) => rank(a) - rank(b));
}
