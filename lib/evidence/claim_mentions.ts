// What a claim names that can be looked for in the code.

export interface Mention {
  kind: "file" | "symbol" | "number";
  /** Of a symbol, its last name: `fee` for `post.fee(grams)`. */
  text: string;
  /**
   * What the claim says of it: it has to go, the work is done in it, the sentence is about it, or it is only referred
   * to, as in "like X" or "instead of X".
   */
  role: "removed" | "target" | "subject" | "reference" | "named";
  /** It is a plain word, and so counts only if the code has a function of that name. */
  isGuess?: boolean;
}

const EXTENSIONS =
  "py|pyi|[cm]?[jt]sx?|go|rs|java|kt|rb|php|c|h|cpp|cs|swift|sh|sql|proto|vue|svelte|html|s?css|mdx?|rst|txt|jsonc?|ya?ml|toml|ini|cfg|xml|gradle";
const PATH = new RegExp(`^(?:\\.{0,2}/)?(?:[\\w.@[\\]()-]+/)*[\\w.-]*\\w\\.(?:${EXTENSIONS})$`);
/** Node.js and its like are products. */
const PRODUCT = /^([A-Z]\w*|node|next|vue|three|d3|chart|express|\w+\/(Node|Next|Vue))\.js$/;
const TOKEN = /`([^`]+)`|"[^"]*"|“[^”]*”|https?:\/\/\S+|[\w$@./#[\]-]*[\w$\]](?:\(\))?%?/g;

const REMOVAL =
  /^\W*(?:\w+\d\s+|\[\w+\]\s*)*(remove|delete|drop|retire|rename|move|replace|inline|merge|fold|split|get rid of)\b/i;
const GOES_AWAY = /^(remove|delete|drop|retire|rename|get rid of)$/i;
const REFERS =
  /\b(like|as in|see|unlike|instead of|rather than|without|not|never|no longer|no|replaces?|replacing|(similar|next|compared|according|due) to|same as|e\.g\.|such as|for example|per|formerly|was|old|(described|defined|listed|specified|shown|documented|found|used|stored|done) (in|by)|(remov|delet|dropp?|renam|mov)\w*)\W+(\w+\W+){0,2}$/i;
const WORKS_IN = /\b(in|to|into|update|modify|edit|change|extend|refactor|rewrite|fix)\s+(the\s+)?(file\s+)?$/i;
const SAYS_OF_IT =
  /^(\([^)]*\))?\s+((now|also|never|always|only|still|no longer)\s+)?(\w+[^su\W]s|should|must|can|is|has)\b/;
/** A number that counts or names something else than a value in the code. */
const LABELS_A_NUMBER =
  /\b(issue|pr|ticket|bug|step|phase|task|section|item|line|lines|version|v|python|node|java|go|rust|rfc|iso|pep|utf|sha|base|es|http|requirements?|req|story|figure|table|chapter|all|the other)\W{0,2}$/i;

function roleOf(before: string, after: string, isFirst: boolean): Mention["role"] {
  // "DELETE /notes" is a route.
  const [lead = "", verb] = /^\W*DELETE\b/.test(before) ? [] : REMOVAL.exec(before) ?? [];
  const isObject = verb !== undefined && isFirst && /^(\s+[\w-]+){0,4}\s*$/.test(before.slice(lead.length)) &&
    !/\b(from|in|to|of|for|on|with)\b/.test(before.slice(lead.length));
  // "Remove `id` from the reply" is about what the code does.
  if (isObject) {
    return GOES_AWAY.test(verb) && !/^(\s+\w+)?\s+(from|when|if|before|after|on|that|whose)\b(?!\s+\S+\.\w)/.test(after)
      ? "removed"
      : "reference";
  }
  if (verb !== undefined && !/\b(to|with|into|as)\s+(\w+\s+){0,2}$/.test(before)) return "reference";
  if (verb === undefined && REFERS.test(before)) return "reference";
  if (/^\W*((the|make|have|let)\s+)?$/i.test(before) && (SAYS_OF_IT.test(after) || /\w/.test(before))) return "subject";
  return WORKS_IN.test(before) ? "target" : "named";
}

function kindOf(
  token: string,
  quoted: boolean,
  before: string,
): Pick<Mention, "kind" | "text" | "isGuess"> | undefined {
  const path = token.replace(/:\d+(-\d+)?$/, "");
  if (PATH.test(path) && (quoted || !PRODUCT.test(path))) return { kind: "file", text: path.replace(/^\.?\//, "") };
  if (/^\d+(\.\d+)?%?$/.test(token)) {
    const value = parseFloat(token);
    const isYear = value >= 1990 && value <= 2040 && value % 100 !== 0;
    return value >= 10 && !isYear && !LABELS_A_NUMBER.test(before)
      ? { kind: "number", text: String(value) }
      : undefined;
  }
  const [, name] = /^(?:[\w$]+(?:\.|::|#))*([A-Za-z_$][\w$]*)(?:\(.*\))?$/.exec(token) ??
    (quoted ? /^--([a-z][\w-]+)(?:[= ].*)?$/.exec(token) : null) ?? [];
  if (name === undefined || name.length < 2) return undefined;
  const isCodeShaped = quoted || token.endsWith("()") ||
    /[a-z\d]_[a-z\d]|^[a-z]{2,}[A-Z][a-z]/i.test(name) && /_[A-Za-z\d]|^[a-z]+[A-Z]/.test(name);
  return { kind: "symbol", text: name, isGuess: !isCodeShaped };
}

const SMALL = ["three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const SMALL_COUNT = new RegExp(
  `\\b([3-9]|${SMALL.join("|")}) (times|tries|attempts|retries|seconds|minutes|hours|days)\\b`,
  "gi",
);

/** A number below ten is a value in the code only with its unit, as in "three times". */
function smallCounts(claim: string): Mention[] {
  return Array.from(claim.matchAll(SMALL_COUNT), ([, amount = ""]) => (
    { kind: "number", text: String(Number(amount) || SMALL.indexOf(amount.toLowerCase()) + 3), role: "named" }
  ));
}

export function mentionsIn(claim: string): Mention[] {
  const text = claim.slice(0, 2000).replace(/(?<=\d),(?=\d{3}\b)/g, "");
  const mentions = smallCounts(text);
  for (const { 0: whole, 1: quoted, index } of text.matchAll(TOKEN)) {
    const [before, after] = [text.slice(0, index), text.slice(index + whole.length)];
    const found = kindOf(quoted?.trim() ?? whole, quoted !== undefined, before);
    if (!found) continue;
    const role = roleOf(before, after, mentions.every(({ isGuess, kind }) => isGuess || kind === "number"));
    const isCalled = after.startsWith("(");
    if (found.isGuess && !isCalled && (role !== "subject" || /\w/.test(before))) continue;
    mentions.push({ ...found, role });
  }
  return mentions;
}

/** The members of each list of single words, such as `CSV, JSON and XML`, in lower case. */
export function listsIn(claim: string): string[][] {
  const text = claim.slice(0, 2000).replace(/[`"']/g, "");
  // Two words joined by "and" may be the ends of two clauses, unless the sentence or a noun for them ends the list.
  const endsAList = /^($|[.,;:)]| (formats?|files?|modes?|types?|options?|output)\b)/;
  return Array.from(text.matchAll(/\b[\w-]+((?:, [\w-]+)*),? (?:and|or) [\w-]+/g))
    .filter(({ 0: list, 1: middle, index }) => middle || endsAList.test(text.slice(index + list.length)))
    .map(([list]) => list.toLowerCase().split(/,? (?:and|or) |, /));
}

/** "Export the new functions from index.ts", and not "Export the report as CSV". */
const EXPORTS_NAMES =
  /^\W*(re-?)?export\b[^.]*?\b(functions?|types?|class(es)?|modules?|symbols?|from \W?\S*(index|mod|lib|__init__)\b)/i;

/** Whether a claim is about words and names, for which reading the source is a fair check. */
export function isAboutText(claim: string): boolean {
  return /^(rename|move|inline|split)$/i.test(REMOVAL.exec(claim)?.[1] ?? "") ||
    /\b(document(s|ed|ation)?|docs?|docstrings?|comments?|jsdoc|javadoc|rustdoc|readme|licen[cs]e|copyright|typos?|spelling|renam\w+|type (hints?|annotations?)|version)\b/i
      .test(claim) ||
    EXPORTS_NAMES.test(claim);
}
