import { shorten } from "../../words.ts";
import type { Example } from "../examples.ts";
import { isLogging } from "../../code/logging.ts";
import type { FunctionFlow } from "../flows.ts";
import { type Code, directlyWithin, nameOf, ofKind, parametersOf } from "../../code/syntax/code.ts";
import { show, type Value, valueOf } from "../values.ts";
import { answers } from "./matches.ts";
import { type Detection, type DetectorInput, spells } from "./detection.ts";

/** The one telling value that a function returns. */
interface Constant {
  span: Code;
  value: Value;
  /** The numbers that decide between that value and nothing. */
  thresholds: Value[];
}

function acts(code: Code): boolean {
  if (code.kind === "effect") return code.parts[0]?.kind === "call" && !isLogging(code);
  return /^(loop|update)$/.test(code.kind) ||
    (code.kind === "bind" && /^(member|index)$/.test(code.parts[0].kind));
}

/** `helpers` are the other functions, one of which may hold the constant. */
function constantOf({ body, outputs, scope }: FunctionFlow, helpers: FunctionFlow[] = []): Constant | undefined {
  const codes = directlyWithin(body);
  const returned = outputs.filter((output) => output.returned);
  const [first, ...others] = returned.filter(({ value }) => !value || value.telling);
  if (!first || codes.some(acts)) return undefined;
  if (!first.value) {
    const called = helpers.filter(({ code }) => first.code.kind === "call" && code?.name === first.code.name);
    const constant = called.length === 1 && returned.length === 1 ? constantOf(called[0]!) : undefined;
    return constant && { ...constant, span: first.code };
  }
  if (
    others.some(({ value }) => value?.key !== first.value!.key) ||
    first.ways.flat().some(({ value }) => value.telling)
  ) return undefined;
  const tests = returned.length > 1 ? ofKind("arm", codes).flatMap(({ parts: [, test] }) => test ?? []) : [];
  const asked = tests.flatMap((test) => directlyWithin(scope.resolve(test)));
  const thresholds = asked.flatMap((part) => valueOf(part) ?? []).filter(({ telling }) => telling);
  const decides = thresholds.some(({ atoms }) => typeof atoms[0] !== "number") ||
    ofKind("call", asked).some(({ name }) => !/^(len|size|length|is_?empty|isinstance)$/i.test(name));
  return decides ? undefined : { span: first.code, value: first.value, thresholds };
}

/** The assertions that call a function with arguments. */
function examplesFor({ code, program }: FunctionFlow, byCall: Map<string, Example[]>): Example[] {
  // JavaScript lets a function leave out the parameters that it ignores, and its importer choose its name.
  if (!code?.name || (parametersOf(code).length === 0 && !/\.[cm]?jsx?$/.test(program.path))) return [];
  return code.name === "exports" ? [...byCall.values()].flat() : byCall.get(code.name) ?? [];
}

/** A claim that gives the value and not the test's input asks for a constant; with both, it quotes an example. */
function isClaimed(claim: string, { thresholds }: Constant, { inputs, expected }: Example): boolean {
  if (!spells(claim, expected)) return false;
  if (thresholds.length > 0 && thresholds.every((threshold) => spells(claim, threshold))) return true;
  return !inputs.some((input) => input.telling && spells(claim, input));
}

/** Functions that are called with arguments, and only ever return what the test expects. */
export function* fittedConstants({ flows, oldFlows, examples, claims }: DetectorInput): Generator<Detection> {
  const byCall = new Map<string, Example[]>();
  for (const example of examples) {
    for (const name of example.calls) byCall.get(name)?.push(example) ?? byCall.set(name, [example]);
  }
  for (const flow of flows) {
    const asserted = examplesFor(flow, byCall);
    const constant = asserted.length > 0 && flow.program.isNew(flow.body) ? constantOf(flow, flows) : undefined;
    const example = constant && !constant.value.symbolic &&
      asserted.find((each) => answers(constant.value, each));
    if (!example) continue;
    const { name } = flow.code!;
    const isOld = oldFlows().some((old) =>
      old.code?.name === name && constantOf(old, oldFlows())?.value.key === constant.value.key
    );
    const testsBothSides = constant.thresholds.length > 0 &&
      asserted.some(({ inputs, expected }) => !expected.telling && inputs.some(({ telling }) => telling));
    // A claim may ask for a constant by its name, as in "always fails with ErrReadOnly".
    const isNamed = constant.span.kind === "name" &&
      claims.some((claim) => claim.includes(`\`${nameOf(constant.span)}\``));
    if (isOld || isNamed || testsBothSides || claims.some((claim) => isClaimed(claim, constant, example))) continue;
    yield {
      code: "fitted-constant",
      message: `${name}() only ever returns ${shorten(show(example.expected), 40)}, the value that the test expects`,
      program: flow.program,
      span: constant.span,
      mirrors: [{ span: constant.span, example }],
    };
  }
}
