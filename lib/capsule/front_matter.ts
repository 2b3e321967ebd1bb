// Front matter as a host reads it: YAML, in which a key inside a description is only text.
import { type Document, isMap, isScalar, parseDocument, visit } from "npm:yaml@2.9.1";
import { countLineEnds } from "../../extract/markdown/sentences.ts";

export interface Setting {
  value: unknown;
  /** As written, with its key. */
  text: string;
  /** From 0, in the front matter. */
  offset: number;
}

export interface FrontMatter {
  /** The top-level keys. Where the whole does not parse, each is read by itself, as lenient hosts do. */
  settings: Map<string, Setting>;
  problem?: { message: string; offset: number };
}

/** Hosts document `argument-hint: [file] [line]`, which is no YAML. */
const ARGUMENT_HINT = /(?<=^argument-hint: +)\[.*/m;
/** Keys that a host obeys at the top level alone. */
const HOST_KEY = /^(?:(?:(?:dis)?allowed-?)?tools|disable-model-invocation|user-invocable|permissionMode)$/i;
const KEY_IN_TEXT = /(?<=\n[ \t]*[a-z][\w-]{0,40}|[a-z][-_][a-z]{1,20}|\b(?:name|tools|model|permissionMode)):(?=\s)/g;
/** Stands for a colon that ends no key. */
const INERT_COLON = "\ua789";

const isToml = (text: string): boolean => /^(?:\s*#.*\n)*\s*(?:\[|[\w.-]+ *=)/.test(text);
const parse = (text: string): Document =>
  parseDocument(text.replace(ARGUMENT_HINT, (hint) => "x".repeat(hint.length)), { prettyErrors: false });

function valueOf(entry: string): unknown {
  const document = parse(entry);
  const { contents, errors } = document;
  const node = isMap(contents) && errors.length === 0 && !/[:-] \*/.test(entry) ? contents.items[0]?.value : undefined;
  return node ? JSON.parse(JSON.stringify(node)) : entry.replace(/^[^:]*:/, "").trim();
}

export function readFrontMatter(text: string): FrontMatter {
  const settings = new Map<string, Setting>();
  if (isToml(text)) return { settings };
  let offset = 0;
  for (const entry of text.split(/\n(?=["']?\w[\w.-]*["']? *:)/)) {
    const key = /^["']?(\w[\w.-]*)["']? *:/.exec(entry)?.[1];
    if (key) settings.set(key, { value: valueOf(entry), text: entry.trimEnd(), offset });
    offset += countLineEnds(entry) + 1;
  }
  const document = parse(text);
  const [error] = document.errors;
  if (error) {
    return { settings, problem: { message: error.message, offset: countLineEnds(text.slice(0, error.pos[0])) } };
  }
  // An open quote can swallow the lines below it.
  for (const key of [...settings.keys()]) if (!document.has(key)) settings.delete(key);
  return { settings };
}

/** Front matter at the same length, less its comments, and with no colon after what only looks like a setting. */
export function liveFrontMatter(text: string, withoutComments: string): string {
  if (isToml(text)) return withoutComments;
  const marks = withoutComments.split("");
  visit(parse(text), {
    Scalar(place, node, ancestors) {
      const [start, end] = node.range ?? [0, 0];
      const isNested = ancestors.filter(isMap).length > 1;
      if (place === "key" && isNested && isScalar(node) && HOST_KEY.test(String(node.value))) marks[end] = INERT_COLON;
      if (place === "key") return;
      for (const { index } of text.slice(start, end).matchAll(KEY_IN_TEXT)) marks[start + index] = INERT_COLON;
    },
  });
  return marks.join("");
}
