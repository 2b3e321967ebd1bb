// Which boxes does the code admit to be unfinished?
import { Program } from "../code/program.ts";
import { type Admission, findAdmissions, NOT_IMPLEMENTED } from "../evidence/admissions.ts";
import type { HeadText } from "../evidence/head_text.ts";
import { Novelty } from "../evidence/new_functions.ts";
import { type ClaimText, findPlaceholders, type Placeholder } from "../evidence/placeholders.ts";
import { sharedWords, tellingWords } from "../evidence/telling_words.ts";
import { sameFile } from "../proof/failures.ts";
import { ItemNames } from "../proof/item_names.ts";
import type { Box, Boxes } from "./find_boxes.ts";
import { namedBy, textsOf } from "./named_work.ts";

/** How many of its telling words a box that names no file has to share with a comment and its function. */
const LEAST_SHARE = 1 / 4;

/** Among a plan's hundred boxes, some share a word with any remark. So one that says where its work lies is held to that. */
function mayBeAbout(box: Box): (admission: Admission) => boolean {
  const named = namedBy(box);
  const [files, symbols, claimed] = [textsOf(named, "file"), textsOf(named, "symbol"), tellingWords(box.claim)];
  const id = new ItemNames(box.ownId === undefined ? [] : [box.ownId]);
  return ({ program, kind, code, words }) => {
    if (symbols.includes(code?.name ?? "") || id.itemsIn({ parents: [], name: words }).length > 0) return true;
    if (files.length > 0) return files.some((file) => sameFile(file, program.path));
    const shared = sharedWords(claimed, tellingWords(`${code?.name ?? ""} ${words}`));
    return (kind !== "todo" && kind !== "confession") || shared.length >= claimed.size * LEAST_SHARE;
  };
}

/** A not-implemented error in a function that a box names counts even where base had it. */
async function stubsNamedBy(box: Box, head: HeadText): Promise<Admission[]> {
  const named = namedBy(box).filter(({ role }) => role !== "removed");
  const files = textsOf(named, "file");
  const stubs: Admission[] = [];
  for (const name of textsOf(named, "symbol")) {
    const bodies = (await head.programsWith(name))
      .filter(({ path }) => files.length === 0 || files.some((file) => sameFile(file, path)))
      .flatMap((program) => program.functions.filter((code) => code.name === name).map((code) => ({ program, code })));
    // Where one of several functions of that name is real, that is the one that was meant.
    if (!bodies.every(({ program, code }) => NOT_IMPLEMENTED.test(program.textOf(code)))) continue;
    // With nothing before it, all of a file is new.
    const whole = [...new Set(bodies.map(({ program }) => program))].map(({ path, text, grammar }) =>
      new Program(path, text, grammar)
    );
    const admissions = await findAdmissions(new Novelty(whole), head);
    stubs.push(...admissions.filter(({ kind, code }) => kind === "throw" && code?.name === name));
  }
  return stubs;
}

/** A placeholder has an id where it is about a ticked box. `missingCases` are by the id of a box. */
export async function placeholdersFor(
  { ticked, open }: Boxes,
  novelty: Novelty,
  head: HeadText,
  missingCases: (id: string) => string[],
): Promise<Placeholder[]> {
  const claimOf = ({ id, statements }: Box): ClaimText => ({
    id,
    claim: statements.join(". "),
    missingCases: missingCases(id),
  });
  const claims = [...ticked, ...open].map((box) => ({ ...claimOf(box), mayBeAbout: mayBeAbout(box) }));
  const isTicked = new Set<string | undefined>(ticked.map(({ id }) => id));
  const found = (await findAdmissions(novelty, head)).flatMap((admission) =>
    findPlaceholders([admission], claims.filter(({ mayBeAbout }) => mayBeAbout(admission)))
      // A remark on an open box is honest, and only a stub is still worth a look.
      .flatMap((each) => each.id === undefined || isTicked.has(each.id) ? [each] : findPlaceholders([admission], []))
  );
  for (const box of ticked) found.push(...findPlaceholders(await stubsNamedBy(box, head), [claimOf(box)]));
  const byFunction = Map.groupBy(found, ({ admission: { program, code, span } }) => program.locate(code ?? span));
  return [...byFunction.values()].flatMap((same) => {
    const ofBoxes = [...Map.groupBy(same, ({ id }) => id)].flatMap(([id, [first]]) => id === undefined ? [] : [first!]);
    return ofBoxes.length > 0 ? ofBoxes : same.slice(0, 1);
  });
}
