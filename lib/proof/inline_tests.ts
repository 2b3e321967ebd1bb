import { parser } from "npm:@lezer/rust@1.0.3";

const FOR_TESTS = /^#\[\s*(cfg\(\s*(all\(\s*)?test\b|(\w+::)*test\b)/;

/** A Rust file as its top-level test items, such as `#[cfg(test)] mod tests`, and all the rest. */
export function splitInlineTests(text: string): { code: string; tests: string } {
  const parts = { code: "", tests: "" };
  let at = 0;
  for (const item of parser.parse(text).topNode.getChildren("AttributeItem")) {
    if (!item.getChildren("Attribute").some(({ from, to }) => FOR_TESTS.test(text.slice(from, to)))) continue;
    parts.code += text.slice(at, item.from);
    parts.tests += `${text.slice(item.from, item.to)}\n`;
    at = item.to;
  }
  parts.code += text.slice(at);
  return parts;
}
