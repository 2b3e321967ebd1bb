// Does a test that fails on base show a box to be done? Which test leads to which code is read from the names they use.
import { type Code, nameOf, within } from "../code/syntax/code.ts";
import { entryOf, type FunctionIn, type Ran } from "../evidence/marked_code.ts";
import { classHeaderOf } from "../evidence/new_functions.ts";
import { identifiersIn, sharedWords, tellingWords } from "../evidence/telling_words.ts";
import { changedFunctions, type ParsedWork } from "../fitted/parsed_work.ts";
import { failedIds, failedTests } from "../proof/failures.ts";
import { ItemNames } from "../proof/item_names.ts";
import type { TestCase, TestReport } from "../runners/test_report.ts";
import { sameFile } from "../system/paths.ts";
import { testsIn, type WrittenTest } from "../test_quality/tests_in.ts";
import type { Box } from "./find_boxes.ts";
import { namedBy, textsOf } from "./named_work.ts";

/** The suite's run on base with head's tests, its run on head, and the statements that it ran there. */
export interface SuiteRuns {
  onBase: TestReport;
  onHead: TestReport;
  ran: Ran | undefined;
}

const isRunOf = ({ name, program }: WrittenTest, run: TestCase): boolean =>
  [run.name, ...run.parents].includes(name) && (run.file === undefined || sameFile(run.file, program.path));

/** The tests that went from red to green, and the changed code that they ran. */
export class RedTests {
  readonly #written: WrittenTest[];
  readonly #wentRed: boolean;
  /** The boxes that those tests are named after. */
  readonly #ids: Set<string>;
  /** The changed functions that the suite ran, and those of them that a red test leads to. */
  readonly #ran: FunctionIn[];
  readonly #reached: FunctionIn[];
  /** What each box of the plans names, and the words of its claim. */
  readonly #claims: Map<Box, { files: string[]; symbols: string[]; words: Set<string> }>;

  constructor({ sources, tests }: ParsedWork, { onBase, onHead, ran }: SuiteRuns, boxes: readonly Box[]) {
    const stillFailing = failedIds({ report: onHead });
    const { unloaded = [], failed = [] } = Object.groupBy(
      failedTests({ report: onBase }).filter(({ id }) => !stillFailing.has(id)),
      ({ loadError }) => loadError ? "unloaded" : "failed",
    );
    // Where a file did not load, its old tests went red for another's sake.
    const didNotLoad = (test: WrittenTest): boolean =>
      test.program.isNew(test.code) && test.skipped === undefined &&
      !onBase.tests.some((run) => !run.loadError && isRunOf(test, run)) &&
      unloaded.some(({ file }) => file === undefined || sameFile(file, test.program.path));
    this.#written = tests.flatMap(({ program, roots }) => testsIn(program, roots))
      .filter((test) => failed.some((run) => isRunOf(test, run)) || didNotLoad(test));
    const all = [...failed, ...this.#written];
    const ids = new ItemNames(boxes.filter(({ ownId }) => ownId !== undefined).map(({ id }) => id));
    this.#wentRed = all.length > 0;
    this.#ids = new Set(all.flatMap((test) => ids.itemsIn(test)));
    this.#ran = sources.flatMap((program) => changedFunctions(program).map((code) => ({ program, code })))
      .filter((each) => ran?.has(entryOf(each)!));
    const functions = [...sources, ...new Set(this.#written.map(({ program }) => program))].flatMap(({ functions }) =>
      functions
    );
    const names = namesReached(this.#written.map(({ code }) => code), functions);
    this.#reached = this.#ran.filter((each) => namesOf(each).some((name) => names.has(name)));
    this.#claims = new Map(boxes.map((box) => {
      const named = namedBy(box).filter(({ role }) => role !== "removed");
      return [box, {
        files: textsOf(named, "file"),
        symbols: textsOf(named, "symbol"),
        words: tellingWords(box.claim),
      }];
    }));
  }

  /**
   * Whether a box that names only files is about the function or test of these `names` in `path`. Where other boxes
   * name that file or function too, it has to have a word of the name that they lack.
   */
  #isAbout(box: Box, path: string, names: readonly string[]): boolean {
    const namesFile = ({ files }: { files: string[] }): boolean => files.some((file) => sameFile(file, path));
    const own = this.#claims.get(box)!;
    if (!namesFile(own)) return false;
    const rivals = [...this.#claims].flatMap(([other, claim]) =>
      other !== box && (namesFile(claim) || claim.symbols.includes(names[0]!)) ? [claim] : []
    );
    return rivals.length === 0 ||
      sharedWords(own.words, tellingWords(names.join(" "))).some((word) =>
        rivals.every(({ words }) => !words.has(word))
      );
  }

  show(box: Box): boolean {
    if (this.#ids.has(box.id)) return true;
    const { symbols } = this.#claims.get(box)!;
    // A file stands for its code only where the box names nothing in it.
    const isNamed = (path: string, names: string[]): boolean =>
      symbols.length > 0 ? symbols.some((symbol) => names.includes(symbol)) : this.#isAbout(box, path, names);
    const isItsOwn = (each: FunctionIn): boolean => isNamed(each.program.path, [each.code.name, ...ownerOf(each)]);
    // A test that goes through a command or a server names no function. It counts where only the box's code ran.
    const ranOnlyThat = this.#wentRed && this.#ran.length > 0 && this.#ran.every(isItsOwn);
    return ranOnlyThat || this.#reached.some(isItsOwn) ||
      this.#written.some(({ program, name }) => isNamed(program.path, [name]));
  }
}

/** The names in the header of a method's class or `impl`. */
const ownerOf = (method: FunctionIn): string[] => identifiersIn(classHeaderOf(method) ?? "");

/** A constructor is called by the name of its class. */
function namesOf(each: FunctionIn): string[] {
  return /^(__init__|constructor)$/.test(each.code.name) ? ownerOf(each) : [each.code.name];
}

/** The names that some code uses, and those that the functions among them use in turn. */
function namesReached(starts: readonly Code[], functions: readonly FunctionIn["code"][]): Set<string> {
  const byName = Map.groupBy(functions, ({ name }) => name);
  const usedBy = (codes: readonly Code[]): string[] =>
    codes.flatMap((code) => within(code)).map(nameOf).filter(Boolean);
  const names = new Set(usedBy(starts));
  for (const name of names) for (const used of usedBy(byName.get(name) ?? [])) names.add(used);
  return names;
}
