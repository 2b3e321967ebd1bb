import type { Block } from "../../extract/markdown/document.ts";
import { codeSpansOf, liveText, oneLine } from "../../extract/markdown/inline.ts";
import type { Sentence } from "../../extract/markdown/sentences.ts";
import { cellsOf } from "../../extract/markdown/table.ts";
import { LineIndex } from "../code/line_index.ts";
import type { Subject } from "../system/regex.ts";
import { liveFrontMatter } from "./front_matter.ts";
import type { Token } from "./token.ts";
import { tokenize, withoutComments } from "./tokenize.ts";
import { anyCaseSentences, plainMarks, readable, sentenceKey } from "./wording.ts";

export interface LiveSentence extends Sentence {
  key: string;
  piece: Piece;
}

/** A code block, or a code span in prose, with where it starts in the piece's live text. */
export interface Snippet {
  offset: number;
  tokens: Token[];
}

/** A block as checks read it. Each view is worked out once, so a mutation costs only the piece it changes. */
export class Piece {
  readonly place: "prose" | "code" | "frontmatter";
  #live?: string;
  #statements?: LiveSentence[];
  #snippets?: Snippet[];
  #spellings?: Subject[];
  #lines?: LineIndex;

  /** `inForce` is false in a history or an example. */
  constructor(readonly block: Block, readonly inForce: boolean) {
    this.place = block.type === "code" || block.type === "frontmatter" ? block.type : "prose";
  }

  /** The same block with other text. */
  with(text: string): Piece {
    return new Piece({ ...this.block, text }, this.inForce);
  }

  /** Its text less comments and strikethrough, line for line. */
  get live(): string {
    const { text, language = "" } = this.block;
    if (this.place === "frontmatter") return this.#live ??= liveFrontMatter(text, withoutComments(text, language));
    return this.#live ??= this.place === "prose" ? liveText(text) : withoutComments(text, language);
  }

  /** The file's line for an offset in the live text. */
  lineAt(offset: number): number {
    return this.block.line + (this.#lines ??= new LineIndex(this.live)).lineOf(offset) - 1;
  }

  get statements(): LiveSentence[] {
    return this.#statements ??= this.#sentences().map((each) => ({
      ...each,
      key: sentenceKey(each.text),
      piece: this,
    }))
      .filter(({ key }) => key !== "");
  }

  get snippets(): Snippet[] {
    return this.#snippets ??= this.place !== "prose"
      ? [{ offset: 0, tokens: tokenize(this.live, this.block.language ?? "") }]
      : codeSpansOf(this.live).map(({ code, offset }) => ({
        offset,
        tokens: tokenize(code.replaceAll("\n", " "), ""),
      }));
  }

  /** The forms of its live text that a regex is tried on. */
  get spellings(): Subject[] {
    return this.#spellings ??= this.spell(this.live);
  }

  /** Prose is tried as it reads and as it is written, where link targets show; code by line and unwrapped. */
  spell(text: string): Subject[] {
    const written = plainMarks(text);
    const forms = this.place === "prose"
      ? [readable(text), oneLine(written)]
      : [written, oneLine(written.replace(/\\\n/g, " "))];
    return [...new Set(forms)].map((form) => ({ text: form, flags: this.place === "code" ? "m" : "im" }));
  }

  #sentences(): Sentence[] {
    const { live, block: { type, line } } = this;
    if (type === "row") return cellsOf(live).flatMap((cell) => anyCaseSentences(cell, line));
    if (this.place === "prose") return anyCaseSentences(live, line);
    const entries = live.split(type === "code" ? "\n" : /\n(?=\S)/);
    let next = line;
    return entries.flatMap((entry) => {
      const value = type === "code" ? entry : entry.replace(/^[\w-]+ *[:=] *(?:[>|][-+]?|["'])?|["']$/g, "");
      const first = next;
      next += entry.split("\n").length;
      return anyCaseSentences(value, first);
    });
  }
}
