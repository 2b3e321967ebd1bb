// Edits of a settings file that touch no character but their own, so that removing what was added gives the
// old text back. jsonc-parser's `modify` lays out the neighbouring lines anew, and removes their comments.
import { createScanner, type Node, parseTree } from "npm:jsonc-parser@3.3.1";
import type { JSONPath } from "../../jsonc.ts";

function nodeAt(text: string, path: JSONPath): Node {
  return path.reduce(
    (node, key) =>
      typeof key === "number"
        ? node.children![key]!
        // Of a repeated key, the last counts.
        : node.children!.findLast(({ children }) => children![0]!.value === key)!.children![1]!,
    parseTree(text, [], { allowTrailingComma: true })!,
  );
}

const endOf = (node: Node): number => node.offset + node.length;

/** The offset of the comma that follows a node, past any comments. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))![0];
}

/** Adds a last member to the object (with a `key`) or array at `path`, laid out like the file. */
export function appendMember(text: string, path: JSONPath, value: unknown, key?: string): string {
  const parent = nodeAt(text, path);
  const last = parent.children!.at(-1);
  const close = endOf(parent) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const closesOnOwnLine = text.slice(at, close).includes("\n");

  let member = label + JSON.stringify(value);
  if (closesOnOwnLine || !last) {
    const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    const margin = (text.includes("\r\n") ? "\r\n" : "\n") + indentAt(text, parent.offset);
    member = `\n${label}${JSON.stringify(value, null, step)}`.replaceAll("\n", margin + step);
    if (!closesOnOwnLine) member += margin;
  } else member = ` ${member}`;

  if (!last) return text.slice(0, at) + member + text.slice(at);
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, at)}${member},${text.slice(at)}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${member}${text.slice(at)}`;
}

/** Removes the member at `path` with one comma, and keeps the comments around it. */
export function removeMember(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  const node = value.parent!.type === "property" ? value.parent! : value;
  const parent = node.parent!;
  const previous = parent.children![parent.children!.indexOf(node) - 1];
  const comma = commaAfter(text, node) ?? (previous && commaAfter(text, previous));
  const slice = (from: number, to: number): string =>
    comma !== undefined && from <= comma && comma < to
      ? text.slice(from, comma) + text.slice(comma + 1, to)
      : text.slice(from, to);

  const before = slice(parent.offset + 1, node.offset);
  const after = slice(endOf(node), endOf(parent) - 1);
  // The line end before the member may be what closes a `//` comment, and then one has to stay.
  const keepsLineEnd = before.slice(before.trimEnd().length).includes("\n") && !/^[ \t]*\r?\n/.test(after);
  const inside = (keepsLineEnd ? before : before.trimEnd()) + after;
  return text.slice(0, parent.offset + 1) + (inside.trim() && inside) + text.slice(endOf(parent) - 1);
}

/** Whether the object or array at `path` holds nothing, not even a comment. */
export function isBare(text: string, path: JSONPath): boolean {
  const node = nodeAt(text, path);
  return !text.slice(node.offset + 1, endOf(node) - 1).trim();
}
