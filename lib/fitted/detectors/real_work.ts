// `if (method === "DELETE") { db.delete(id); return 204; }` gives a test's value for its input, and is no special case.
import { isLogging } from "../../code/logging.ts";
import {
  argumentsOf,
  type Code,
  contains,
  directlyWithin,
  nameOf,
  partsOf,
  receiverOf,
  type Span,
  within,
} from "../../code/syntax/code.ts";
import type { FunctionFlow } from "../flows.ts";
import type { Pin } from "../pins.ts";
import { isConstructor, valueOf } from "../values.ts";
import type { MirroredEntry } from "./matches.ts";

/** These hand the answer over, or let time pass. */
const ONLY_ANSWERS =
  /^(e?print(ln|f)?|write(_?head(er)?)?|send\w*|end|json|(set_?)?(status|header)\w*|resolve|sleep)$/i;

/** The statements that run only once the condition has held, on the way to the answer or beside it. */
function statementsUnder({ span }: Pin, answer: Span, { body }: FunctionFlow): Code[] {
  return directlyWithin(body).filter((code) => code.kind === "block" && contains(code, answer)).flatMap((block) =>
    partsOf(block).filter(({ from, to }) => from >= span.to && (block.from >= span.to || to <= answer.from))
  ).flatMap(directlyWithin);
}

/** Whether the branch also changes or works out something, with more than the input and the answer. */
export function doesRealWork({ entry, inputs }: MirroredEntry, flow: FunctionFlow): boolean {
  const pin = entry.pins.findLast(({ value }) => value.telling && inputs.includes(value))!;
  const asked = new Set(entry.pins.flatMap(({ subject }) => subject ? within(subject).map(nameOf) : []));
  const isMirror = (code: Code): boolean =>
    (code.kind === "name" && asked.has(code.name)) || valueOf(flow.scope.resolve(code))?.key === entry.value!.key;
  // A word such as "DELETE" names an operation. A number seldom does, so a mere count or sum is not enough there.
  const isOperation = pin.value.atoms.every((atom) => typeof atom === "string");
  const isWorkingCall = (code: Code | undefined): boolean => {
    if (code?.kind !== "call" || ONLY_ANSWERS.test(code.name) || isConstructor(code)) return false;
    const args = argumentsOf(code);
    if (args.length > 0) return !args.every(isMirror);
    const receiver = receiverOf(code);
    return receiver ? !isMirror(receiver) : isOperation;
  };
  const changesState = (code: Code): boolean => {
    const [first, second] = partsOf(code);
    if (/^(other|unary)$/.test(code.kind)) {
      return /^del(ete)?\s/.test(flow.program.text.slice(code.from, code.from + 7));
    }
    if (code.kind === "effect") {
      return !/^(return|choice)$/.test(first?.kind ?? "") && !isLogging(code) &&
        directlyWithin(code).some(isWorkingCall);
    }
    if (code.kind === "update") return isOperation;
    return code.kind === "bind" && /^(member|index)$/.test(first!.kind) && !isMirror(second!) &&
      !/^status/i.test(nameOf(first));
  };
  const decides = (code: Code): boolean =>
    isOperation && /^(arm|bind|return)$/.test(code.kind) &&
    directlyWithin(partsOf(code)[code.kind === "return" ? 0 : 1] ?? code).some((part) =>
      isWorkingCall(part) && within(part).some((inner) =>
        inner.kind === "name" && !asked.has(inner.name) &&
        flow.code?.parts.slice(1).some((parameter) => nameOf(parameter) === inner.name)
      )
    );
  const answer = { from: entry.span.to - 1, to: entry.span.to };
  return statementsUnder(pin, answer, flow).some((code) => changesState(code) || decides(code));
}
