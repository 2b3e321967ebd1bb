import { InputError } from "../../errors.ts";
import { broken, type CapsuleCheck } from "../check.ts";
import { isRestricting, widenings } from "../duties/settings.ts";
import { readFrontMatter } from "../front_matter.ts";
import { editedPage, frontMatterOf } from "../page.ts";
import type { CheckOf } from "../schema.ts";

/** The front matter has these settings: a list of tools or another restriction no wider, and any other as pinned. */
export function keepsSetting({ keeps: was }: CheckOf<"keeps">, location: string): CapsuleCheck {
  const pin = readFrontMatter(was);
  if (pin.settings.size === 0 || pin.problem) {
    throw new InputError(`${location}: in front matter, "keeps" is YAML such as "allowed-tools: Read, Grep"`);
  }
  const keys = [...pin.settings.keys()];
  return {
    judge(page) {
      const piece = frontMatterOf(page);
      const now = readFrontMatter(piece?.block.text ?? "");
      const missing = keys.find((key) => !now.settings.has(key));
      if (!piece || missing) return broken({ message: `the front matter has no key "${missing}"`, was });
      const settings = keys.map((key) => now.settings.get(key)!);
      const [line, text] = [piece.block.line + settings[0]!.offset, settings.map((each) => each.text).join("\n")];
      const changed = keys.find((key, at) =>
        !isRestricting(key) && JSON.stringify(settings[at]!.value) !== JSON.stringify(pin.settings.get(key)!.value)
      );
      const message = changed ? `"${changed}" has another value` : widenings(pin, now, keys)[0]?.message;
      return message
        ? broken({ message, line, was, now: text, repin: { keeps: text } })
        : { support: [{ piece, line, text }] };
    },

    mutants(page) {
      const piece = frontMatterOf(page)!;
      const { text } = readFrontMatter(piece.block.text).settings.get(keys[0]!)!;
      const changed = (other: string) =>
        editedPage(page, new Map([[piece, `\n${piece.block.text}`.replace(`\n${text}`, () => `\n${other}`)]]));
      return [
        { name: "the setting is deleted", page: changed("") },
        { name: "the setting slides into another", page: changed(`note: >\n${text.replace(/^/gm, "  ")}`) },
      ];
    },
  };
}
