import { basename, join } from "node:path";
import type { Statement } from "../code/layout.ts";
import { PRINTED_MARK } from "../code/syntax/marking.ts";
import { type CheckRun, hasSummary, outputOf } from "../proof/check_run.ts";
import { hookedEnvironment } from "../proof/hooked_run.ts";
import type { Probe } from "../proof/probe.ts";
import type { TreeRunner } from "../proof/tree_runner.ts";
import { MARKS_BY_TEST } from "../runners/hooks.ts";
import { exists, listFolder, makeFolder, readText, remove } from "../system/files.ts";
import { sha256 } from "../system/hash.ts";
import type { MarkedCode, Ran } from "./marked_code.ts";

/** For each statement, the keys that a runner's hook has for the tests which ran it. */
export type ReachedBy = ReadonlyMap<Statement, string[]>;

/** The numbers of the marks that each test left. The key is empty where no test is known. */
type Marks = [test: string, numbers: number[]][];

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
  readonly #seen = new Map<string, { ran: Ran; reachedBy: ReachedBy } | undefined>();
  #tree: string | undefined;

  /** `head` is the tree that gets the marks: the runner's own, or that with a challenge's files. */
  constructor(
    readonly runner: TreeRunner,
    readonly code: MarkedCode,
    readonly folder: string,
    readonly head = runner.head,
  ) {}

  /** The statements that a check runs. Undefined where the marked copy does not do as head did. */
  async watch(label: string, run: CheckRun, { byTest = false } = {}): Promise<Ran | undefined> {
    const { runner, code, folder, head } = this;
    if (code.statements.length === 0) return new Set();
    const onHead = run.share?.whole ?? run;
    if (!this.#seen.has(onHead.command)) {
      // The marked tree is another one each time, since it holds the folder's name.
      const marked = sha256(JSON.stringify([...code.files]).replaceAll(basename(folder), ""));
      const env = byTest ? hookedEnvironment(runner, onHead, { marks: folder }) : undefined;
      const about = [head, marked, onHead.report.passed, onHead.report.failed, env !== undefined];
      const observe = async () => (env && await this.#run(label, onHead, env)) ?? this.#run(label, onHead);
      const marks = await runner.recallOr(about, onHead.command, observe);
      this.#seen.set(onHead.command, marks && this.#statementsOf(marks));
    }
    return this.#seen.get(onHead.command)?.ran;
  }

  /** For a check that has been watched by test. */
  reachedBy({ command }: CheckRun): ReachedBy | undefined {
    return this.#seen.get(command)?.reachedBy;
  }

  #statementsOf(marks: Marks): { ran: Ran; reachedBy: ReachedBy } {
    const pairs = marks.flatMap(([test, numbers]) =>
      numbers.flatMap((number) => this.code.statements[number] ?? []).map((statement) => ({ test, statement }))
    );
    const groups = Map.groupBy(pairs, ({ statement }) => statement);
    const testsOf = (group: typeof pairs): string[] =>
      [...new Set(group.map(({ test }) => test))].filter(Boolean).sort();
    return {
      ran: new Set(groups.keys()),
      reachedBy: new Map(Array.from(groups, ([statement, group]) => [statement, testsOf(group)])),
    };
  }

  async #run(label: string, onHead: CheckRun, env?: Probe["env"]): Promise<Marks | undefined> {
    const { runner, code, folder } = this;
    const tree = this.#tree ??= await runner.trees.compose(this.head, [...code.files]);
    makeFolder(folder);
    await runner.enter(tree);
    if (runner.failedSetup(tree)) return undefined;
    // What `--setup` or the last check ran is not this one's.
    remove(folder);
    makeFolder(folder);
    const probe = { command: onHead.command, label: `Watching ${label}`, cutOffBy: onHead, env, fresh: true };
    const run = await runner.runOne(tree, probe);
    if (!ranAsBefore(run, onHead)) return undefined;
    const numbers = [
      ...listFolder(folder).map(({ name }) => name).filter((name) => name !== MARKS_BY_TEST),
      ...Array.from(outputOf(run).matchAll(PRINTED_MARK), ([, number]) => number),
    ];
    const log = join(folder, MARKS_BY_TEST);
    const byTest = exists(log) ? readText(log).split("\n").filter(Boolean).map((line) => JSON.parse(line)) : [];
    return [["", numbers.map(Number)], ...byTest];
  }
}
