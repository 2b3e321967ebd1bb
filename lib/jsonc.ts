import {
  applyEdits,
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  modify,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "npm:jsonc-parser@3.3.1";
import { InputError } from "./errors.ts";
import { checkNesting } from "./validate.ts";

export type { JSONPath };

export interface JsoncDocument {
  value: unknown;
  /** `path:line` of the value at `at`, or of the nearest one around it that exists. */
  locate(at: JSONPath): string;
}

/** Parses JSON with comments and trailing commas. `name` is the path that errors show. */
export function parseJsonc(text: string, name: string): JsoncDocument {
  checkNesting(text, `${name}:1`);
  const place = (offset: number): string => `${name}:${text.slice(0, offset).split(/\r\n?|\n/).length}`;
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error || !root) {
    const cause = error ? printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&").toLowerCase() : "empty";
    throw new InputError(`${place(error?.offset ?? 0)}: not valid JSON: ${cause}`);
  }
  const locate = (at: JSONPath): string => {
    const node = findNodeAtLocation(root, at);
    return node ? place(node.offset) : locate(at.slice(0, -1));
  };
  return { value: getNodeValue(root), locate };
}

/** Sets one value, or removes it when `value` is undefined, and keeps comments. Index -1 appends. */
export function editJsonc(text: string, at: JSONPath, value: unknown): string {
  const formattingOptions = { insertSpaces: true, tabSize: 2, eol: text.includes("\r\n") ? "\r\n" : "\n" };
  return applyEdits(text, modify(text, at, value, { formattingOptions }));
}
