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
    .filter((code) => code.name !== "" || !named.some((other) => contains(code, other) || contains(other, code)))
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

/** The functions that are an item's, as far as that can be told. Those that its tests name come first. */
function ownOf(all: Emptied[], subject: Subject, { subjects }: Inquiry, change: Change): Emptied[] {
  const claimedBy = (item: Subject) => {
    const used = namesUsedBy(item, change.tests);
    const cited = all.filter(({ program, code }) => cites(item, program.path, program.linesOf(code)));
    return [...all.filter(({ code }) => used.has(code.name)), ...cited];
  };
  // A fix that cites no code says nothing, so the item answers for whatever no other item claims.
  const takesTheRest = subjects.length === 1 || !change.sources.some(({ path }) => cites(subject, path));
  const taken = new Set(takesTheRest ? subjects.flatMap(claimedBy) : all);
  return [...new Set([...claimedBy(subject), ...all.filter((each) => !taken.has(each))])];
}

/** Whether a test uses a value that a module works out while it loads. */
function usesLoadedValue(change: Change, used: Set<string>): boolean {
  return change.sources.flatMap(({ root }) => ofKind("bind", directlyWithin(root)))
    .some(({ parts: [target, value] }) => value.kind !== "function" && used.has(nameOf(target)));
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
  const own = ownOf(all, subject, inquiry, change);
  if (own.length === 0) return onTrust("its fix has no function that could be emptied");
  if (reaction === "unnoticed") return hollow(inquiry, subject, own);

  // A function that runs while its module loads cannot be emptied; the others still can.
  const unnoticed: Emptied[] = [];
  for (const one of all.length > 1 ? own.slice(0, MOST_SINGLY) : []) {
    const reaction = await react(inquiry, subject, [one]);
    if (reaction === "noticed") return undefined;
    if (reaction === "unnoticed") unnoticed.push(one);
  }
  const usesTheRest = usesLoadedValue(change, used) ||
    own.some((each) => used.has(each.code.name) && !unnoticed.includes(each));
  if (unnoticed.length > 0 && !usesTheRest) return hollow(inquiry, subject, unnoticed);
  return onTrust("the code does not load once its functions are emptied");
}
