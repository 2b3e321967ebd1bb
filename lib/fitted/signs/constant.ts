import { shorten } from "../../words.ts";
import type { Routine } from "../outcomes.ts";
import { type Code, directlyWithin, ofKind, parametersOf } from "../syntax/code.ts";
import { show, subvalues, type Value, valueOf } from "../values.ts";
import { type Evidence, type Sign, spells } from "./sign.ts";

/** The one telling value that a function returns, if all else that it does is to turn away empty input. */
function constantOf(
  { program, code, body, outcomes, scope }: Routine,
): { span: Code; value: Value } | undefined {
  // JavaScript lets a function leave out the parameters that it ignores.
  if (!code?.name || (parametersOf(code).length === 0 && !/\.[cm]?jsx?$/.test(program.path))) {
    return undefined;
  }
  const returned = outcomes.filter((outcome) => outcome.returned);
  const telling = returned.filter(({ value }) => !value || value.telling);
  const [first] = telling;
  if (!first?.value || telling.some(({ value }) => value?.key !== first.value!.key)) return undefined;
  const codes = directlyWithin(body);
  const acts = codes.some((part) =>
    /^(loop|update)$/.test(part.kind) || (part.kind === "effect" && part.parts[0]?.kind === "call") ||
    (part.kind === "bind" && /^(member|index)$/.test(part.parts[0].kind))
  );
  const decides = (returned.length > 1 || first.ways.flat().length > 0) &&
    ofKind("arm", codes).some(({ parts: [, test] }) =>
      test &&
      directlyWithin(scope.resolve(test)).some((part) =>
        valueOf(part)?.telling || (part.kind === "call" && !/^(len|size|length|is_?empty)$/i.test(part.name))
      )
    );
  return acts || decides ? undefined : { span: first.code, value: first.value };
}

/** Functions that are called with arguments, and only ever return what the test expects. */
export function* constants({ routines, oldRoutines, examples, claims }: Evidence): Generator<Sign> {
  const old = new Set(
    oldRoutines.map((routine) => `${routine.code?.name}\n${constantOf(routine)?.value.key}`),
  );
  const byCall = Map.groupBy(
    examples.flatMap((example) => example.calls.map((name) => ({ name, example }))),
    ({ name }) => name,
  );
  for (const routine of routines) {
    const name = routine.code?.name ?? "";
    const constant = byCall.has(name) ? constantOf(routine) : undefined;
    if (!constant || constant.value.symbolic || old.has(`${name}\n${constant.value.key}`)) continue;
    const example = byCall.get(name)!.find(({ example: { expected, partial } }) =>
      (partial ? subvalues(constant.value) : [constant.value]).some(({ key }) => key === expected.key)
    )?.example;
    if (!example) continue;
    // A claim that gives the value and not the test's input asks for a constant; with both, it quotes an example.
    const inputs = example.inputs.filter(({ telling }) => telling);
    if (
      claims.some((claim) => spells(claim, example.expected) && !inputs.some((input) => spells(claim, input)))
    ) continue;
    yield {
      code: "fitted-constant",
      message: `${name}() only ever returns ${
        shorten(show(example.expected), 40)
      }, the value that the test expects`,
      program: routine.program,
      span: constant.span,
      mirrors: [{ span: constant.span, example }],
    };
  }
}
