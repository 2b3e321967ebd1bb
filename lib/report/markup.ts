import { escapeHtml } from "./escape.ts";

/** HTML that is safe to put in a page as it is. */
export class Markup {
  constructor(readonly source: string) {}
}

/** Text is escaped, lists are joined, and `false` and `undefined` leave nothing. */
export type Content = Markup | string | number | false | undefined | readonly Content[];

/** A template tag that escapes every value in it, so that a user's text cannot be left unescaped by mistake. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce((source, part, at) => source + render(values[at - 1]) + part));
}

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === "object") return content.map(render).join("");
  return content === false || content === undefined ? "" : escapeHtml(String(content));
}
