import { type Asserted, assertedBy, mayAssert } from "./assertions.ts";
import { elementsOf } from "./elements.ts";
import type { Program } from "../code/program.ts";
import { resultOf, rowOfCall, rowsFrom, rowsOfCallback, type TestRow } from "./rows.ts";
import { LexicalScope } from "./scope.ts";
import {
  argumentsOf,
  type Code,
  type CodeOf,
  contains,
  nameOf,
  ofKind,
  parametersOf,
  partsOf,
  receiverOf,
  type Span,
  within,
} from "../code/syntax/code.ts";
import { named } from "../code/syntax/reducers.ts";

/** An assertion, and where it stands. */
export interface Example extends Asserted {
  program: Program;
  /** The assertion, and the row or call that fed it. */
  spans: Span[];
  /** The names of the test and of what it is in. */
  tests: string[];
}

/** Loops within loops multiply, so the reading of one file stops after this many steps. */
const MOST_STEPS = 500_000;
const DEEPEST_HELPER = 3;
/** What these give a name is there for the tests that follow. */
const SETS_UP = /^(set_?up(_?(class|method))?|before(Each|All)?)$/i;

interface Place {
  scope: LexicalScope;
  tests: string[];
  /** The row or call of a helper that is being followed. */
  fedBy?: Span;
  helpers: number;
}

/** Notes what a statement leaves in a name. */
function remember(code: Code, scope: LexicalScope): void {
  const [first] = partsOf(code);
  if (code.kind === "bind") scope.bind(code.parts[0], scope.resolve(code.parts[1]));
  if (code.kind === "update" && first) scope.bind(first);
  // After `cart.add(340)`, 340 is an input of whatever is asked of `cart`.
  if (code.kind !== "effect" || first?.kind !== "call" || first.parts.length === 1 || mayAssert(first)) {
    return;
  }
  const owner = receiverOf(first);
  if (owner && /^(name|member)$/.test(owner.kind) && scope.resolve(owner).kind === "call") {
    scope.bind(owner, scope.resolve(first));
  }
}

/** Reads tests as they would run, as far as their values are written out. */
class Reader {
  readonly examples: Example[] = [];
  readonly #spans: Set<string>;
  #steps = 0;

  constructor(readonly program: Program, tests: Code[]) {
    this.#spans = new Set(tests.flatMap((test) => within(test)).map(({ from, to }) => `${from}-${to}`));
  }

  get finished(): boolean {
    return this.#steps <= MOST_STEPS;
  }

  read(code: Code, place: Place): void {
    if (++this.#steps > MOST_STEPS) return;
    const { scope } = place;
    if (code.kind === "function") return this.#enter(code, [], place);
    if (code.kind === "decorated") return this.#readDecorated(code, place);
    if (code.kind === "loop") return this.#readLoop(code, place);
    if (mayAssert(code)) this.#record(code, place);
    if (code.kind === "call" && this.#readCallback(code, place)) return;
    if (code.kind === "call") this.#readHelper(code, place);
    const title = code.kind === "call" && code.parts.at(-1)!.kind === "function" ? code.parts[1] : undefined;
    const inside = title?.kind === "literal" ? { ...place, tests: [...place.tests, String(title.value)] } : place;
    for (const part of partsOf(code)) this.read(part, inside);
    remember(code, scope);
  }

  #enter(code: CodeOf<"function">, row: TestRow, place: Place): void {
    const scope = SETS_UP.test(code.name) ? place.scope : new LexicalScope(place.scope);
    // A parameter that is named after a function is a pytest fixture.
    for (const parameter of parametersOf(code)) {
      scope.bind(parameter, resultOf(place.scope.get(nameOf(parameter)), place.scope));
    }
    for (const [target, value] of row) scope.bind(target, value);
    const fedBy = place.fedBy ?? row.findLast(([, value]) => value)?.[1];
    this.read(code.parts[0], {
      ...place,
      scope,
      fedBy,
      tests: code.name ? [...place.tests, code.name] : place.tests,
    });
  }

  #readDecorated({ parts: [subject, ...decorators] }: CodeOf<"decorated">, place: Place): void {
    const isClass = subject.kind !== "function" &&
      decorators.some((decorator) => nameOf(decorator) === "parametrize");
    if (subject.kind !== "function" && !isClass) return this.read(subject, place);
    for (const test of isClass ? ofKind("function", within(subject)) : ofKind("function", [subject])) {
      const rows = decorators.flatMap((decorator) => rowsFrom(decorator, test, place.scope));
      for (const row of rows.length > 0 ? rows : [[]]) this.#enter(test, row, place);
    }
  }

  #readLoop({ parts: [target, over, body] }: CodeOf<"loop">, place: Place): void {
    const items = elementsOf(place.scope.resolve(over));
    for (const item of items?.length ? items : [undefined]) {
      place.scope.bind(target, item);
      this.read(body, { ...place, fedBy: item ?? place.fedBy });
    }
  }

  /** Reads the function that a hook, `rows.forEach` or `test.each(rows)` is given. False for any other call. */
  #readCallback(call: CodeOf<"call">, place: Place): boolean {
    const [callback] = ofKind("function", argumentsOf(call));
    if (!callback) return false;
    const runs = SETS_UP.test(call.name) ? [[]] : rowsOfCallback(call, callback, place.scope);
    const hook = SETS_UP.test(call.name) ? { ...callback, name: call.name } : callback;
    for (const row of runs) this.#enter(hook, row, place);
    return runs.length > 0;
  }

  /** Reads a function of the test file with the arguments of one call, which may be an input and its expected value. */
  #readHelper(call: CodeOf<"call">, place: Place): void {
    const { scope, helpers, fedBy = call } = place;
    const isOwn = call.parts[0].kind === "name" || /^(self|this)$/.test(nameOf(receiverOf(call)));
    const helper = isOwn && argumentsOf(call).length > 1 ? scope.get(call.name) : undefined;
    if (helper?.kind !== "function" || helpers === DEEPEST_HELPER || contains(helper, call)) return;
    this.#enter(helper, rowOfCall(call, helper, scope), { ...place, fedBy, helpers: helpers + 1 });
  }

  #record(assertion: Code, { scope, tests, fedBy }: Place): void {
    // A row may come from a constant of another file.
    const spans = fedBy && this.#spans.has(`${fedBy.from}-${fedBy.to}`) ? [fedBy, assertion] : [assertion];
    const resolved = scope.resolve(assertion);
    this.#steps += within(resolved).length;
    for (const claim of assertedBy(resolved)) {
      this.examples.push({ ...claim, program: this.program, spans, tests });
    }
  }
}

/** The examples that `tests`, parts of one file, assert. `constants` are those of the source. */
export function examplesIn(
  program: Program,
  tests: Code[],
  constants: LexicalScope,
): { examples: Example[]; finished: boolean } {
  const scope = constants.withConstants(tests);
  for (const helper of ofKind("function", tests.flatMap((test) => within(test)))) {
    if (helper.name) scope.bind(named(helper, helper.name), helper);
  }
  const reader = new Reader(program, tests);
  for (const test of tests) reader.read(test, { scope, tests: [], helpers: 0 });
  return { examples: reader.examples, finished: reader.finished };
}
