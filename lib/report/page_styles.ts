export const PAGE_STYLES = `
:root {
  --page: #f5f6f8; --card: #fff; --sunken: #f1f3f6; --line: #e0e4ea; --ink: #171c26; --soft: #586274;
  --good: #12753d; --bad: #bf2233; --warn: #8f5a00; --info: #5a47c7; --quiet: #5d6778;
  --mono: ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0e1116; --card: #171b22; --sunken: #10141a; --line: #2a313c; --ink: #e7ebf1; --soft: #9aa5b5;
    --good: #52cc85; --bad: #ff8189; --warn: #e9b44c; --info: #ab9dff; --quiet: #97a2b3;
  }
}
.good { --tone: var(--good) } .bad { --tone: var(--bad) } .warn { --tone: var(--warn) }
.info { --tone: var(--info) } .quiet { --tone: var(--quiet) }
.good, .bad, .warn, .info, .quiet { --tint: color-mix(in srgb, var(--tone) 11%, var(--card)) }

* { box-sizing: border-box }
body {
  margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", sans-serif;
}
main { max-width: 64rem; margin: 0 auto; padding: 2rem 1.25rem 4rem }
h1, h2, h3, p, ul, dl, dd, pre { margin: 0; padding: 0 }
section { margin-top: 2rem }
h2 { margin-bottom: .6rem; font-size: 1.1rem; letter-spacing: -.01em }
a { color: var(--info) }
code, pre { font: .8125rem/1.55 var(--mono) }
code { padding: .1em .35em; border-radius: 5px; background: var(--sunken); white-space: pre-wrap }
pre {
  margin-top: .5rem; padding: .7rem .85rem; max-height: 24rem; overflow: auto;
  border: 1px solid var(--line); border-radius: 8px; background: var(--sunken);
}
summary { cursor: pointer }
:focus-visible { outline: 2px solid var(--info); outline-offset: -2px }

.amount, .introduction, .soft { color: var(--soft); font-weight: 400 }
.amount { margin-left: .15rem; font-variant-numeric: tabular-nums }
.introduction { margin: -.45rem 0 .6rem }
.card { border: 1px solid var(--line); border-radius: 12px; background: var(--card); overflow: hidden }
.rows { list-style: none }
.rows > li { padding: .75rem 1rem }
.rows > li + li { border-top: 1px solid var(--line) }

.banner {
  padding: 1.6rem 1.75rem 1.3rem; border-radius: 16px;
  border: 1px solid color-mix(in srgb, var(--tone) 30%, var(--card));
  background: linear-gradient(160deg, var(--tint), var(--card) 75%);
}
.banner h1 { color: var(--tone); font-size: clamp(1.7rem, 6vw, 2.6rem); line-height: 1.1; letter-spacing: -.02em }
.banner .summary { margin-top: .4rem; font-size: 1.15rem }
.context { display: flex; flex-wrap: wrap; gap: 0 1.1rem; margin-top: .9rem; color: var(--soft); font-size: .8125rem }

.badge {
  display: inline-block; padding: .1rem .55rem; border-radius: 1rem; white-space: nowrap;
  background: var(--tint); color: var(--tone); font-size: .75rem; font-weight: 600;
}
.bar { display: flex; gap: 2px; height: .5rem; border-radius: 1rem; overflow: hidden }
.bar i { min-width: 4px; background: var(--tone); print-color-adjust: exact }
.bar .quiet { opacity: .3 }

table { width: 100%; border-collapse: collapse; font-size: .875rem }
th, td { padding: .55rem 1rem; text-align: left; vertical-align: top }
th { color: var(--soft); font-size: .75rem; font-weight: 600; white-space: nowrap }
td { min-width: 7rem; border-top: 1px solid var(--line) }
td:first-child { font-weight: 600 }
.number { text-align: right; font-variant-numeric: tabular-nums }

@media (max-width: 46rem) {
  main { padding: .75rem .75rem 3rem }
  .banner { padding: 1.1rem }
  thead, td:empty { display: none }
  tr { display: block; padding: .6rem 1rem }
  tr + tr { border-top: 1px solid var(--line) }
  td { display: grid; grid-template-columns: 6rem 1fr; padding: .1rem 0; border: 0 }
  td::before { content: attr(data-column); color: var(--soft); font-weight: 400 }
  .number { text-align: left }
}
`;
