// The frame of an HTML report and the parts that reports share. A page has no script and loads nothing.
import { type Content, Markup, markup } from "./markup.ts";
import { PAGE_STYLES } from "./page_styles.ts";
import { isNumeric, type Table } from "./tables.ts";

export { type Content, Markup, markup };

/** A class that sets `--tone` and `--tint` for all that is inside it. */
export type Tone = "good" | "bad" | "warn" | "info" | "quiet";

export interface Page {
  title: string;
  body: Content;
  /** CSS of the report's own. */
  styles?: string;
}

export function renderPage({ title, body, styles = "" }: Page): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${new Markup(PAGE_STYLES + styles)}</style>
</head>
<body>
<main>
${body}
</main>
</body>
</html>
`.source;
}

export interface Banner {
  tone: Tone;
  /** The few words that the page is there to say. */
  title: string;
  summary: string;
  /** Which run this is, in small print. */
  context?: readonly string[];
  body?: Content;
}

export function banner({ tone, title, summary, context = [], body }: Banner): Markup {
  return markup`<header class="banner ${tone}">
<h1>${title}</h1>
<p class="summary">${summary}</p>
${body}
${
    context.length > 0 &&
    markup`<p class="context">${context.map((fact) => markup`<span>${fact}</span> `)}</p>`
  }
</header>`;
}

/** Nothing, if it has no entries. */
export function section(title: string, entries: readonly Content[], introduction?: string): Content {
  return entries.length > 0 && markup`
<section>
<h2>${title} <span class="amount">${entries.length}</span></h2>
${introduction && markup`<p class="introduction">${introduction}</p>`}
<ul class="card rows">${entries.map((entry) => markup`<li>${entry}</li>\n`)}</ul>
</section>`;
}

export function badge(tone: Tone, label: string): Markup {
  return markup`<span class="badge ${tone}">${label}</span>`;
}

export function bar(parts: readonly { tone: Tone; amount: number; label: string }[]): Markup {
  const description = parts.map(({ amount, label }) => `${amount} ${label}`).join(", ");
  const segments = parts.map(({ tone, amount }) => markup`<i class="${tone}" style="flex-grow:${amount}"></i>`);
  return markup`<span class="bar" role="img" aria-label="${description}" title="${description}">${segments}</span>`;
}

/** A command's output, which scrolls instead of widening the page. */
export function output(text: string): Markup {
  return markup`<pre tabindex="0">\n${text}</pre>`;
}

export function table(content: Table): Markup {
  const kinds = content.columns.map((_, column) => isNumeric(content, column) ? "number" : "text");
  const head = content.columns.map((name, at) => markup`<th scope="col" class="${kinds[at]}">${name}</th>`);
  const cell = (value: Content, at: number) =>
    markup`<td class="${kinds[at]}" data-column="${content.columns[at]}">${value}</td>`;
  const rows = content.rows.map((values) => markup`<tr>${values.map(cell)}</tr>\n`);
  return markup`
<section>
<h2>${content.title}</h2>
<div class="card"><table><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table></div>
</section>`;
}
