const CODE = "(?<!`)(?<ticks>`{1,4})(?!`)[^]*?(?<!`)\\k<ticks>(?!`)";
const ESCAPE = "\\\\[^\\w\\s]";
const DEFINITION = "^\\[(?!\\^)[^\\]\\n]{1,200}\\]:[ \\t]*\\S+(?:[ \\t]+[\"'(].*)?$";
/** Among a tag's attributes, one that keeps the element from being shown. */
export const HIDING_ATTRIBUTE = /\shidden(?=[\s=>]|$)|display: ?none/;
const DEAD = [
  "<!--[^]*?(?:-->|$(?!\\n))",
  "~~(?=\\S)(?:[^~]|~(?!~))*~~",
  "<(?<tag>del|s|strike)(?:\\s[^<>]*)?>[^]*?(?:</\\k<tag>>|$(?!\\n))",
  `<(?<hidden>span|div|p)(?=\\s)[^<>]{0,200}?(?:${HIDING_ATTRIBUTE.source})[^]*?(?:</\\k<hidden>>|$(?!\\n))`,
  DEFINITION,
].join("|");
const DEAD_OR_KEPT = new RegExp(`${ESCAPE}|${CODE}|(?<dead>${DEAD})`, "gmi");
const OPAQUE = new RegExp(
  `${ESCAPE}|${CODE}|(?<=\\])\\([^()\\s]*\\)|https?://[^\\s<>)]*[\\w/]|</?[a-z][^<>]*>`,
  "g",
);
const MARKUP = new RegExp(
  [
    ESCAPE,
    CODE,
    "!?\\[(?<label>[^\\[\\]]*)\\](?:\\([^()]*\\))",
    "</?(?:b|i|u|em|strong|span|mark|kbd|code|a|br|p|li|td|summary)(?:\\s[^<>]*)?/?>",
    "(?<![\\s*])\\*+|(?<!\\*)\\*+(?![\\s*])",
    "(?<![\\p{L}\\p{N}_])_+|(?<!_)_+(?![\\p{L}\\p{N}_])",
    "&(?<entity>nbsp|amp|lt|gt|quot|apos|#\\d{2,4});",
  ].join("|"),
  "gu",
);
const ENTITIES: Record<string, string> = { nbsp: " ", amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

type Groups = Record<string, string | undefined>;

export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

/** The text less comments, strikethrough and link definitions. Line ends stay, so that lines still count. */
export function liveText(text: string): string {
  if (!/<|~~|\]:/.test(text)) return text;
  return text.replace(
    DEAD_OR_KEPT,
    (match, ...rest) => (rest.at(-1) as Groups).dead ? match.replace(/.+/g, "") : match,
  );
}

/** The text at the same length, with code, addresses and tags blotted out, so that no rule reads them. */
export function masked(text: string): string {
  return /[`<\\]|\]\(|:\/\//.test(text) ? text.replace(OPAQUE, (match) => "¤".repeat(match.length)) : text;
}

/** The words as a reader sees them: no emphasis, backticks, escapes or link targets. Line ends stay. */
export function plainText(text: string): string {
  if (!/[*_`<&\\[]/.test(text)) return text;
  return text.replace(MARKUP, (match, ...rest) => {
    const { ticks, label, entity } = rest.at(-1) as Groups;
    if (ticks) return match.slice(ticks.length, -ticks.length);
    if (label !== undefined) return plainText(label);
    if (entity) return ENTITIES[entity] ?? String.fromCharCode(Number(entity.slice(1)));
    return match[0] === "\\" ? match[1]! : match.startsWith("<br") ? " " : match.replace(/.+/g, "");
  });
}
