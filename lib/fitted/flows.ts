import { ANY_WAY, both, type Ways, waysTo } from "./pins.ts";
import type { Program } from "../code/program.ts";
import type { LexicalScope } from "./scope.ts";
import { argumentsOf, type Code, type CodeOf, parametersOf, partsOf, receiverOf } from "../code/syntax/code.ts";
import { type Value, valueOf } from "./values.ts";

/** A value that a function returns, assigns or prints, and the ways to get there. */
export interface Output {
  code: Code;
  /** Where it is written out. */
  value: Value | undefined;
  ways: Ways;
  returned: boolean;
}

/** A function, or the top level of a file. */
export interface FunctionFlow {
  program: Program;
  code: CodeOf<"function"> | undefined;
  body: Code;
  scope: LexicalScope;
  outputs: Output[];
}

/** What becomes of the value of some code. */
type Use = "returned" | "kept" | "dropped";

const OUTPUTS = /^(print(ln|f)?|log|write|send|end|json|append|push|add|resolve|callback|cb)$/i;

function leaves(code: Code): boolean {
  if (code.kind === "block" || code.kind === "effect") {
    return code.parts.length > 0 && leaves(code.parts.at(-1)!);
  }
  return code.kind === "return" || code.kind === "throw";
}

function outputsOf(body: Code, scope: LexicalScope, use: Use): Output[] {
  const outputs: Output[] = [];
  const when = (ways: Ways, test: Code | undefined, wanted: boolean) =>
    test ? both(ways, waysTo(scope.resolve(test), wanted, test)) : ways;

  /** Gives the ways to reach what follows the code. */
  function visit(code: Code, ways: Ways, use: Use): Ways {
    switch (code.kind) {
      case "function":
      case "throw":
        return ways;
      case "block": {
        const last = code.parts.findLast((part) => part.kind !== "other" || part.parts.length > 0);
        return code.parts.reduce((now, part) => visit(part, now, part === last ? use : "dropped"), ways);
      }
      case "choice": {
        let rest = ways;
        for (const { parts: [body, test] } of code.parts as CodeOf<"arm">[]) {
          visit(body, when(rest, test, true), use === "dropped" ? "kept" : use);
          rest = when(rest, test, false);
        }
        return code.parts.every((arm) => partsOf(arm).length === 2 && leaves(partsOf(arm)[0]!)) ? rest : ways;
      }
      case "return":
      case "bind":
        for (const value of partsOf(code).slice(-1)) {
          visit(value, ways, code.kind === "return" ? "returned" : "kept");
        }
        return ways;
      case "effect": {
        const [call] = code.parts;
        const printed = call?.kind === "call" && OUTPUTS.test(call.name) ? argumentsOf(call) : [];
        for (const part of printed.length > 0 ? printed : code.parts) {
          visit(part, ways, printed.length > 0 ? "kept" : "dropped");
        }
        return ways;
      }
    }
    if (use !== "dropped" && !/^(loop|update|decorated)$/.test(code.kind) && !holdsStatements(code)) {
      outputs.push({ code, value: valueOf(scope.resolve(code)), ways, returned: use === "returned" });
    }
    // `amount === 200 && 6` and `(amount == 200).then_some(6)` are choices too.
    const [test, value] = code.kind === "binary" && code.operator === "&&"
      ? code.parts
      : code.kind === "call" && code.name === "then_some"
      ? [receiverOf(code), code.parts[1]]
      : [];
    if (test && value) visit(value, when(ways, test, true), "kept");
    for (const part of partsOf(code)) if (part !== value) visit(part, ways, "dropped");
    return ways;
  }

  visit(body, ANY_WAY, use);
  return outputs;
}

/** Such as `try`, `with` and `while`. */
function holdsStatements(code: Code): boolean {
  return code.kind === "other" &&
    (code.parts.length === 0 || code.parts.some(({ kind }) => kind === "block"));
}

/** Every function of a file but its tests, and its top level. `constants` are those of the other files. */
export function flowsOf(program: Program, constants: LexicalScope): FunctionFlow[] {
  const file = constants.withConstants([program.root]);
  const top = {
    program,
    code: undefined,
    body: program.root,
    scope: file,
    outputs: outputsOf(program.root, file, "dropped"),
  };
  const around: FunctionFlow[] = [top];
  return [
    top,
    ...program.functions.map((code) => {
      while (around.at(-1)!.body.to < code.to && around.length > 1) around.pop();
      const [body] = code.parts;
      const scope = around.at(-1)!.scope.withConstants([body], parametersOf(code));
      around.push({ program, code, body, scope, outputs: outputsOf(body, scope, "returned") });
      return around.at(-1)!;
    }),
  ];
}
