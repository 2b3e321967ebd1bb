import { languageOf } from "../code/languages/grammars.ts";
import { layoutOf } from "../code/layout.ts";
import { type HeadText, wholeWord } from "./head_text.ts";
import type { FunctionIn } from "./marked_code.ts";
import { classHeaderOf, decoratorsOf, isBeyondTests } from "./new_functions.ts";

/** Whether only code of its own project can call a function. What a framework calls is left out too. */
function isPrivate(candidate: FunctionIn): boolean {
  const { program, code: { name, header, from } } = candidate;
  if (
    /^(main|init|_|constructor)$/.test(name) ||
    decoratorsOf(candidate).some((text) => !/^(staticmethod|inline|must_use)\b/.test(text))
  ) {
    return false;
  }
  const owner = classHeaderOf(candidate);
  const lead = program.text.slice(program.text.lastIndexOf("\n", from) + 1, from);
  switch (program.path.split(".").at(-1)) {
    case "py":
      // A base class may call a method such as `_run`.
      return /^_.*[^_]$/.test(name) && !/\(\s*\w/.test(owner ?? "");
    case "go":
      return /^[a-z]/.test(name);
    case "rs":
      return !/^pub\s|\bextern\b/.test(header) && !/^(pub\S*\s+)?(unsafe )?trait\b|\bfor\b/.test(owner ?? "");
    case "java":
      return /\bprivate\b/.test(header) && !/^(read|write)(Object|Resolve|Replace)$/.test(name);
    default: {
      if (owner !== undefined) return name.startsWith("#") || /\bprivate\b/.test(header);
      // In a script that is no module, every function is public.
      const isModule = /^(import|export)\b|\b(require\(|exports\b)/m.test(program.text);
      const isDeclared = lead.trim() === ""
        ? /^(async )?function\b/.test(header)
        : /^\s*(const|let|var)\s+[\w$]+[^=]*=\s*$/.test(lead);
      return isModule && isDeclared;
    }
  }
}

/** The lines that only pass a name on. */
const IMPORTS =
  /^\s*(import\s[^;]*?from\s.*|from\s+\S+\s+import\s+(\([^)]*\)|.*)|(const|let|var)\s[^=;]*=\s*require\(.*|(module\.)?exports(\.\w+)?\s*=\s*[\w\s,{}]+;?|export\s*\{[^}]*\}.*)$/gm;

/** The source files that have a function's name, without the text of `apart`. */
async function sourcesWith(
  { code: { name } }: FunctionIn,
  head: HeadText,
  apart: readonly FunctionIn[],
): Promise<Map<string, string>> {
  const sources = new Map([...head.changedSource].filter(([path]) => !/\.(md|rst|txt)$/.test(path)));
  for (const { program, code } of apart) {
    const definition = layoutOf(program).code.slice(program.text.lastIndexOf("\n", code.from) + 1, code.to);
    sources.set(program.path, sources.get(program.path)?.replace(definition, "") ?? "");
  }
  const word = wholeWord(name);
  const hasIt = ([, text]: [string, string]): boolean => word.test(text);
  const isUse = ([, text]: [string, string]): boolean => word.test(text.replace(IMPORTS, ""));
  const changed = [...sources].filter(hasIt);
  return new Map(changed.some(isUse) ? changed : [...changed, ...[...await head.unchangedWith(name)].filter(hasIt)]);
}

/** Whether any source but the functions of `apart` does more with a function than import or export it. */
export async function isCalled(each: FunctionIn, head: HeadText, apart: readonly FunctionIn[]): Promise<boolean> {
  const word = wholeWord(each.code.name);
  return [...(await sourcesWith(each, head, apart)).values()].some((text) => word.test(text.replace(IMPORTS, "")));
}

async function isUnused(each: FunctionIn, head: HeadText): Promise<boolean> {
  const { program, code } = each;
  // It may be looked up by a name that is put together, as in `getattr(self, "_on_" + event)`.
  const prefix = /^_?[a-z]+_/.exec(code.name)?.[0];
  if (isBeyondTests(program) || (prefix && new RegExp(`["'\`]${prefix}["'\`{%$]`).test(program.text))) return false;
  if (isPrivate(each)) return (await sourcesWith(each, head, [each])).size === 0;
  // A public function is meant for the project's own use once a file imports it, and neither calls it nor passes it on.
  const word = wholeWord(code.name, "g");
  const onlyImports = ([path, text]: [string, string]): boolean =>
    path !== program.path && languageOf(path) !== undefined &&
    !/(^|\/)(__init__|index|mod|main|api|compat)\.\w+$/.test(path) &&
    text.replace(/(["'])[./@][^"']*\1/g, "").match(word)?.length === 1 &&
    text.match(IMPORTS)?.some((line) =>
        !line.includes("export") && wholeWord(code.name).test(line) && !/\bas\b|:/.test(line)
      ) === true;
  return [...head.changedSource].some(onlyImports) && !await isCalled(each, head, [each]);
}

/** The new functions that no source calls, and that are not there for others to call. Tests and comments do not count. */
export async function findUnused(functions: readonly FunctionIn[], head: HeadText): Promise<FunctionIn[]> {
  const unused: FunctionIn[] = [];
  for (const each of functions) {
    if (await isUnused(each, head)) unused.push(each);
  }
  return unused;
}
