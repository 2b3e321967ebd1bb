import { findTargetBranch, mainRemote } from "../tree/default_branch.ts";
import { commitOf, openRepository } from "../tree/repository.ts";

/** Makes the id that comes after all of its form in `taken`. */
export type NextId = (prefix: string, taken: readonly unknown[]) => string;

/** Outside git, and on the default branch of a repository with no remote, no one else gives out the same numbers. */
async function isSoleWriter(root: string): Promise<boolean> {
  const repository = await openRepository(root);
  if (!repository.git) return true;
  if (await mainRemote(repository)) return false;
  return (await findTargetBranch(repository))?.isCheckedOut ?? !await commitOf(repository, "HEAD");
}

/** Ids such as `D-7`. Where another branch or clone may make a seventh too, they get a random end: `D-7-3fa2c`. */
export async function idMaker(root: string): Promise<NextId> {
  const end = await isSoleWriter(root) ? "" : `-${crypto.randomUUID().slice(0, 5)}`;
  return (prefix, taken) => {
    const form = new RegExp(`^${prefix}-(\\d{1,9})(-[0-9a-f]+)?$`);
    return `${prefix}-${
      taken.reduce<number>((last, id) => Math.max(last, Number(form.exec(String(id))?.[1] ?? 0)), 0) + 1
    }${end}`;
  };
}
