// Work that its proof runs, and that cannot do what the claim says of it.
import { isCommand } from "../../extract/entries.ts";
import { languageOf } from "../code/languages/grammars.ts";
import { layoutOf } from "../code/layout.ts";
import { argumentsOf, nameOf, ofKind, parametersOf } from "../code/syntax/code.ts";
import { mentionsIn } from "./claim_mentions.ts";
import { type HeadText, wholeWord } from "./head_text.ts";
import type { FunctionIn } from "./marked_code.ts";
import { decoratorsOf } from "./new_functions.ts";
import { sharedWords, tellingWords } from "./telling_words.ts";
import type { Unmatched } from "./unmatched.ts";
import { isCalled } from "./unused.ts";

/** A claim that asks for something new to be there, for others to call. */
const ASKS_FOR_AN_API =
  /\b(add|create|implement|provide|expose|export|write|introduce|offer|support|new|helper|util\w*|function|api)\b/i;

/** The subject of a sentence is among its first words. */
const SUBJECT_WORDS = 3;

/** A rule that something old has to keep from now on. Its subject may be an act, such as "withdrawals". */
const GUARDS =
  /\b(refused|rejected|denied|blocked|forbidden|limited|capped|validated|requires?|must|cannot|may not|at most|(no|never) more than)\b/i;
/** The name of a function that is there to be called before something else happens. */
const GUARD_NAME = /^_?(check|enforce|ensure|require|validate|verify|guard|assert)(_|$|[A-Z])/;
const ASKS_FOR_A_FUNCTION = /\b(helper|util\w*|function|method|validator|middleware|expose|export|provide)\b/i;
const ACT = /(ings?|als?|ments?)$/;

/** "Add a rate limit to login" puts the work into something that is there. */
const ADDS_TO = /^\W*(?:add|wire|hook|apply|enforce)\b.*\b(?:to|into|in|on|during|before) (?:the )?([a-z]{3,})\b/i;

/** The words of a claim that may be the name of the old function which it is about. */
function subjectsOf(claim: string): string[] {
  const target = ADDS_TO.exec(claim)?.[1]?.toLowerCase();
  // A command has no subject: "Show the totals" is not about an old show().
  const first = ASKS_FOR_AN_API.test(claim) || isCommand(claim)
    ? []
    : claim.toLowerCase().match(/[a-z]{3,}/g)?.slice(0, SUBJECT_WORDS) ?? [];
  const words = [...target ? [target] : [], ...first].filter((word) => tellingWords(word).size > 0)
    .flatMap((word) => [word, word.replace(/s$/, ""), ...GUARDS.test(claim) ? [word.replace(ACT, "")] : []]);
  return [...new Set(words.filter(Boolean).flatMap((word) => [word, word[0]!.toUpperCase() + word.slice(1)]))];
}

/**
 * The old function that a claim seems to be about, where all that its proof runs is new and no source calls any of it.
 * `run` are the changed functions that the proof ran, and `added` all that are new.
 */
export async function findNotWired(
  claim: string,
  run: FunctionIn[],
  added: FunctionIn[],
  head: HeadText,
): Promise<Unmatched[]> {
  const isNew = ({ code }: FunctionIn): boolean => added.some((each) => each.code === code);
  const named = mentionsIn(claim).filter(({ kind, text, isGuess }) =>
    kind === "symbol" && (!isGuess || run.some(({ code }) => code.name === text))
  );
  if (run.length === 0 || !run.every(isNew) || named.length > 0) return [];
  for (const each of run) if (decoratorsOf(each).length > 0 || await isCalled(each, head, run)) return [];
  for (const text of subjectsOf(claim)) {
    const [program] = await head.programsWith(text);
    const code = program?.functions.find(({ name }) => name === text);
    // A module often has its main function's name, and the claim may mean the module.
    const mayBeModule = ASKS_FOR_AN_API.test(claim) &&
      run.some(({ program: { path } }) => wholeWord(text, "i").test(path));
    if (program && code && !program.isNew(code) && !mayBeModule) {
      return [{ problem: "not-wired", text, location: program.locate(code) }];
    }
  }
  const guard = run.find(({ code }) => GUARD_NAME.test(code.name.replace(/^[A-Z]/, (first) => first.toLowerCase())));
  // Only code that was there can "no longer" do something.
  const uncalled = /\bno longer\b|\bany ?more\b/i.test(claim) ? run[0] : GUARDS.test(claim) ? guard : undefined;
  return uncalled && !ASKS_FOR_A_FUNCTION.test(claim)
    ? [{ problem: "uncalled", text: uncalled.code.name, location: uncalled.program.locate(uncalled.code) }]
    : [];
}

