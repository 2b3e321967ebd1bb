// Does a branch change what the product does? Only then can a test be expected to fail without it.
import { isProseOrData, languageOf } from "../code/languages/grammars.ts";
import { layoutOf } from "../code/layout.ts";
import { Program } from "../code/program.ts";
import { contains, edited, type Span } from "../code/syntax/code.ts";
import type { CheckFiles } from "../proof/check_files.ts";
import { checkEdits, testSettingsEdits } from "../proof/overlay.ts";
import type { Trees } from "../tree/trees.ts";

/** `tests` also stands for comments and for the settings of tools, which may decide what the tests do. */
export type ChangeKind = "code" | "tests" | "neither";

/** Programs that only set a tool up, or build the documentation. */
const TOOLING =
  /^(docs?|\.[^/]+)\/|(^|\/)((eslint|prettier|commitlint|stylelint|lint-staged|release)\.config\.\w+|[^/]*\.gradle(\.kts)?)$/;
/** Build and packaging files that are programs, and the fuzz targets. No test of the suite can fail for their sake. */
const BUILD =
  /^fuzz\/|(^|\/)(meson\.(build|options)|conanfile\.py|Rakefile|Package\.swift|mix\.exs)$|\.(cmake|gemspec|podspec|sbt|bzl|bazel)$/;
/** A product's own module may be called `setup.py` too. */
const isPackaging = (path: string, text: string): boolean =>
  /(^|\/)setup\.py$/.test(path) && /^(from|import) (setuptools|distutils)\b/m.test(text);
/** Manifests that can leave tests out, in ways that are not read one by one. */
const SELECTS_TESTS = /(^|\/)(Cargo\.toml|deno\.jsonc?|pom\.xml|bunfig\.toml|go\.work|CMakeLists\.txt)$/;

const MANIFEST = /(^|\/)(\.[^/]*|package\.json|pyproject\.toml|setup\.cfg|go\.(mod|sum)|[^/]*[.-]lock(\.\w+)?)$/;
const SUBMODULE = "160000";

/** A release changes these lines, and no test is expected to fail without that. */
const VERSION =
  /^(?![ \t]+(let |var )?\w+ *[:=])[\w \t]{0,40}\b_*version_*\b[\w :&']{0,20}= *(["'`])v?\d+\.[\w.+-]+\2;?$/gim;
/** These keys of a manifest only describe the package. */
const METADATA =
  /^[ \t]*(description|license|keywords|categories|authors|repository|documentation|homepage|readme|include)[ \t]*=.*/gm;

const LIKE_C = /\.(c|h|cc|cpp|cxx|hpp|cs|kt|scala|swift|dart|php|proto)$/;
const C_STRING_OR_COMMENT = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\/.*|\/\*[^]*?\*\//g;
const LIKE_SHELL = /\.((ba|z)?sh|rb|pl|r|exs?)$/i;

/** The comments, docstrings and inline tests of a file, in order and apart. */
function nonCodeSpans(program: Program): Span[] {
  const { root, comments } = layoutOf(program);
  const spans: Span[] = [...comments, ...program.inlineTests];
  // The layout leaves out those in code that never runs, such as a struct.
  root.cursor().iterate(({ name, from, to }) => void (name.endsWith("Comment") && spans.push({ from, to })));
  const outermost: Span[] = [];
  for (const span of spans.sort((a, b) => a.from - b.from || b.to - a.to)) {
    if (outermost.length === 0 || !contains(outermost.at(-1)!, span)) outermost.push(span);
  }
  return outermost;
}

async function withoutComments(path: string, text: string): Promise<string> {
  const program = await Program.of(path, text);
  if (program) return edited(text, nonCodeSpans(program).map(({ from, to }) => ({ from, to, text: "" })));
  if (LIKE_C.test(path)) return text.replace(C_STRING_OR_COMMENT, "$1");
  return LIKE_SHELL.test(path) ? text.replace(/^[ \t]*#(?!!).*/gm, "") : text;
}

/** A file's code alone. Indentation stays, since it can be syntax. */
async function codeOf(path: string, text = ""): Promise<string> {
  const lines = (await withoutComments(path, text)).split("\n").map((line) => line.trimEnd());
  return lines.filter(Boolean).join("\n").replace(VERSION, "");
}

/** Whether an edit of a source file changes more than prose, data, comments and inline tests. */
export async function changesCode(path: string, before?: string, after?: string): Promise<boolean> {
  const text = after ?? before ?? "";
  if (isProseOrData(path, text) || TOOLING.test(path) || BUILD.test(path) || isPackaging(path, text)) return false;
  return await codeOf(path, before) !== await codeOf(path, after);
}

/** Whether a file holds no code, and is no manifest or lock file. */
export function mayBeTestData(path: string): boolean {
  return !languageOf(path) && !SELECTS_TESTS.test(path) && !MANIFEST.test(path) && !TOOLING.test(path);
}

/** A manifest less its description, its version numbers and its layout. */
function withoutMetadata(manifest = ""): string {
  return manifest.replace(METADATA, "").replace(/\b\d+(\.\d+)+[\w+-]*|\s+/g, "");
}

export async function changeKindOf(
  trees: Trees,
  { head: checks }: CheckFiles,
  base: string,
  head: string,
): Promise<ChangeKind> {
  const changes = (await trees.diff(base, head)).filter(({ path }) => !checks.has(path));
  if (changes.some(({ before, after }) => (after ?? before)?.mode === SUBMODULE)) return "code";
  const paths = changes.map(({ path }) => path);
  const [before, after] = await Promise.all([trees.read(base, paths), trees.read(head, paths)]);
  const texts = paths.filter((path) => before.has(path) || after.has(path));
  for (const path of texts) if (await changesCode(path, before.get(path), after.get(path))) return "code";
  const mayAffectTests = (path: string): boolean =>
    SELECTS_TESTS.test(path)
      ? withoutMetadata(before.get(path)) !== withoutMetadata(after.get(path))
      : !isProseOrData(path, after.get(path) ?? before.get(path)!);
  const editsTests = texts.some(mayAffectTests) || (await checkEdits(trees, checks, base, head)).length > 0 ||
    (await testSettingsEdits(trees, base, head, [])).length > 0;
  return editsTests ? "tests" : "neither";
}
