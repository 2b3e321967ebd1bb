// The places where new code says of itself that it is unfinished.
import { layoutOf } from "../code/layout.ts";
import { isLogging } from "../code/logging.ts";
import type { Program } from "../code/program.ts";
import { type CodeOf, contains, ofKind, partsOf, type Span, within } from "../code/syntax/code.ts";
import type { HeadText } from "./head_text.ts";
import type { FunctionIn } from "./marked_code.ts";
import { classHeaderOf, decoratorsOf, isGenerated, type Novelty } from "./new_functions.ts";

export interface Admission {
  program: Program;
  span: Span;
  /**
   * `throw` is a not-implemented error, and `fallback` one that only rejects a value which no branch took. A
   * `confession` says that this very code is a stand-in, while a `todo` may be about any work.
   */
  kind: "throw" | "fallback" | "empty" | "confession" | "todo";
  /** What it says, without the code around it. */
  words: string;
  code?: CodeOf<"function">;
}

export const NOT_IMPLEMENTED =
  /\bnot[ _]?(yet[ _])?implemented|\bunimplemented|\bto ?do\b|\bnot (supported )?yet\b|\bcoming soon|\bimplement me\b/i;
const STILL_TO_COME = /\byet\b|\bto ?do\b|\bsoon\b|\blater\b|\bfor now\b/i;
const REFUSES =
  /\b(un|not )supported|\bunknown\b|\binvalid\b|\bonly\b|\bcannot\b|\bdoes not support|\bsubclass|\boverrid|\babstract\b|\b(must|should) (be )?implement/i;
const TODO =
  /\b(TODO|FIXME|XXX|TBD)\b|^\W*(todo|fixme)\b|\b[Ff]or now\b|\b[Tt]emporar(y|ily)\b|\bnot (yet )?(implemented|handled|wired|done)( yet)?\b/;
const CONFESSION = new RegExp(
  [
    "\\bin (a|the) (real|full|complete|production|proper) (implementation|version|app\\w*|system|world|scenario)",
    "\\b(a |the )?real (implementation|version|code) (would|will|should|goes)",
    "\\bin production,? (this|we|you|it) (would|should)",
    "^\\W*(just |only )?(a )?(placeholder|stub(bed)?|dummy|fake|mock(ed)?)\\b\\W*(for now|until|implementation|only|out|$)",
    "\\b(placeholder|stub|dummy|fake|mock|simplified) (implementation|logic|for now)\\b",
    "\\b(pretend|simulate[sd]?) (that |to |it )?(success|succeed|work|we )",
  ].join("|"),
  "i",
);

/** Whether a function does nothing, or only logs or gives a constant. */
export function isTrivial({ name, parts: [body] }: CodeOf<"function">): boolean {
  const isForLogging = /log|trace|debug|warn|report|print/i.test(name);
  return within(body, (part) => isForLogging || !isLogging(part)).every((code) =>
    /^(block|return|literal|effect|list|pair)$/.test(code.kind) || (code.kind === "other" && code.parts.length === 0) ||
    (code.kind === "call" && /^(Ok|Some|new|default)$/.test(code.name)) ||
    (code.kind === "name" && /^(Ok|Some)$/.test(code.name))
  );
}

function isEmpty({ parts: [body] }: CodeOf<"function">): boolean {
  return body.kind === "block" &&
    partsOf(body).every((code) =>
      code.parts.length === 0 ||
      (code.kind === "effect" && partsOf(code)[0]!.parts.length === 0 && partsOf(code)[0]!.kind !== "name")
    ) && partsOf(body).every(({ kind }) => /^(other|effect|return)$/.test(kind));
}

