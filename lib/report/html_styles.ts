import { ITEM_STATES } from "./wording.ts";

const FILTERED_OUT = Object.keys(ITEM_STATES).map((key) => `#items:has(#show-${key}:checked) .item:not(.${key})`);

export const GATE_STYLES = `
.progress { display: flex; align-items: center; gap: .9rem; color: var(--soft); font-size: .875rem }
.progress .bar { flex: 1 }
.progress .bar + span { min-width: 7rem; text-align: right; white-space: nowrap }
.progress b { color: var(--ink) }
.banner .progress { margin-top: 1.1rem }
.banner .bar { height: .75rem }
.exit-line { margin-top: .8rem; font: .8125rem/1.55 var(--mono) }
.message, .claim, dd { white-space: pre-wrap }
.message + p, .detail { margin-top: .2rem }
.soft code { color: var(--ink) }
.detail summary { color: var(--soft) }

.coverage { padding: .5rem 1rem; list-style: none }
.coverage li { display: grid; grid-template-columns: minmax(0, 1fr) 2fr; gap: 0 1rem; padding: .3rem 0 }

.heading { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; gap: 0 1rem }
.heading + .introduction { margin-top: -.2rem; font-size: .875rem }
.filters { display: flex; flex-wrap: wrap; gap: .35rem; margin-bottom: .6rem }
.filters label {
  position: relative; padding: .2rem .75rem; cursor: pointer; font-size: .8125rem; font-weight: 500;
  border: 1px solid var(--line); border-radius: 1rem; background: var(--card);
}
.filters input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: inherit }
.filters label:has(:checked) { --soft: var(--line); border-color: var(--ink); background: var(--ink); color: var(--card) }
.filters label:has(:focus-visible) { outline: 2px solid var(--info); outline-offset: 2px }
${FILTERED_OUT.join(",\n")} { display: none }

.item { margin-top: -1px; border-top: 1px solid var(--line); content-visibility: auto; contain-intrinsic-size: auto 3rem }
.item > summary {
  display: grid; grid-template-columns: 6.5rem minmax(0, 1fr) auto .5rem; align-items: baseline;
  gap: .3rem .75rem; padding: .7rem 1rem;
}
.item > summary:hover { background: var(--sunken) }
.item > summary::-webkit-details-marker, .run summary::-webkit-details-marker { display: none }
.item > summary::after, .run summary::after {
  content: ""; display: inline-block; width: .4rem; height: .4rem; margin-bottom: .1rem; rotate: -45deg;
  border: solid var(--soft); border-width: 0 1.5px 1.5px 0;
}
.item[open] > summary::after, .run[open] summary::after { rotate: 45deg }
.claim b, .message b { margin-right: .2rem }
.marks { display: flex; flex-wrap: wrap; justify-content: end; gap: .25rem; max-width: 19rem }
.mark {
  display: inline-block; padding: 0 .4rem; border-radius: 5px; white-space: nowrap;
  background: var(--tint); color: var(--tone); font: .72rem/1.8 var(--mono);
}
.about { padding: .1rem 1rem 1rem 8.25rem; font-size: .875rem }
dl { display: grid; grid-template-columns: 5.5rem minmax(0, 1fr); gap: .2rem .5rem; margin-bottom: .6rem }
dd pre { margin-top: 0 }
dt { color: var(--soft) }
.run { margin-top: .35rem; font-size: .875rem }
.run summary { list-style: none }
.run summary::after { margin-left: .2rem }
.run .mark { min-width: 4.6rem; margin-right: 1.1rem }

@media (max-width: 46rem) {
  .coverage li { grid-template-columns: minmax(0, 1fr) }
  .filters label { padding: .45rem .8rem }
  .item > summary { grid-template-columns: auto minmax(0, 1fr) .5rem; gap: .3rem .4rem }
  .claim { grid-area: 2 / 1 / 3 / -1 }
  .marks { max-width: none }
  .mark { padding: 0 .25rem; font-size: .66rem }
  .about { padding-left: 1rem }
  .run .mark { margin-right: .2rem }
  .run .soft { display: inline-block; font-size: .8125rem }
  .run summary { position: relative }
  .run summary::after { position: absolute; top: .45rem; right: .1rem }
}
@media print { .filters { display: none } .item { content-visibility: visible } }
`;
