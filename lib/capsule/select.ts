import { dirname, resolve } from "node:path";
import { InputError } from "../errors.ts";
import { shellQuote } from "../shell.ts";
import { stat } from "../system/files.ts";
import { isInside } from "../system/paths.ts";
import { findRoot } from "../system/places.ts";
import { capsulesAt, projectRoot } from "./find.ts";
import { type Capsule, loadCapsule } from "./load.ts";

/** Loads the capsules that paths name, each once; with no path, all below the root. None is an error. */
export async function selectCapsules(
  paths: readonly string[],
  root: string = projectRoot(),
): Promise<Capsule[]> {
  const selected = new Map<string, Capsule>();
  for (const path of paths.length > 0 ? paths : [root]) {
    const found = (await capsulesAt(path)).map((each) =>
      selected.get(each) ?? loadCapsule(each, isInside(root, each) ? root : findRoot(dirname(each)))
    );
    const isDocument = stat(path)!.isFile && found[0]!.path !== resolve(path);
    const named = isDocument ? found.filter(({ files }) => [...files.values()].includes(resolve(path))) : found;
    if (named.length === 0) {
      throw new InputError(`No capsule beside "${path}" names it`, `lc verify --init ${shellQuote(path)}`);
    }
    for (const capsule of named) selected.set(capsule.path, capsule);
  }
  return [...selected.values()];
}