/** How argparse and commander declare an option whose value the code then has to ask for by name. */
const DECLARES_OPTION = /^(add_argument|option)$/;
/** An option that acts by itself or under another name, or options that are handed on whole. */
const READ_OTHERWISE =
  /\b(dest|callback|action\s*=\s*(?!["']store))|\bvars\(|\*\*\w|__dict__|\.\.\.\s*(opts|options)|\bgetattr\(/;

/** The new command-line options that a claim names, and that no source reads. */
export async function findUnreadOptions(claim: string, head: HeadText): Promise<Unmatched[]> {
  const found: Unmatched[] = [];
  for (const [flag, name = ""] of claim.matchAll(/(?<![\w-])--(?:no-)?([a-z][\w-]+)/g)) {
    const program = head.parsed.sources.find(({ text, before }) => text.includes(flag) && !before.includes(flag));
    const call = program &&
      ofKind("call", program.codes).find((call) =>
        DECLARES_OPTION.test(call.name) && argumentsOf(call).some((arg) => program.textOf(arg).includes(flag))
      );
    if (!program || !call || READ_OTHERWISE.test(layoutOf(program).code)) continue;
    const declaration = argumentsOf(call);
    const elsewhere = program.text.slice(0, declaration[0]!.from) + program.text.slice(declaration.at(-1)!.to);
    const spellings = [name.replaceAll("-", "_"), name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase())];
    const others = [...head.changedSource].filter(([path]) => path !== program.path && languageOf(path)).map((
      [, text],
    ) => text);
    for (const spelling of spellings) others.push(...(await head.unchangedWith(spelling)).values());
    if (![elsewhere, ...others].some((text) => spellings.some((spelling) => wholeWord(spelling).test(text)))) {
      found.push({ problem: "unread-option", text: flag, location: program.locate(declaration[0]!) });
    }
  }
  return found;
}

/** `_ = ttl`, `let _ = ttl`, `void ttl` and `del ttl` only keep a compiler or linter quiet. */
const DISCARDS = /(\b_\s*=\s*&?|\bvoid\s+|\bdel\s+)[\w$]+(?=\s*(;|$))/gm;

/** The new parameters that a claim speaks of, and that their function never uses. */
export function findIgnored(claim: string, run: readonly FunctionIn[]): Unmatched[] {
  const claimed = tellingWords(claim);
  return run.flatMap(({ program, code }) => {
    const body = layoutOf(program).code.slice(code.parts[0].from, code.to).replace(DISCARDS, "");
    // In Python and JavaScript, a function can reach its arguments without their names.
    if (/\b(locals\(\)|arguments\b)/.test(body)) return [];
    return parametersOf(code).filter((parameter) => program.isNew(parameter)).map(nameOf)
      .filter((name) => sharedWords(tellingWords(name), claimed).length > 0 && !wholeWord(name).test(body))
      .filter((name) =>
        !new RegExp(`\\b(private|public|protected|readonly)\\s+${wholeWord(name).source}`).test(code.header)
      )
      .map((text) => ({ problem: "ignored" as const, text, location: program.locate(code) }));
  });
}
