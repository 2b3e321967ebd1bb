// This folder is `lc verify --base`: it compares skills, commands and capsules with their versions in a commit.
import { resolve } from "node:path";
import { InputError } from "../../errors.ts";
import type { Finding } from "../../finding.ts";
import { judge } from "../../rule.ts";
import { exists, realPath } from "../../system/files.ts";
import { tryGit } from "../../system/git.ts";
import { isInside, relativePath } from "../../system/paths.ts";
import { readTrailers, type Trailers } from "../../trailers.ts";
import { lossesIn } from "./losses.ts";
import { readEdits } from "./read_edits.ts";
import { EDIT_RULES } from "./rules.ts";
import { committedVersion, workingVersion } from "./versions.ts";

export interface WaivedFinding extends Finding {
  waiver: { commit: string; author: string; reason: string };
}

export interface EditsResult {
  passed: boolean;
  /** The commit that the files were compared with; none in a repository that has no commit yet. */
  base?: string;
  /** The files that were compared, from the repository's root. */
  files: string[];
  findings: Finding[];
  /** What an `Lc-Waive` trailer accepts. */
  waived: WaivedFinding[];
  /** Trailers that waive nothing, because they cannot be read. */
  malformed: Trailers["malformed"];
}

export interface EditsOptions {
  /** Files and folders to compare; by default, every skill, command, agent, instruction file and capsule. */
  paths?: readonly string[];
  cwd?: string;
}

async function gitLine(cwd: string, ...args: string[]): Promise<string | undefined> {
  const { exit, stdout } = await tryGit(args, { cwd });
  return exit === 0 ? stdout.replace(/\n$/, "") : undefined;
}

/** Where this branch left `revision`, so that a rule which was added there since is not missed here. */
async function baseCommit(root: string, revision: string): Promise<string | undefined> {
  const commitOf = (name: string) =>
    name.startsWith("-") ? undefined : gitLine(root, "rev-parse", "--verify", "-q", `${name}^{commit}`);
  const [commit, head] = await Promise.all([commitOf(revision), commitOf("HEAD")]);
  if (commit) return await gitLine(root, "merge-base", commit, "HEAD") ?? commit;
  if (!head && revision === "HEAD") return undefined;
  throw new InputError(
    `Cannot compare with "${revision}": this clone has no such commit`,
    "Name a branch, tag or commit, such as origin/main. In CI, fetch it first",
  );
}

/** What the edits since a revision took away from the documents that a model follows. It needs no capsule. */
export async function verifyEdits(
  revision: string,
  { paths = [], cwd = Deno.cwd() }: EditsOptions = {},
): Promise<EditsResult> {
  const root = await gitLine(cwd, "rev-parse", "--show-toplevel");
  if (!root) throw new InputError(`Cannot compare with "${revision}": this is no git repository`);
  const base = await baseCommit(root, revision);
  const result: EditsResult = { passed: true, base, files: [], findings: [], waived: [], malformed: [] };
  if (!base) return result;
  const [before, { version: after, changes }] = await Promise.all([
    committedVersion(root, base),
    workingVersion(root, base),
  ]);
  const named = paths.map((given) => {
    const full = realPath(resolve(cwd, given));
    const path = relativePath(root, full);
    if (!isInside(root, full)) throw new InputError(`Cannot compare "${given}": it lies outside the repository`);
    const isKnown = [...before.paths, ...after.paths].some((each) => each === path || each.startsWith(`${path}/`));
    if (isKnown || path === "") return path;
    throw new InputError(
      `Cannot compare "${given}": ${exists(full) ? "git ignores it" : "there is no such file or folder"}`,
    );
  });
  const edits = await readEdits(before, after, changes, named);
  const compared = [...edits.documents.flat(), ...edits.capsules].filter((edit) => edit.before !== undefined);
  const hasHead = await gitLine(root, "rev-parse", "--verify", "-q", "HEAD");
  const codes = new Set(EDIT_RULES.map(({ code }) => code));
  const { waivers, malformed } = await readTrailers(root, base, codes, hasHead ?? base);
  for (const loss of lossesIn(edits)) {
    const names = [loss.path, compared.find(({ path }) => path === loss.path)?.oldPath];
    const waiver = waivers.find(({ code = loss.code, file, test }) =>
      code === loss.code && names.includes(file) && !test
    );
    const findings = judge(EDIT_RULES, loss);
    if (waiver) {
      const { commit, author, reason } = waiver;
      result.waived.push(...findings.map((finding) => ({ ...finding, waiver: { commit, author, reason } })));
    } else result.findings.push(...findings);
  }
  return { ...result, passed: result.findings.length === 0, files: compared.map(({ path }) => path).sort(), malformed };
}
