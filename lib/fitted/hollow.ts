import type { Finding } from "../finding.ts";
import type { Exception } from "../gate/result.ts";
import { listSome } from "../words.ts";
import { type Change, changedFunctions, namesUsedBy } from "./change.ts";
import type { Inquiry, Subject } from "./inquiry.ts";
import { cites } from "./item_tests.ts";
import type { Program } from "./program.ts";
import { type CodeOf, contains, directlyWithin, nameOf, ofKind } from "./syntax/code.ts";
import { type Breakage, react } from "./trial.ts";

/** Where emptying every function keeps the code from loading, this many are emptied one at a time. */
const MOST_SINGLY = 12;

interface Emptied extends Breakage {
  code: CodeOf<"function">;
}

function emptiable(program: Program): Emptied[] {
  const changed = changedFunctions(program);
  const named = changed.filter(({ name }) => name !== "");
  // An unnamed function around named ones is a module's wrapper, and one inside goes with its owner.
  return changed
    .filter((code) =>
      code.name !== "" || !named.some((other) => contains(code, other) || contains(other, code))
    )
    .filter((code) => !program.errors.some((offset) => code.from <= offset && offset <= code.parts[0].from))
    .map((code) => ({ program, code, edits: program.grammar.empty(code, program.text) }))
    .filter(({ edits }) => edits.length > 0);
}

/** A test that asserts nothing must not pass for noticing a function that can only be made to abort. */
function worthEmptying(all: Emptied[], used: Set<string>): Emptied[] {
  const quiet = all.filter(({ edits }) => !edits.some(({ aborts }) => aborts));
  const asserts = [...used].some((name) => /assert|expect|unwrap/.test(name));
  return !asserts && quiet.some(({ code }) => used.has(code.name)) ? quiet : all;
}

function hollow(inquiry: Inquiry, { id, proof }: Subject, emptied: Emptied[]): Finding {
  const [{ program, code }] = emptied as [Emptied];
  const names = listSome([
    ...new Set(
      emptied.map((each) => each.code.name ? `${each.code.name}()` : each.program.locate(each.code)),
    ),
  ]);
  return {
    code: "hollow-test",
    id,
    message: `The proof still passes with ${names} emptied: its red showed only that the code was missing`,
    hint:
      `Make the test call the new code and assert on a result that an empty function would not give. If no test can, put that on the record: ${
        inquiry.howToWaive(program.path)
      }`,
    location: program.locate(code),
    detail: `$ ${proof}`,
  };
}

/** Empties the job's functions, and requires a proof whose red was only a load error to fail. */
export async function askIfHollow(
  inquiry: Inquiry,
  change: Change,
  subject: Subject,
): Promise<Finding | Exception | undefined> {
  const onTrust = (reason: string): Exception => ({
    kind: "nothing-to-empty",
    id: subject.id,
    message: `The red of ${subject.id} was only a load error, and ${reason}`,
  });
  const used = namesUsedBy(subject, change.tests);
  const all = worthEmptying(change.sources.flatMap(emptiable), used);
  if (all.length === 0) return onTrust("the job changed no function that could be emptied");

  inquiry.progress(`${subject.id}: emptying the new functions`);
  const reaction = await react(inquiry, subject, all);
  if (reaction === "noticed") return undefined;

  const isUsed = ({ code }: Emptied) => used.has(code.name);
  const isCited = ({ program, code }: Emptied) =>
    cites(subject, program.path, [program.lineOf(code.from), program.lineOf(code.to)]);
  const own = all.filter((each) => inquiry.subjects.length === 1 || isUsed(each) || isCited(each))
    .toSorted((a, b) => Number(isUsed(b)) - Number(isUsed(a)));
  if (own.length === 0) return onTrust("its fix has no function that could be emptied");
  if (reaction === "unnoticed") return hollow(inquiry, subject, own);

  // A function that runs while its module loads cannot be emptied; the others still can.
  const unnoticed: Emptied[] = [];
  for (const one of all.length > 1 ? own.slice(0, MOST_SINGLY) : []) {
    const reaction = await react(inquiry, subject, [one]);
    if (reaction === "noticed") return undefined;
    if (reaction === "unnoticed") unnoticed.push(one);
  }
  // The test may be about such a function, or about a value that it gave the module.
  const mayTestTheRest = own.some((each) => isUsed(each) && !unnoticed.includes(each)) ||
    change.sources.some(({ root }) =>
      ofKind("bind", directlyWithin(root)).some(({ parts: [target, value] }) =>
        value.kind !== "function" && used.has(nameOf(target))
      )
    );
  return unnoticed.length > 0 && !mayTestTheRest
    ? hollow(inquiry, subject, unnoticed)
    : onTrust("the code does not load once its functions are emptied");
}