/** Whether a method is there for subclasses to fill in. */
async function isAbstract(method: FunctionIn, head: HeadText): Promise<boolean> {
  if (decoratorsOf(method).some((text) => /abstract|overload|singledispatch/i.test(text))) return true;
  const header = classHeaderOf(method);
  if (header === undefined) return false;
  if (
    /\b(ABC|ABCMeta|Protocol|abstract|interface|trait)\b|class\s+_?(Base|Abstract)\w*|class\s+\w+(Base|Mixin|Interface)\b/
      .test(header)
  ) return true;
  const name = /\bclass\s+(\w+)/.exec(header)?.[1];
  return name !== undefined &&
    await head.sourceHas(name, new RegExp(`class\\s+\\w+\\s*\\([^)]*\\b${name}\\b|extends\\s+(\\w+\\.)*${name}\\b`));
}

async function throwsIn(program: Program, novelty: Novelty, head: HeadText): Promise<Admission[]> {
  const errorReturns = ofKind("call", program.codes).filter(({ name }) => /^(New|Errorf|Err)$/.test(name));
  const found: Admission[] = [];
  for (const span of [...ofKind("throw", program.codes), ...errorReturns]) {
    const text = program.textOf(span);
    if (!NOT_IMPLEMENTED.test(text) || !novelty.isNewLine(program, program.lineOf(span.from))) continue;
    const words = Array.from(text.matchAll(/(["'`])((?:\\.|(?!\1).)*)\1/g), (match) => match[2]).join(" ");
    const code = program.functionAround(span);
    if (!code || (REFUSES.test(words) && !STILL_TO_COME.test(words))) continue;
    const statements = layoutOf(program).statements.filter((statement) => contains(code, statement));
    if (statements.length <= 1 && await isAbstract({ program, code }, head)) continue;
    const namesAValue = /[{%]|\(\s*[a-z_]\w*\s*\)|\+\s*\w/.test(text.replace(/^\w+!?\s*\(?/, ""));
    const isFallback = statements.length > 1 && namesAValue && !STILL_TO_COME.test(words);
    found.push({ program, span, kind: isFallback ? "fallback" : "throw", words, code });
  }
  return found;
}

/** Line comments that follow each other are one remark. */
function remarksIn(program: Program): Span[] {
  const remarks: Span[] = [];
  for (const { from, to } of layoutOf(program).comments) {
    const last = remarks.at(-1);
    const continues = last && /^[ \t]*\r?\n[ \t]*$/.test(program.text.slice(last.to, from)) &&
      !/^\W*(TODO|FIXME)/.test(program.text.slice(from, to));
    if (continues) last.to = to;
    else remarks.push({ from, to });
  }
  return remarks;
}

function commentsIn(program: Program, novelty: Novelty): Admission[] {
  return remarksIn(program).flatMap((remark) => {
    const lines = program.textOf(remark).split("\n");
    const first = program.lineOf(remark.from);
    const at = lines.findIndex((text, n) =>
      (CONFESSION.test(text) || TODO.test(text)) && novelty.isNewLine(program, first + n)
    );
    if (at < 0) return [];
    const from = remark.from + lines.slice(0, at).join("\n").length + Math.sign(at);
    // A remark on the line above a function is about that function.
    const below = program.functions.find((code) =>
      code.name !== "" && program.lineOf(code.from) === program.linesOf(remark)[1] + 1
    );
    const kind = CONFESSION.test(lines[at]!) ? "confession" : "todo";
    const words = lines.slice(at, at + 2).join(" ").replace(/\b(TODO|FIXME)\([^)]*\)/, "");
    return [{ program, span: { from, to: remark.to }, kind, words, code: program.functionAround(remark) ?? below }];
  });
}

export async function findAdmissions(novelty: Novelty, head: HeadText): Promise<Admission[]> {
  const found: Admission[] = [];
  for (const program of novelty.programs) {
    found.push(...await throwsIn(program, novelty, head), ...commentsIn(program, novelty));
  }
  for (const { program, code } of novelty.functions()) {
    if (isEmpty(code) && !await isAbstract({ program, code }, head)) {
      found.push({ program, span: code, kind: "empty", words: "", code });
    }
  }
  // A generator writes stubs for others to override, and copies the comments of its input.
  return found.filter(({ program }) => !isGenerated(program));
}
