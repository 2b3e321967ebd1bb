// The words that say what a sentence is about, in a form that outlasts a rewording.

const split = (words: string): string[] => words.trim().split(/\s+/);

/** Grammar and emphasis. What they do to a duty is read in `stance.ts`. */
const FUNCTION_WORDS = new Set(split(`
  a an the this that these those it its itself they them their you your yourself we our us i my me he she s
  is are was were be been being am do does did done doing has have had having will would shall must should can could may
  might need needs ought to of in on at by for from with into onto as about over up out off via per through within across
  and or but nor so then than if when whenever while where whether which who what how why there here once until unless
  not no never always only before after first without all any every each both either some one also too just simply
  please very really actually still again already yet ever even now make sure ensure remember note important critical
  required mandatory following follow follows below above such like thing things anything something way case cases
  circumstances under immediately carefully absolutely strictly else otherwise upon prior order step steps etc e g
  get gets got use uses used using go going let been allowed forbidden prohibited permitted rule rules instead rather
  hold holds happen happens apply applies condition conditions more less fewer longer later because since
`));

/** The first word of each line stands for the others. */
const SYNONYMS = `
  stop halt abort cease quit bail exit pause
  proceed continue resume advance
  delete remove erase discard drop wipe destroy clean cleanup
  verify check validate confirm verification validation
  ask prompt request query consult
  approval approve confirmation consent permission authorization authorize agree agreement
  run execute invoke launch call rerun
  create generate produce
  change modify edit alter update amend touch
  show display present print list output
  discuss talk
  tell inform notify report say state mention explain announce
  keep preserve retain
  skip omit bypass
  fix repair resolve correct address
  fail failure break broken red
  pass succeed success successful green
  user human person partner
  folder directory dir
  repository repo
  start begin
  finish complete completion end
  choose select pick choice option
  find locate search detect identify determine look
  read review inspect examine
  problem issue error bug
  short brief concise
  whole entire full fully completely entirely
  add include append
  try attempt retry
  guess assume assumption
  exact exactly precise precisely
  many multiple several
`;

function stem(word: string): string {
  if (word.length < 4 || /[^a-z]/.test(word)) return word;
  return word.replace(/(?<=..)ie[sd]$/, "y").replace(/(?<![sui])s$/, "")
    .replace(/(?<=...)(?:ing|ed|ly)$/, "").replace(/ification$/, "ify").replace(/(?<=..[ts])ion$/, "")
    .replace(/(?<=..)e$/, "").replace(/([^aeiousl])\1$/, "$1");
}

const CANONICAL = new Map(
  SYNONYMS.trim().split("\n").map(split).flatMap((words) =>
    words.map((word) => [stem(word), stem(words[0]!)] as const)
  ),
);

/** A flag, a number, a word, or one character of a script that has no spaces. */
const WORD =
  /(?<![\w-])--?[a-z][\w-]*|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu;

export function wordsIn(lowerCase: string): string[] {
  return lowerCase.replaceAll("pull request", "pr").replace(/\bre-(?=[a-z])/g, "re").match(WORD) ?? [];
}

/** What a word counts as; nothing for grammar and for numbers, which are compared apart. */
export function termOf(word: string): string | undefined {
  if (FUNCTION_WORDS.has(word) || /^(?:\d+[a-z]?|[a-z])$/.test(word)) return undefined;
  const root = stem(word === "prs" ? "pr" : word);
  return CANONICAL.get(root) ?? root;
}

export function termsIn(lowerCase: string): Set<string> {
  return new Set(wordsIn(lowerCase).flatMap((word) => termOf(word) ?? []));
}

export function countShared(terms: ReadonlySet<string>, others: ReadonlySet<string>): number {
  let shared = 0;
  for (const term of terms) if (others.has(term)) shared++;
  return shared;
}

/** How much of `terms` the others have, from 0 to 1. */
export function shareOf(terms: ReadonlySet<string>, others: ReadonlySet<string>): number {
  return terms.size === 0 ? 0 : countShared(terms, others) / terms.size;
}

/** From 0 to 1, by the terms that two sets share. */
export function likenessOf(terms: ReadonlySet<string>, others: ReadonlySet<string>): number {
  return 2 * countShared(terms, others) / (terms.size + others.size || 1);
}

export function unionOf(sets: Iterable<string>[]): Set<string> {
  return new Set(sets.flatMap((set) => [...set]));
}

/** Whether one slip of the keys turns a word into the other. */
export function isMisspelling(word: string, other: string): boolean {
  if (Math.min(word.length, other.length) < 5 || word[0] !== other[0] || Math.abs(word.length - other.length) > 1) {
    return false;
  }
  let at = 0;
  while (at < word.length && word[at] === other[at]) at++;
  const [rest, otherRest] = [word.slice(at), other.slice(at)];
  return rest.slice(1) === otherRest.slice(1) || rest === otherRest.slice(1) || rest.slice(1) === otherRest ||
    `${rest[1]}${rest[0]}${rest.slice(2)}` === otherRest;
}
