// Tests that stand inside a source file. Base is given head's tests, and these cannot all go with them.
import type { Trees } from "../tree/trees.ts";

export const INLINE_TESTS = /^[ \t]*#\[(cfg\(test\)|(\w+::)*test)\]/m;
const DOCTEST_LINE = /^[ \t]*(>>> |\/\/[/!] .*\bassert)/gm;

const doctestLines = (text = ""): number => text.match(DOCTEST_LINE)?.length ?? 0;

/** The `sources` whose new tests base lacks: doctests, and the inline tests of a Rust file that is itself new. */
export async function withTestsThatBaseLacks(
  trees: Trees,
  { base, head }: Record<"base" | "head", string>,
  sources: readonly string[],
): Promise<string[]> {
  const paths = sources.filter((path) => /\.(rs|py)$/.test(path));
  const [before, after] = await Promise.all([trees.read(base, paths), trees.read(head, paths)]);
  return [...after].filter(([path, text]) =>
    doctestLines(text) > doctestLines(before.get(path)) || (!before.has(path) && INLINE_TESTS.test(text))
  ).map(([path]) => path);
}
