// Two ways for a secret into the job folder that masking cannot close, since the gate needs both as they are.
import { isSecretFile } from "../system/secret_files.ts";
import { Mask } from "../system/secrets.ts";
import { treeOfCommit } from "../tree/patches.ts";
import { commitOf } from "../tree/repository.ts";
import type { Trees } from "../tree/trees.ts";
import { listSome } from "../words.ts";

export function secretsInCommand(root: string, command: unknown): string[] {
  if (typeof command !== "string" || Mask.at(root).text(command) === command) return [];
  return [
    "The command holds the value of a secret, and the job folder keeps it as typed. Take its rows out before you " +
    "commit, and give the command in single quotes, so that it reads the variable when it runs",
  ];
}

/** A file that git tracks is frozen with its edits, whatever its name. */
export async function secretsInPatch(trees: Trees, tree: string): Promise<string[]> {
  const committed = await treeOfCommit(trees, await commitOf(trees.repository, "HEAD"));
  const paths = (await trees.diff(committed, tree)).filter(({ path, after }) => after && isSecretFile(path));
  if (paths.length === 0) return [];
  return [
    `Git tracks ${listSome(paths.map(({ path }) => path))}, so the job's trees folder holds your uncommitted edits ` +
    "there. If they are secret, do not commit that folder",
  ];
}
