// A new function that has nothing to get its answer from, where the claim is that it finds something out.
import { argumentsOf, type Code, nameOf, ofKind, parametersOf, receiverOf, within } from "../code/syntax/code.ts";
import type { FunctionIn } from "./marked_code.ts";
import type { Unmatched } from "./unmatched.ts";

const FINDS_OUT =
  /\b(fetch|quer(y|ie)|looks? up|retriev|download|measur|comput|calculat)\w*|\bwhether\b|\bnumber of\b|\bfrom (the|an?) ([\w-]+ )?(api|database|db|service|server|store)\b/i;
/** What a request's handler writes its answer to. */
const RESPONSE = /^(w|rw|res|resp|response|reply|writer)$/;
/** Calls that only put a value in another wrapping. */
const WRAPS = /^(Ok|Some|from|to_string|to_owned|into|vec|of|resolve|byte|)$/;

function isCanned({ code }: FunctionIn): boolean {
  const codes = within(code.parts[0]);
  if (codes.some(({ kind }) => /^(choice|loop|index|binary|update|throw|function)$/.test(kind))) return false;
  const rootOf = (part: Code): Code => part.kind === "member" || part.kind === "call" ? rootOf(part.parts[0]) : part;
  const answers = (part: Code | undefined): boolean => part !== undefined && RESPONSE.test(nameOf(rootOf(part)));
  const calls = ofKind("call", codes);
  const callees = new Set(calls.flatMap(({ parts: [callee] }) => within(callee)));
  const own = new Set(
    [...parametersOf(code), ...ofKind("bind", codes).map(({ parts: [target] }) => target)].map(nameOf),
  );
  const keys = new Set(ofKind("pair", codes).map(({ parts: [key] }) => key));
  return calls.every((call) => WRAPS.test(call.name) || answers(receiverOf(call)) || answers(argumentsOf(call)[0])) &&
    codes.every((part) =>
      callees.has(part) || keys.has(part) || (part.kind === "name" ? own.has(part.name) : part.kind !== "member")
    ) && ofKind("literal", codes).some((literal) => !keys.has(literal) && literal.value !== null);
}

/** `run` are the changed functions that the item's proof ran, with or without a name. */
export function findCanned(claim: string, run: readonly FunctionIn[]): Unmatched[] {
  // A function around a new handler has changed too, and does none of the work.
  const innermost = run.filter(({ program, code }) =>
    !run.some((other) => other.program === program && other.code !== code && within(code).includes(other.code))
  );
  const [first] = innermost;
  if (!first || !FINDS_OUT.test(claim) || !innermost.every(isCanned)) return [];
  return [{ problem: "canned", text: first.code.name, location: first.program.locate(first.code) }];
}
