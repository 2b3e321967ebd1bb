/** Words that any claim, name or remark may have, and so tell nothing about which one is meant. */
const COMMON = new Set(
  `the and for with from into that this these those than then when where which while not only also all any each per its
  our are was were has have had can could should must will would shall may does did but out off via now yet here there
  it we is be to of in on at as by or an if so no do up later soon still just some more other same new real actual
  actually proper properly full fully correct correctly add make use get set give take return implement implementation
  support handle create update write build fix need call check value code function method logic work todo fixme xxx
  stub placeholder temporary temporarily dummy fake simplified production self error unimplemented`.split(/\s+/),
);

/** Unlike the stemmer for prose in `capsule/duties`, it takes `parser` for `parse`, as the names in code need. */
function stem(word: string): string {
  return word.replace(/(?<=.{2})(ies|ied)$/, "y").replace(/(?<=.{3})(ation|ing|ed|es|er|(?<!s)s)$/, "").replace(
    /(?<=.{3})e$/,
    "",
  )
    .replace(/([^aeiouls])\1$/, "$1");
}

const COMMON_STEMS = new Set([...COMMON].map(stem));

/** The stems of the words in a claim, a comment or a name such as `hasDigit`, less the common ones. */
export function tellingWords(text: string): Set<string> {
  const words =
    text.replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})/gu, "$1$3 $2$4").toLowerCase().match(/\p{L}{2,}|\d{2,}/gu) ??
      [];
  return new Set(words.map(stem).filter((word) => !COMMON_STEMS.has(word)));
}

export function identifiersIn(text: string): string[] {
  return text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];
}

export function sharedWords(some: ReadonlySet<string>, others: ReadonlySet<string>): string[] {
  return [...some].filter((word) => others.has(word));
}
