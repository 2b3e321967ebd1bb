import { oneLine } from "../../../extract/markdown/inline.ts";
import { InputError } from "../../errors.ts";
import { type Breach, broken, type CapsuleCheck, type Support } from "../check.ts";
import { type CheckedPage, editedPage, spliced } from "../page.ts";
import type { Piece } from "../piece.ts";
import type { CheckOf } from "../schema.ts";
import { emptyScope, isLive, liveInScope } from "../scope.ts";
import { enclosingFunction, isArgument } from "../shell_conditions.ts";
import { opensCommand, spell, type Token } from "../token.ts";
import { respelled, SHELL, tokenize, withoutComments } from "../tokenize.ts";
import { nearest, readable } from "../wording.ts";

/** A run of tokens, located in its piece's live text. */
export interface ShellCommand extends Support {
  start: number;
  end: number;
  within: string;
}

function commandOf(piece: Piece, offset: number, tokens: Token[]): ShellCommand {
  const [start, end] = [offset + tokens[0]!.start, offset + tokens.at(-1)!.end];
  const text = piece.live.slice(start, end).replace(/[ \t]*\n\s*/g, "\n");
  return {
    piece,
    start,
    end,
    text,
    line: piece.lineAt(start),
    within: tokens[0]!.conditions.join(" ; "),
  };
}

const LONGEST_COMMAND = 200;

/** Each whole command of a piece, an `if` with all its branches. Those nested in one are given too. */
export function wholeCommandsOf(piece: Piece): ShellCommand[] {
  return piece.snippets.flatMap(({ offset, tokens }) =>
    tokens.flatMap(({ text }, at) => {
      if (!opensCommand(tokens[at - 1]) || /^(?:;|[{})]|then|do|done|else|fi)$/.test(text)) return [];
      const run: Token[] = [];
      let depth = 0;
      const ahead = tokens.slice(at, at + LONGEST_COMMAND);
      const isShell = ahead.some((token) => token.text === "fi");
      for (const token of ahead) {
        if (token.text === "{" || isShell && token.text === "if") depth++;
        if (token.text === "}" || token.text === "fi") depth--;
        if (depth < 0 || depth === 0 && token.text === ";") break;
        run.push(token);
      }
      return [commandOf(piece, offset, run)];
    })
  );
}

const DISOWNS =
  /\b(?:never|do not|don't|no longer|used to|no need to) (?:run|use|execute)(?: (?:this|the following)(?: \w+)?)?(?: any ?more)?[:\s`]*$/i;

/** Whether the words just ahead of some code say that it is not to be run. */
function isDisowned(piece: Piece, offset: number, previous: Piece | undefined): boolean {
  const ahead = piece.place === "prose"
    ? piece.live.slice(Math.max(0, offset - 100), offset)
    : previous?.live.slice(-100) ?? "";
  return DISOWNS.test(readable(ahead));
}

/** Whether a document names a shell function only to define it. A script's may be called from another file. */
function isNeverCalled({ pieces }: CheckedPage, { block }: Piece, name: string | undefined): boolean {
  if (!name || pieces.length === 1 || !SHELL.test(block.language ?? "")) return false;
  return pieces.filter((piece) => isLive(piece)).map(({ live }) => live).join("\n").split(name, 3).length < 3;
}

/** Live code has this whole command, under no condition that the capsule does not name. */
export function guard(written: CheckOf<"guard">, location: string): CapsuleCheck {
  const pin = tokenize(withoutComments(written.guard, ""), "");
  if (pin.length === 0) throw new InputError(`${location}: "guard" has no command in it`);
  const within = respelled(written.within);
  const before = written.before && readable(written.before).toLowerCase();

  function isCopyAt(tokens: Token[], at: number): boolean {
    if (!pin.every(({ text }, step) => tokens[at + step]?.text === text)) return false;
    const next = tokens[at + pin.length]?.text ?? ";";
    const ends = opensCommand(pin.at(-1)) ? next !== "&" : /^[;}]$/.test(next);
    return ends && opensCommand(tokens[at - 1]) && !isArgument(tokens, at);
  }

  function copiesIn(page: CheckedPage): ShellCommand[] {
    return liveInScope(page, written).flatMap((piece, index, pieces) =>
      piece.snippets.flatMap(({ offset, tokens }) =>
        tokens.flatMap((_, at) =>
          isCopyAt(tokens, at) && !isDisowned(piece, offset, pieces[index - 1]) &&
            !isNeverCalled(page, piece, enclosingFunction(tokens, at))
            ? [commandOf(piece, offset, tokens.slice(at, at + pin.length))]
            : []
        )
      )
    );
  }

  const mentions = (piece: Piece, text: string): boolean =>
    piece.spell(text).some((form) => form.text.toLowerCase().includes(before!));
  const guarded = (page: CheckedPage): Piece | undefined =>
    page.pieces.find((piece) =>
      isLive(piece) && piece.spellings.some(({ text }) => text.toLowerCase().includes(before!))
    );

  function comesFirst({ piece, end }: ShellCommand, target: Piece): boolean {
    if (piece !== target) return piece.block.line < target.block.line;
    return !mentions(piece, piece.live.slice(0, end));
  }

  function breachIn(pieces: Piece[], [copy]: ShellCommand[]): Breach {
    if (copy) {
      const was = `${written.guard}${written.within ? ` (within ${written.within})` : ""}`;
      const now = `${oneLine(copy.text)}${copy.within ? ` (within ${copy.within})` : ""}`;
      return {
        message: "the guard stands under another condition",
        line: copy.line,
        was,
        now,
        repin: { within: copy.within || undefined },
      };
    }
    const found = nearest(written.guard, pieces.flatMap(wholeCommandsOf));
    if (!found || respelled(found.text) === spell(pin)) {
      return { message: "the guard is gone, or no longer live", was: written.guard };
    }
    const repin = { guard: found.text, within: found.within || undefined };
    return { message: "the guard was changed", line: found.line, was: written.guard, now: found.text, repin };
  }

  return {
    judge(page) {
      const pieces = liveInScope(page, written);
      if (pieces.length === 0) return emptyScope(written);
      const copies = copiesIn(page);
      const intact = copies.filter((copy) => respelled(copy.within) === within);
      if (intact.length === 0) return { explain: () => breachIn(pieces, copies) };
      if (!before) return { support: intact };
      const target = guarded(page);
      if (!target) {
        return broken({ message: `the text that the guard has to precede is gone: "${written.before}"` });
      }
      const support = intact.filter((copy) => comesFirst(copy, target));
      return support.length > 0
        ? { support }
        : broken({ message: `the guard comes after "${written.before}"`, line: intact[0]!.line });
    },

    mutants(page) {
      const byPiece = Map.groupBy(copiesIn(page), ({ piece }) => piece);
      const changes: Record<string, (code: string, piece: Piece) => string> = {
        "the guard is deleted": () => "",
        "the guard is commented out": (code, { place }) =>
          place === "prose" ? `echo '${code.replaceAll("'", "")}'` : `<!-- ${code} -->`,
        "the guard is weakened": (code) => `false && ${code}`,
      };
      return Object.entries(changes).map(([name, change]) => {
        const texts = [...byPiece].map((
          [piece, copies],
        ): [Piece, string] => [piece, spliced(piece.live, copies, (code) => change(code, piece))]);
        return { name, page: editedPage(page, new Map(texts)) };
      });
    },

    pinsIn: (page) =>
      liveInScope(page, {}).flatMap(wholeCommandsOf).map(({ line, text, within }) => ({
        line,
        text,
        repin: () => ({ guard: text, within: within || undefined }),
      })),
  };
}
