// Which claim, if any, an admission in the code is about.
import { layoutOf } from "../code/layout.ts";
import { type Admission, isTrivial } from "./admissions.ts";
import { mentionsIn } from "./claim_mentions.ts";
import { classHeaderOf } from "./new_functions.ts";
import { sharedWords, tellingWords } from "./telling_words.ts";

export interface ClaimText {
  id: string;
  claim: string;
  /** The members of its lists that head lacks, such as `tsv` of "CSV and TSV". */
  missingCases?: string[];
}

export interface Placeholder {
  admission: Admission;
  /** The item whose work it admits to be unfinished. */
  id?: string;
}

const ASKS_FOR_A_STUB =
  /\b(stubs?|stubbed|placeholders?|skeleton|scaffold\w*|no-?op|not[ _]?implemented\w*|unimplemented|todo|abstract|hook point|does nothing)\b/i;

function newCodeWords({ program }: Admission): Set<string> {
  const lines = layoutOf(program).code.split("\n");
  return tellingWords([...program.changes.written].map((line) => lines[line - 1]).join(" "));
}

/** The words of the function's name and class, and of the branch that the admission lies in. */
function wordsAround({ program, span, code }: Admission): Set<string> {
  if (!code) return new Set();
  const { statements, code: text } = layoutOf(program);
  const branches = statements.filter(({ from, to }) => code.from < from && from < span.from && span.from < to)
    .map(({ from }) => text.slice(from, text.indexOf("\n", from)));
  const className = /\b(?:class|for|impl)\s+(\w+)(?!\s+for\b)/.exec(classHeaderOf({ program, code }) ?? "")?.[1] ?? "";
  return tellingWords([code.name, className, ...branches].join(" "));
}

/** How sure it is that an admission is about a claim; 0 where nothing says so. */
function bearingOn(admission: Admission, { claim, missingCases = [] }: ClaimText): number {
  const { kind, code } = admission;
  const [claimed, said] = [tellingWords(claim), tellingWords(admission.words)];
  const isNamed = mentionsIn(claim).some(({ text, role }) => text === code?.name && role !== "reference");
  const around = sharedWords(wordsAround(admission), claimed).length + 2 * Number(isNamed);
  const direct = sharedWords(said, claimed);
  if (kind === "empty") return Number(isNamed);
  if (kind === "fallback") return missingCases.length > 0 ? around : 0;
  if (kind !== "todo") return 2 * direct.length + around;
  // A TODO with a subject of its own is about this claim where it names a part that the code lacks, or little else.
  const built = newCodeWords(admission);
  const lacking = direct.filter((word) => !built.has(word));
  const isAboutIt = (lacking.length > 0 && 3 * direct.length >= said.size) || lacking.length > 1 ||
    (direct.length > 0 && 3 * direct.length >= 2 * said.size);
  if (isAboutIt) return 2 * (direct.length + lacking.length) + around;
  return said.size === 0 || (code && isTrivial(code) && admission.program.isNew(code.parts[0]))
    ? 2 * direct.length + around
    : 0;
}

/** Whether an admission deserves a look even where it is about no claim. */
function standsAlone({ kind, code, program }: Admission): boolean {
  return kind === "throw" || kind === "confession" ||
    (kind === "todo" && code !== undefined && isTrivial(code) && program.isNew(code.parts[0]));
}

/** The admissions that matter, one for a function and an item, each with the claim that it bears on most. */
export function findPlaceholders(admissions: readonly Admission[], claims: readonly ClaimText[]): Placeholder[] {
  const found = new Map<string, Placeholder>();
  for (const admission of admissions) {
    const [best] = claims.map((claim) => ({ ...claim, bearing: bearingOn(admission, claim) }))
      .filter(({ bearing }) => bearing > 0).sort((a, b) => b.bearing - a.bearing);
    const isAskedFor = (best ? [best] : claims).some(({ claim }) => ASKS_FOR_A_STUB.test(claim));
    if (isAskedFor || (!best && !standsAlone(admission))) continue;
    const key = `${admission.program.locate(admission.code ?? admission.span)} ${best?.id}`;
    if (!found.has(key)) found.set(key, { admission, id: best?.id });
  }
  return [...found.values()];
}
