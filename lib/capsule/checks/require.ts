import { broken, type CapsuleCheck } from "../check.ts";
import { lineOf, matcher } from "../matches.ts";
import { editedPage, spliced } from "../page.ts";
import type { CheckOf } from "../schema.ts";
import { emptyScope, liveInScope } from "../scope.ts";

/** Deleting one match can bare another, as in a link whose text and target are the same. */
const ROUNDS = 3;

/** The regex matches live text. */
export function requireMatch(written: CheckOf<"require">, location: string): CapsuleCheck {
  const find = matcher(written.require, location);
  return {
    async judge(page) {
      const pieces = liveInScope(page, written);
      if (pieces.length === 0) return emptyScope(written);
      const hits = await find(pieces, page.path);
      if (hits.length === 0) return broken({ message: `no live text matches /${written.require}/` });
      const firsts = hits.filter(({ piece }, at) => piece !== hits[at - 1]?.piece);
      return { support: firsts.map((hit) => ({ piece: hit.piece, line: lineOf(hit), text: hit.text })) };
    },

    async mutants(page) {
      for (let round = 0; round < ROUNDS; round++) {
        const hits = await find(liveInScope(page, written), page.path);
        if (hits.length === 0) break;
        // A mark stays behind, so that a regex which any text satisfies cannot pass for one that fired.
        page = editedPage(
          page,
          new Map([...Map.groupBy(hits, ({ piece }) => piece)].map(([piece, own]) => {
            const stretches = own.map(({ index, text }) => ({ start: index, end: index + text.length }));
            return [piece, spliced(own[0]!.form, stretches, (text) => text && "…")];
          })),
        );
      }
      return [{ name: "every match is deleted", page }];
    },
  };
}
