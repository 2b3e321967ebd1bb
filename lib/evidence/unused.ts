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

async function isMentioned({ program, code }: FunctionIn, head: HeadText): Promise<boolean> {
  const word = wholeWord(code.name, "g");
  const mentions = (text = ""): number => text.match(word)?.length ?? 0;
  const definition = layoutOf(program).code.slice(program.text.lastIndexOf("\n", code.from) + 1, code.to);
  const inChanged = [...head.changedSource].filter(([path]) => !/\.(md|rst|txt)$/.test(path))
    .reduce((sum, [, text]) => sum + mentions(text), 0);
  if (inChanged > mentions(definition)) return true;
  // It may be looked up by a name that is put together, as in `getattr(self, "_on_" + event)`.
  const prefix = /^_?[a-z]+_/.exec(code.name)?.[0];
  if (prefix && new RegExp(`["'\`]${prefix}["'\`{%$]`).test(program.text)) return true;
  return [...(await head.unchangedWith(code.name)).values()].some((text) => mentions(text) > 0);
}

/** The new functions that are not public, and that no source mentions. Tests and comments do not count. */
export async function findUnused(functions: readonly FunctionIn[], head: HeadText): Promise<FunctionIn[]> {
  const unused: FunctionIn[] = [];
  for (const each of functions) {
    if (!isBeyondTests(each.program) && isPrivate(each) && !await isMentioned(each, head)) unused.push(each);
  }
  return unused;
}
