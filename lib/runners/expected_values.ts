// How assertion libraries say what they expected and what they got. Most of them serve several runners.

export interface Values {
  expected: string;
  actual: string;
  /** The lines that say more than the two values. */
  rest: string[];
}

const SENTENCES = [
  // JUnit, TestNG, test-unit, PHPUnit, Chai, and the habit in Go
  /\bexpected: ?<(?<expected>.*)> but was: ?<(?<actual>.*)>$/,
  /\bexpected \[(?<expected>.*)\] but found \[(?<actual>.*)\]$/,
  /^<(?<expected>.*)> expected but was <(?<actual>.*)>\.?$/,
  /^Failed asserting that (?<actual>.*) (?:is identical to|matches expected) (?<expected>.*)\.$/,
  /\bexpected (?<actual>.*) to (?:(?:deeply |strictly )?equal|be(?= .* \/\/ )) (?<expected>.*?)(?: \/\/ .*)?$/,
  /(?:\bgot:? | = )(?<actual>.*?)[,;] want(?:ed)?:? (?<expected>.*)$/,
];
const EXPECTED = /^\s*(?:expected(?: (?:value|pattern|substring|length)[a-z ]*)?|want) *:\s*(.*)$/i;
const ACTUAL = /^\s*(?:received(?: (?:value|string|length))?|actual|got|but was) *:\s*(.*)$/i;
/** A value that goes on in later lines, or that was left out. */
const INCOMPLETE = /^(?:|[|>]-?|\[(?:Object|Array)\],?)$|[{[(]$/;
const DIFF_HEADING = /^\s*(?:[-+]+ (?:expected|actual|received)\b[ \w+-]*|@@.*@@|Diff(?:erence)?:)$/i;

function inSentence(lines: readonly string[]): Values | undefined {
  for (const line of lines) {
    for (const pattern of SENTENCES) {
      const groups = pattern.exec(line.trim())?.groups;
      if (groups) return { expected: groups.expected!, actual: groups.actual!, rest: [...lines] };
    }
  }
}

/** Node's `assert` puts short values on one line, the actual one first. */
function inInequality([heading = "", values = ""]: readonly string[]): Values | undefined {
  const [actual, expected, ...more] = values.trim().split(" !== ");
  const isClear = /strictly (?:deep-)?equal:$/.test(heading) && expected !== undefined && more.length === 0;
  return isClear ? { expected, actual: actual!, rest: [heading] } : undefined;
}

const isInDiff = (line: string): boolean => DIFF_HEADING.test(line) || /^\s*[-+]/.test(line);

/** A diff of one line against another, with nothing around them. Its heading says which sign is which. */
function inDiff(lines: readonly string[]): Values | undefined {
  const at = lines.findIndex((line) => DIFF_HEADING.test(line));
  const sign = lines.map((line) => DIFF_HEADING.test(line) && /([-+]) expected/i.exec(line)?.[1]).find(Boolean);
  const body = lines.slice(at).filter((line) => !DIFF_HEADING.test(line)).map((line) => line.trim());
  if (!sign || !lines.slice(at).every(isInDiff)) return undefined;
  // Mocha and Vitest repeat the diff that Node's `assert` gave, with the signs turned round.
  const values = body.map((line) => line.slice(1).trim());
  if (new Set(values).size !== 2 || body[0]![0] === body[1]![0] || ![2, 4].includes(body.length)) return undefined;
  const [expected, actual] = body[0]![0] === sign ? values : [values[1], values[0]];
  return { expected: expected!, actual: actual!, rest: lines.slice(0, at) };
}

/** `Expected: 4`, or the label alone with the value indented under it. */
function labelled(lines: readonly string[], label: RegExp): { value: string; at: number[] } | undefined {
  const at = lines.findIndex((line) => label.test(line));
  if (at < 0) return undefined;
  const value = label.exec(lines[at]!)![1]!;
  if (value !== "") return INCOMPLETE.test(value) ? undefined : { value: value.replace(/,$/, ""), at: [at] };
  const isUnder = (line = ""): boolean => line.search(/\S/) > lines[at]!.search(/\S/);
  return isUnder(lines[at + 1]) && !isUnder(lines[at + 2])
    ? { value: lines[at + 1]!.trim(), at: [at, at + 1] }
    : undefined;
}

function byLabels(lines: readonly string[]): Values | undefined {
  const [expected, actual] = [labelled(lines, EXPECTED), labelled(lines, ACTUAL)];
  if (!expected || !actual) return undefined;
  const rest = lines.filter((_, at) => ![...expected.at, ...actual.at].includes(at));
  return { expected: expected.value, actual: actual.value, rest };
}

/**
 * The two values in a failure's `message`, or among the `properties` of its error. `1 != 2` and `left`/`right` do
 * not say which value is which, so they stay in the message.
 */
export function readValues(message: readonly string[], properties: readonly string[]): Values | undefined {
  const stated = byLabels(message) ?? inInequality(message) ?? inDiff(message) ?? inSentence(message);
  if (stated || message.some((line) => DIFF_HEADING.test(line))) return stated;
  const given = byLabels(properties);
  // After `notEqual`, the "expected" value is the one that was not wanted.
  return given && given.expected !== given.actual ? { ...given, rest: [...message] } : undefined;
}
