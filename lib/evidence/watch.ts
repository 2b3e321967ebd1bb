import { basename, join } from "node:path";
import { PRINTED_MARK } from "../code/syntax/marking.ts";
import { type CheckRun, hasSummary } from "../proof/check_run.ts";
import type { TreeRunner } from "../proof/tree_runner.ts";
import { exists, listFolder, makeFolder, readBytes, remove } from "../system/files.ts";
import { sha256 } from "../system/hash.ts";
import type { MarkedCode, Ran } from "./marked_code.ts";

/** A new folder for marks. Its name differs each time, so that no build tool answers for the marked copy from a cache. */
export function marksFolder({ state }: TreeRunner): string {
  remove(join(state, "marks"));
  return join(state, "marks", crypto.randomUUID().slice(0, 8));
}

/** A lint or a coverage threshold may refuse the marks after all the tests have run as before. */
function ranAsBefore(marked: CheckRun, onHead: CheckRun): boolean {
  if (marked.timedOut || !hasSummary(onHead)) return marked.passed;
  return marked.report.passed >= onHead.report.passed && marked.report.failed <= onHead.report.failed;
}

/** Runs checks on the marked copy of head, one at a time, since all write their marks to one folder. */
export class Watcher {
  readonly #seen = new Map<string, Ran | undefined>();
  #tree: string | undefined;

  /** `head` is the tree that gets the marks: the runner's own, or that with a challenge's files. */
  constructor(
    readonly runner: TreeRunner,
    readonly code: MarkedCode,
    readonly folder: string,
    readonly head = runner.head,
  ) {}

  /** The statements that a check runs. Undefined where the marked copy does not do as head did. */
  async watch(label: string, run: CheckRun): Promise<Ran | undefined> {
    const onHead = run.share?.whole ?? run;
    if (this.code.statements.length === 0) return new Set();
    if (!this.#seen.has(onHead.command)) this.#seen.set(onHead.command, await this.#statementsRun(label, onHead));
    return this.#seen.get(onHead.command);
  }

  async #statementsRun(label: string, onHead: CheckRun): Promise<Ran | undefined> {
    const { runner, code, folder, head } = this;
    // The marked tree is another one each time, since it holds the folder's name.
    const marks = sha256(JSON.stringify([...code.files]).replaceAll(basename(folder), ""));
    const about = [head, marks, onHead.report.passed, onHead.report.failed];
    const numbers = await runner.recallOr(about, onHead.command, () => this.#run(label, onHead));
    return numbers && new Set(numbers.flatMap((number) => code.statements[number] ?? []));
  }

  /** The numbers of the marks that a check leaves. */
  async #run(label: string, onHead: CheckRun): Promise<number[] | undefined> {
    const { runner, code, folder } = this;
    const tree = this.#tree ??= await runner.trees.compose(this.head, [...code.files]);
    makeFolder(folder);
    await runner.enter(tree);
    if (runner.failedSetup(tree)) return undefined;
    // What `--setup` or the last check ran is not this one's.
    remove(folder);
    makeFolder(folder);
    const probe = { command: onHead.command, label: `Watching ${label}`, cutOffBy: onHead, fresh: true };
    const run = await runner.runOne(tree, probe);
    if (!ranAsBefore(run, onHead)) return undefined;
    const output = run.log && exists(run.log) ? new TextDecoder().decode(readBytes(run.log)) : "";
    return [
      ...listFolder(folder).map(({ name }) => name),
      ...Array.from(output.matchAll(PRINTED_MARK), ([, number]) => number),
    ].map(Number);
  }
}
