// Which boxes does the code admit to be unfinished?
import { type Admission, findAdmissions } from "../evidence/admissions.ts";
import type { HeadText } from "../evidence/head_text.ts";
import type { Novelty } from "../evidence/new_functions.ts";
import { findPlaceholders, type Placeholder } from "../evidence/placeholders.ts";
import { sharedWords, tellingWords } from "../evidence/telling_words.ts";
import { ItemNames } from "../proof/item_names.ts";
import { sameFile } from "../system/paths.ts";
import type { Box, Boxes } from "./find_boxes.ts";
import { namedBy, textsOf } from "./named_work.ts";
import { oldStubsFor } from "./old_stubs.ts";

/** The share of its telling words that a box which names no file has to have in common with a comment and its function. */
const LEAST_SHARE = 1 / 4;

/** In a long plan, some box shares a word with any comment. So a box that names files is matched only in those. */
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

/**
 * The placeholders in the work, one for a function and a box. One has an id where it is about a ticked box, and
 * `isFinished` where that is sure. `missingCases` are by the id of a box.
 */
export async function placeholdersFor(
  { ticked, open }: Boxes,
  novelty: Novelty,
  head: HeadText,
  missingCases: (id: string) => string[],
): Promise<(Placeholder & { isFinished: boolean })[]> {
  const claims = [...ticked, ...open].map((box) => ({
    id: box.id,
    claim: box.statements.join(". "),
    missingCases: missingCases(box.id),
    mayBeAbout: mayBeAbout(box),
  }));
  const isOpen = new Set<string | undefined>(open.map(({ id }) => id));
  const inNewCode = (await findAdmissions(novelty, head)).flatMap((admission) =>
    findPlaceholders([admission], claims.filter(({ mayBeAbout }) => mayBeAbout(admission)))
      // A remark on an open box is honest, and only a stub is still worth a look.
      .flatMap((each) => isOpen.has(each.id) ? findPlaceholders([admission], []) : [each])
  ).map((each) => ({ ...each, isFinished: each.id !== undefined }));
  const inOldCode = (await oldStubsFor(ticked, head)).map(({ isSure, ...each }) => ({ ...each, isFinished: isSure }));
  const byFunction = Map.groupBy(
    [...inNewCode, ...inOldCode],
    ({ admission: { program, code, span } }) => program.locate(code ?? span),
  );
  return [...byFunction.values()].flatMap((same) => {
    const firsts = Array.from(Map.groupBy(same, ({ id }) => id).values(), ([first]) => first!);
    return firsts.length > 1 ? firsts.filter(({ id }) => id !== undefined) : firsts;
  });
}
