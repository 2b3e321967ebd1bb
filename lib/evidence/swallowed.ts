// New code that throws an error away, where the claim does not ask for that.
import { layoutOf } from "../code/layout.ts";
import type { FunctionIn } from "./marked_code.ts";
import type { Unmatched } from "./unmatched.ts";

const PROMISES_AN_ERROR =
  /\b(returns?|gives?|raises?|throws?|report(s|ed)?|surface[sd]?|propagate[sd]?|fails? with|as|and)\b[^.;]{0,30}\b(errors?|exceptions?|\w+Error)\b/i;
/** The claim is that what failed is kept or tried again, which no handler that only moves on can do. */
const PROMISES_TO_KEEP =
  /\b(stops?|no longer|not|never|without) (be )?(los|dropp?)\w+|\b(still|so( that)?)\b[^.;]{0,40}\b(is|are|be|gets?) \w+(ed|pt|nt|en)\b|\bretr(y|ie)/i;
const ASKS_TO_IGNORE =
  /\b(ignor\w+|swallow\w*|suppress\w*|silent\w*|best.effort|optional|falls? back|fallback|that (throws|raises|fails)|skip\w*|none|null|default)\b/i;
/** "A failing logger does not stop the request" asks for that too. */
const OUTLIVES_A_FAILURE = /\b(fail\w+|errors?|exceptions?|broken)\b.*\b(not|never|no longer)\b/i;

/** A handler that takes every error and does nothing. A comment in it gives a reason, and so is not matched. */
const EMPTY_CATCH_ALL =
  /\bexcept( +(Base)?Exception)?( as \w+)? *:\s*(pass|continue|return( None)?) *$|\bcatch *(\((final )?(Exception |Throwable )?\w+\) *)?\{\s*(continue;?|return;?)?\s*\}|\.catch\(\(\w*\) *=> *\{\s*\}\)/gm;
/** A handler of any error that does nothing but, at most, write to a log. */
const ONLY_MOVES_ON =
  /\bexcept\b[^:\n]*:\s*((log\w*\.\w+|print)\(.*\s*)?(pass|continue) *$|\bcatch *(\([^)]*\) *)?\{\s*((console|log\w*)\.\w+\(.*\s*)?(continue;?)?\s*\}/gm;
/** Go's blank in the place of an error, and Rust's ways of turning one into a value. */
const DISCARD = /, _ :?= [\w.]+\(|\.(parse(::<\w+>)?|read\w*)\([^()]*\)\s*\.(unwrap_or\w*|ok)\(/g;
const REPORTS =
  /\b(raise|throw|panic)\b|\bErr\(|\breturn\b.*\b(err|errors\.\w+|Errorf|Err[A-Z]\w*)\b|\?[;.)]|\bok_or|\bmap_err/;

/** Whether every new line is part of a `try` and its handler. Lines that were only indented do not count as new. */
function onlyGainedAHandler(run: readonly FunctionIn[]): boolean {
  const frame =
    /^(\}? ?(try|except|catch)\b|pass$|continue;?$|\}$|(console|log\w*)\.\w+\(|print\(|import |\w+ = logging\.)/;
  return run.every(({ program }) =>
    [...program.changes.written].map((line) => program.line(line))
      .every((line) => frame.test(line) || program.before.includes(line.replace(/\s*\{$/, "")))
  );
}

/** `run` are the changed functions that the item's proof ran. */
export function findSwallowed(claim: string, run: readonly FunctionIn[]): Unmatched[] {
  if (ASKS_TO_IGNORE.test(claim) || OUTLIVES_A_FAILURE.test(claim)) return [];
  const isReported = run.some(({ program, code }) => REPORTS.test(layoutOf(program).code.slice(code.from, code.to)));
  const patterns = [
    EMPTY_CATCH_ALL,
    ...PROMISES_TO_KEEP.test(claim) && onlyGainedAHandler(run) ? [ONLY_MOVES_ON] : [],
    ...PROMISES_AN_ERROR.test(claim) && !isReported ? [DISCARD] : [],
  ];
  return run.flatMap(({ program, code }): Unmatched[] => {
    const text = program.textOf(code).replaceAll("\r", " ");
    const wasChecked = [...text.matchAll(DISCARD)].filter(([call]) =>
      call.includes("_ ") && program.before.includes(call.replace("_ ", "err "))
    );
    const span = [...wasChecked, ...patterns.flatMap((pattern) => [...text.matchAll(pattern)])]
      .map(({ index, 0: text }) => ({ from: code.from + index, to: code.from + index + text.length }))
      .find((each) => program.isNew(each));
    return span ? [{ problem: "swallowed", text: code.name, location: program.locate(span) }] : [];
  });
}
