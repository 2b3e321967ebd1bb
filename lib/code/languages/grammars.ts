// This folder has all that is particular to each language: how to read it, mark its statements and empty a function.
// Lezer's grammars are plain JavaScript, and go on past a syntax error. Each is loaded only when a file needs it.
import { basename, extname } from "node:path";
import type { Grammar } from "../syntax/grammar.ts";

export interface Language {
  name: string;
  load(): Promise<Grammar>;
}

const script = () => import("./javascript.ts");

const LANGUAGES: [files: RegExp, Language][] = [
  [/^(pyw?|python[\d.]*)$/, { name: "Python", load: async () => (await import("./python.ts")).pythonGrammar }],
  [/^([cm]?js|jsx|node)$/, { name: "JavaScript", load: async () => (await script()).javascriptGrammar }],
  [/^([cm]?ts|deno)$/, { name: "TypeScript", load: async () => (await script()).typescriptGrammar }],
  [/^tsx$/, { name: "TypeScript", load: async () => (await script()).tsxGrammar }],
  [/^go$/, { name: "Go", load: async () => (await import("./go.ts")).goGrammar }],
  [/^rs$/, { name: "Rust", load: async () => (await import("./rust.ts")).rustGrammar }],
  [/^java$/, { name: "Java", load: async () => (await import("./java.ts")).javaGrammar }],
];

const PROSE_AND_DATA = new Set(
  `md markdown mdx rst txt adoc org tex pdf html htm css scss less svg json jsonc json5 jsonl ndjson yaml yml toml
  ini cfg conf properties env xml xsd plist csv tsv lock sum mod work po pot map snap golden log in pyi typed
  example sample patch diff`.split(/\s+/),
);

/** A file's extension or, where it has none, the program on its `#!` line. */
function typeOf(path: string, text: string): string {
  const program = /^#!\s*(?:\S*\/)?(?:env\s+(?:-\S+\s+)*)?(\S+)/.exec(text)?.[1];
  return extname(path).slice(1).toLowerCase() || (program ?? "");
}

export function languageOf(path: string, text = ""): Language | undefined {
  const type = typeOf(path, text);
  return LANGUAGES.find(([files]) => files.test(type))?.[1];
}

/** Whether a file holds no code, so that nothing is missed by not reading it. */
export function isProseOrData(path: string, text: string): boolean {
  const type = typeOf(path, text);
  return type === "" || PROSE_AND_DATA.has(type) || basename(path).startsWith(".");
}
