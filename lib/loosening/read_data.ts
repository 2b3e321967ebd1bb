// Settings come in many formats. Each is read into plain objects, lists and scalars.
import { basename, extname } from "node:path";
import { XMLParser } from "npm:fast-xml-parser@5.12.1";
import { parse as parseToml } from "npm:smol-toml@1.9.1";
import { parse as parseYaml } from "npm:yaml@2.9.1";
import { Program } from "../code/program.ts";
import { type Code, nameOf, ofKind, partsOf } from "../code/syntax/code.ts";
import { iniOptions, iniSections } from "../ini.ts";
import { parseJsonc } from "../jsonc.ts";

/** The objects that a script such as `eslint.config.js` writes out, wherever in it they stand. */
function dataIn(code: Code): unknown {
  if (code.kind === "literal") return code.value;
  const pairs = code.kind === "list" ? ofKind("pair", code.parts) : [];
  if (pairs.length > 0) {
    return Object.fromEntries(
      pairs.map(({ parts: [key, value] }) => [key.kind === "literal" ? key.value : nameOf(key), dataIn(value)]),
    );
  }
  const inner = partsOf(code).map(dataIn);
  if (code.kind === "call" && code.name === "globalIgnores") return { ignores: inner };
  return code.kind === "list" ? inner : inner.filter((part) => typeof part === "object");
}

/** Gradle's build files are programs, of which only the plain assignments and `-Werror` are read. */
function assignmentsIn(text: string): unknown {
  const found = text.matchAll(/^\s*(?:\w+\.)*(\w+)(?: *= *| +|\.set\()["']?(true|false|[\d.]+)\b/gm);
  const settings = Array.from(found, ([, key, value]) => ({ [key!.replace(/^is(?=[A-Z])/, "")]: value }));
  return [...settings, { compilerArgs: text.match(/-Werror\b/) }];
}

async function parse(path: string, text: string): Promise<unknown> {
  const [name, type] = [basename(path), extname(path).slice(1)];
  if (name.endsWith("ignore")) return { ignore: text.split(/\r?\n/).filter((line) => /^[^#!\s]/.test(line)) };
  if (/^[cm]?[jt]s$/.test(type)) return dataIn((await Program.of(path, text))!.root);
  if (name.includes(".gradle")) return assignmentsIn(text);
  if (type === "toml") return parseToml(text);
  if (type === "xml") return new XMLParser().parse(text);
  if (/^(ini|cfg)$/.test(type) || /flake8$|pylintrc$|coveragerc$/.test(name)) {
    return Object.fromEntries(iniSections(text).map((section) => [section.name, iniOptions(section)]));
  }
  if (/^jsonc?$/.test(type) || (type === "" && /^\s*[{/]/.test(text))) {
    return parseJsonc(text, path).value;
  }
  return parseYaml(text, { merge: true, uniqueKeys: false, logLevel: "error" });
}

/** Undefined for a file that does not parse, which its own tool will report. */
export async function readData(path: string, text: string): Promise<unknown> {
  try {
    return text.trim() === "" ? {} : await parse(path, text) ?? {};
  } catch {
    return undefined;
  }
}
