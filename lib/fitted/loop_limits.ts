import type { SyntaxNode } from "npm:@lezer/common@1.5.7";
import { edited, insertion, type TextEdit } from "../code/syntax/code.ts";
import { type Grammar, syntaxTree } from "../code/syntax/grammar.ts";

/**
 * The code with no mutant has to pass with a tenth of the limit. Otherwise a loop that really turns a million times
 * would kill a mutant that adds one turn.
 */
export const MOST_TURNS = { mutant: 1_000_000, control: 100_000 };

/** Puts a statement before the one at `from`. In Python, which has no braces, that takes a line. */
function before(from: number, statement: string, text: string, hasBraces: boolean): TextEdit {
  const lead = text.slice(text.lastIndexOf("\n", from - 1) + 1, from);
  return insertion(from, hasBraces || lead.trim() !== "" ? `${statement}; ` : `${statement}\n${lead}`);
}

function limitOf(loop: SyntaxNode, { mutating }: Grammar, text: string, turns: number): TextEdit[] {
  const body = loop.getChild("Block") ?? loop.getChild("Body");
  const statement = /^(Labeled|Expression)Statement$/.test(loop.parent?.name ?? "") ? loop.parent! : loop;
  // A loop that is the whole body of an `if` has no room for a statement before it.
  if (!body || !/(Block|Body|Script)$/.test(statement.parent?.name ?? "")) return [];
  const hasBraces = body.name === "Block";
  const [declare, count] = mutating.countTurns(`lc_turns${loop.from}`, turns);
  const first = hasBraces ? body.from + 1 : body.getChild("Statement")?.from;
  return first === undefined
    ? []
    : [before(statement.from, declare, text, hasBraces), before(first, count, text, hasBraces)];
}

/** Makes each loop of a file fail after so many turns, so that a mutant which loops forever need not be waited for. */
export function withLoopLimits(grammar: Grammar, text: string, turns = MOST_TURNS.mutant): string {
  if (!/\b(while|for|loop)\b/.test(text)) return text;
  const edits: TextEdit[] = [];
  syntaxTree(grammar, text).iterate({
    enter({ node }) {
      if (grammar.mutating.isOpenLoop(node)) edits.push(...limitOf(node, grammar, text, turns));
    },
  });
  return edited(text, edits);
}
