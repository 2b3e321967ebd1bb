// A stub that base had already, and that a branch leaves while it ticks the box for it.
import { Program } from "../code/program.ts";
import { type Admission, findAdmissions, NOT_IMPLEMENTED } from "../evidence/admissions.ts";
import type { HeadText } from "../evidence/head_text.ts";
import { Novelty } from "../evidence/new_functions.ts";
import { findPlaceholders, type Placeholder } from "../evidence/placeholders.ts";
import { sharedWords, tellingWords } from "../evidence/telling_words.ts";
import { sameFile } from "../system/paths.ts";
import type { Box } from "./find_boxes.ts";
import { namedBy, textsOf } from "./named_work.ts";

/** What a search of the unchanged files finds a stub by, in either letter case. */
const STUB_TEXTS = ["mplemented", "todo!"];

/** The not-implemented errors in the changed files, in those that the boxes name, and in others that a search finds. */
async function stubsIn(boxes: readonly Box[], head: HeadText): Promise<Admission[]> {
  const { work, parsed } = head;
  const files = new Set(boxes.flatMap((box) => textsOf(namedBy(box), "file")));
  const isNamed = (path: string): boolean =>
    path.split("/").some((_, at, parts) => files.has(parts.slice(at).join("/")));
  const checks = new Set(work.checkPaths);
  const texts = new Map([
    ...await work.read(work.paths.filter((path) => isNamed(path) && !checks.has(path))),
    ...(await Promise.all(STUB_TEXTS.map((text) => head.unchangedWith(text)))).flatMap((found) => [...found]),
    ...parsed.sources.map(({ path, text }) => [path, text] as const),
  ]);
  // With nothing before it, all of a file is new.
  const programs = await Promise.all(
    [...texts].filter(([, text]) => NOT_IMPLEMENTED.test(text)).map(([path, text]) => Program.of(path, text)),
  );
  const admissions = await findAdmissions(new Novelty(programs.filter((program) => program !== undefined)), head);
  return admissions.filter(({ kind }) => kind === "throw");
}

/** Where another function of that name is real, that is the one which was meant. */
async function hasRealNamesake(name: string, isInPlace: (path: string) => boolean, head: HeadText): Promise<boolean> {
  return (await head.programsWith(name)).some((program) =>
    isInPlace(program.path) &&
    program.functions.some((code) => code.name === name && !NOT_IMPLEMENTED.test(program.textOf(code)))
  );
}

/** A stub `isSure` where the box names its function. It is only likely where the words of its name make up the box. */
export async function oldStubsFor(
  boxes: readonly Box[],
  head: HeadText,
): Promise<(Placeholder & { isSure: boolean })[]> {
  const stubs = await stubsIn(boxes, head);
  const found: (Placeholder & { isSure: boolean })[] = [];
  for (const box of stubs.length > 0 ? boxes : []) {
    const named = namedBy(box);
    const [files, symbols] = [textsOf(named, "file"), named.filter(({ kind }) => kind === "symbol")];
    const subjects = symbols.filter(({ role }, at) => role === "named" ? at === 0 : role !== "removed");
    const isInPlace = (path: string): boolean => files.length === 0 || files.some((file) => sameFile(file, path));
    const claimed = tellingWords(box.claim);
    for (const stub of stubs.filter(({ program }) => isInPlace(program.path))) {
      const { name } = stub.code!;
      const words = tellingWords(name);
      const isSure = subjects.some(({ text }) => text === name);
      const isLikely = symbols.length === 0 && words.size > Number(files.length === 0) &&
        sharedWords(words, claimed).length === words.size && 2 * words.size >= claimed.size;
      if (!(isSure || isLikely) || await hasRealNamesake(name, isInPlace, head)) continue;
      found.push(...findPlaceholders([stub], [box]).map((each) => ({ ...each, isSure })));
    }
  }
  return found;
}
