export const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

const TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const VALUES = new Map([
  ...[...NUMBER_WORDS, ...TEENS].map((word, value) => [word, value] as const),
  ...TENS.map((word, at) => [word, 20 + 10 * at] as const),
]);

export const SCALES: Record<string, number> = {
  dozen: 12,
  hundred: 100,
  k: 1e3,
  thousand: 1e3,
  million: 1e6,
};

const SMALL = `(?:(?:${TENS.join("|")})[- ](?:${NUMBER_WORDS.slice(1, 10).join("|")})|${
  [...VALUES.keys()].join("|")
})\\b`;
const SCALED = `(?:a|${SMALL})(?: (?:dozen|hundred|thousand|million)\\b){1,2}`;

/** "fifty", "twenty-five", "a hundred and ten". A lone "one" or "zero" is too often no count at all. */
export const SPELLED_NUMBER = new RegExp(
  `(?<![\\w-])(?:${SCALED}(?: (?:and )?${SMALL})?|(?!one|zero)${SMALL})(?!-)`,
  "gi",
);

/** The value of a number in words; NaN for other words. */
export function valueOfWords(words: string): number {
  return words.trim().toLowerCase().split(/ and |[- ]/).reduce(
    (sum, word) => Object.hasOwn(SCALES, word) ? (sum || 1) * SCALES[word]! : sum + valueOfWord(word),
    0,
  );
}

function valueOfWord(word: string): number {
  return word === "a" ? 1 : VALUES.get(word) ?? NaN;
}
