// What authors put in front of a requirement: a bullet, a box or an id.

const SPACES = " \\u00a0\\u2000-\\u200a\\u202f\\u205f\\u3000";
const BULLET = new RegExp(`^\\t?([${SPACES}]*)[•●][${SPACES}\\t]+`, "gm");
const INNER_BULLET = new RegExp(`^[${SPACES}\\t]*[◦○][${SPACES}\\t]+`, "gm");

/** A list that was pasted from a word processor, with `•` and `◦` for markers, as a Markdown list. */
export function withListMarkers(markdown: string): string {
  return markdown.replace(BULLET, "$1- ").replace(INNER_BULLET, "  - ");
}

const BOX = /^(?:\\?\[([^\]\n]{0,2}?)\\?\](?![(:[])\*?|([☐☑☒⬜])\ufe0f?)(?:\s+|$|(?<=\[[ xX]\]))/;

/** Reads a leading task box. `[1]` is a citation and `[P]` a tag; any other mark than a tick is open. */
export function readBox(text: string): { done: boolean; rest: string } | undefined {
  const match = BOX.exec(text);
  if (!match) return undefined;
  const mark = (match[1] ?? match[2]!).trim();
  if (/\d|[A-WYZ]|[A-Za-z]{2}/.test(mark)) return undefined;
  return { done: /^[xX☑☒]$/.test(mark), rest: text.slice(match[0].length) };
}

const CODE = "[A-Z][A-Z0-9]{0,11}(?:[-_.][A-Z][A-Za-z0-9]{0,15}){0,3}?[-_.]?\\d{1,5}[a-z]?(?:[.-]\\d{1,4}[a-z]?){0,4}";
const NUMBER = "\\d{1,3}[a-z]?(?:\\.\\d{1,3}[a-z]?){0,4}";
const ORNAMENT = "(?:<a [^<>]{1,80}></a>\\s*|[✅❌⚠⏳]\\ufe0f? )?";
const LEADING_ID = new RegExp(
  `^${ORNAMENT}(?<open>\\*\\*|__|\\*|\`|)(?<bracket>[[(]?)(?:(?<code>${CODE})|(?<word>(?:Task|Step)\\s+)?(?<number>${NUMBER}))` +
    `(?<after>(?:[\\])]|\\*\\*|__|\\*|\`|[:.：]|\\s+[-–—:|](?=\\s)|[–—]){0,4})(?<gap>\\s+|$|(?<=[:：–—])|(?=（))`,
);

/** Names of standards, products, versions, priorities and quarters, which only look like ids. */
const LOOKALIKE =
  /^(?:(?:UTF|SHA|MD|AES|RSA|ISO|IEC|IEEE|RFC|HTTP|TLS|SSL|IPV|ES|EC|ARM|AMD|GPT|WCAG|OAUTH|SOC|CVE|PEP|HTML|CSS|MP|FIPS|BASE|INT|V|X)[-_.]?\d[\d.-]*|S3|P[0-4]|[EBI]\d+[A-Z]\d*|.*_.*[A-Z]\d+)$/;

export interface OwnId {
  id: string;
  rest: string;
}

/** Whether a code with no colon, dash or emphasis to set it off still labels the text after it. */
function labels(code: string, rest: string, afterBox: boolean): boolean {
  if (afterBox) return startsSentence(rest) || /^[RT]\d|-/.test(code);
  return /-|\d{3}/.test(code) && /^(?:[A-Z[*]|\([^()]*\)\W{0,2}:)/.test(rest);
}

function startsSentence(text: string): boolean {
  return !/^[a-z&+→,/-]/.test(text);
}

/**
 * Reads a leading id such as `**FR-2**:` or `T001`. It has to be set off from the sentence: in
 * "US1 and US2 can overlap" it is a reference. After a box, `1.2` and `Step 3:` are ids too.
 */
export function readId(text: string, afterBox = false): OwnId | undefined {
  const match = LEADING_ID.exec(text);
  if (!match) return undefined;
  const { open = "", bracket, code, word, number = "", after = "" } = match.groups!;
  const rest = text.slice(match[0].length);
  const stillOpen = !after.includes(open);
  if (bracket && !/[\])]/.test(after) || stillOpen && open === "`") return undefined;
  const isId = code
    ? !LOOKALIKE.test(code) && (after !== "" || rest === "" || labels(code, rest, afterBox))
    : afterBox && (word !== undefined || after !== "" || number.includes(".") && startsSentence(rest));
  return isId ? { id: code ?? number, rest: stillOpen ? open + rest : rest } : undefined;
}
