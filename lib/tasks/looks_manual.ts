// Which tasks seem to have no check that could fail first. It is a hint, and decides nothing.
import { openingOf } from "../ledger/task_wording.ts";

const LOOKS = [
  // Running something that exists, and looking at the result.
  /^(?:re-?)?(?:run|execute)\b(?!-)/,
  /^(?:re-?)?(?:verify|confirm|double-check|sanity[- ]check|spot[- ]check)\b/,
  /^(?:ensure|make sure|check|validate)\b.{0,40}\b(?:tests?|suite|ci|build|lint\w*|checks)\b.{0,20}\b(?:pass\w*|green|succeeds?|clean)\b/,
  /^check that\b|^validate\b.{0,30}\b(?:quickstart|--strict)/,
  /^(?:checkpoint|validation|verification|gates?|lint|build and (?:test|verify|run))\b/,
  /^`(?:npm|pnpm|yarn|go|cargo|make|pytest|ruff|openspec validate)\b/,
  // Doing it by hand.
  /^(?:manual(?:ly)?|visual(?:ly)?|live[- ]verif\w*|smoke[- ]test|try|dogfood|walk through|qa)\b/,
  /^test\b.*\b(?:manually|by hand|on a real)\b/,
  // Reading and asking.
  /^(?:(?:code[- ])?review|audit|inspect|investigate|research|study|proofread|decide|discuss|ask|identify)\b/,
  /^(?:get|obtain|request)\b.{0,30}\b(?:approval|sign-?off|review|feedback)\b/,
  // Making a file for later tasks to fill, or a type, which no test can run.
  /^(?:create|add) (?:(?:a|an|the|new|empty|file) )*`?[\w./-]+(?:\.[cm]?[jt]sx?|\.py|\.go|\.rs|\.java|\/)`?(?: file| directory)?\.?$/,
  /^(?:define|declare|add) (?:(?:a|an|the) )?`\w+` (?:interface|type)(?: in \S+)?$/,
  // Work outside the tree.
  /^(?:commit|push|deploy|announce|tag the|publish (?:to|the (?:package|release))|merge (?:to|into|the (?:pr|branch)))\b/,
  /^(?:open|create|submit) (?:a |the )?(?:pr(?!-)|pull request|(?:new |feature |git )*branch)\b/,
];

/** "Review and update the docs" leaves a change behind, which a check can see. */
const ALSO_CHANGES = /\b(?:and|or|then) (?:update|add|remove|replace|refactor|implement)\b/;

export function looksManual(claim: string): boolean {
  const text = openingOf(claim);
  return !ALSO_CHANGES.test(text) && LOOKS.some((pattern) => pattern.test(text));
}
