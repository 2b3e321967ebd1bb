// Branches and tables are two spellings of one thing: entries that turn given inputs into given values.
import { elementsOf } from "../elements.ts";
import type { FunctionFlow } from "../flows.ts";
import type { Pin } from "../pins.ts";
import {
  argumentsOf,
  type Code,
  directlyWithin,
  nameOf,
  ofKind,
  parametersOf,
  partsOf,
  receiverOf,
  type Span,
  within,
} from "../../code/syntax/code.ts";
import { type Value, valueOf } from "../values.ts";
import { once } from "./detection.ts";

export interface LookupEntry {
  span: Span;
  /** Entries with one key count as one. */
  key: string;
  pins: Pin[];
  /** Those of them on what the function has worked out, which no test passes in. */
  derived?: Pin[];
  /** Undefined where it is computed. */
  value: Value | undefined;
}

export interface Lookup {
  kind: "branches" | "table";
  flow: FunctionFlow;
  entries: LookupEntry[];
  /** The name that a table goes by. */
  name?: string;
}

export function lookupsIn(flow: FunctionFlow): Lookup[] {
  return [...branchesIn(flow), ...tablesIn(flow), ...filledTablesIn(flow)];
}

/** The branches that ask about the same thing make one lookup. */
function branchesIn(flow: FunctionFlow): Lookup[] {
  const locals = once(() =>
    new Set(ofKind("bind", directlyWithin(flow.body)).flatMap(({ parts }) => within(parts[0])).map(nameOf))
  );
  const isComputed = (code: Code): boolean =>
    code.kind === "name" ? locals().has(code.name) : /^(binary|call)$/.test(code.kind) && code.parts.length > 1;
  const isDerived = ({ subject, value }: Pin): boolean =>
    subject !== undefined && !value.symbolic && isComputed(subject);
  const entries = flow.outputs.flatMap(({ code, ways, value }) =>
    ways.filter((pins) => pins.length > 0).map((pins) => ({
      ...entryOf({ from: pins.at(-1)!.span.from, to: code.to }, pins, value),
      derived: pins.filter(isDerived),
    }))
  );
  const subjectOf = ({ pins }: LookupEntry) => within(pins.at(-1)!.subject!).map(nameOf).join();
  return [...Map.groupBy(entries, subjectOf).values()].map((entries) => ({
    kind: "branches",
    flow,
    entries,
  }));
}

function entryOf(span: Span, pins: Pin[], value: Value | undefined): LookupEntry {
  return { span, key: pins.map((pin) => pin.value.key).join("\n"), pins, value };
}

function entry(span: Span, keys: (Value | undefined)[], value: Value | undefined): LookupEntry {
  return entryOf(span, keys.flatMap((key) => key ? { value: key, span } : []), value);
}

/** The entries of a map, of a map of maps, or of a list of rows that each end in their value. */
function entriesOf(table: Code, outerKeys: (Value | undefined)[] = []): LookupEntry[] {
  return (elementsOf(table) ?? []).flatMap((item) => {
    const cells = elementsOf(item) ?? [];
    if (cells.length < 2) return [];
    const last = cells.at(-1)!;
    const keys = [...outerKeys, ...cells.slice(0, -1).map(valueOf)];
    const isNested = item.kind === "pair" && last.kind === "list" &&
      last.parts.every(({ kind }) => kind === "pair");
    const whole = entry(item, keys, valueOf(last));
    return isNested && keys.length === 1
      ? [whole, ...entriesOf(last, keys).map((inner) => ({ ...inner, key: whole.key }))]
      : [whole];
  });
}

/** What a function with no parameters returns to the rest of its file. */
function providedBy({ code, outputs, program }: FunctionFlow): Code[] {
  if (!code?.name || parametersOf(code).length > 0) return [];
  const tables = outputs.filter(({ returned, code }) => returned && elementsOf(code)).map(({ code }) => code);
  return tables.length > 0 && ofKind("call", program.codes).some(({ name }) => name === code.name) ? tables : [];
}

function tablesIn(flow: FunctionFlow): Lookup[] {
  const names = new Map<Code, string>();
  const inTable = new Set<Code>();
  const tables: Lookup[] = [];
  for (const table of providedBy(flow)) names.set(table, flow.code!.name);
  for (const code of directlyWithin(flow.body)) {
    if (code.kind === "bind") {
      for (const part of directlyWithin(code.parts[1])) names.set(part, nameOf(code.parts[0]));
    }
    if (code.kind === "index" || code.kind === "member" || code.kind === "loop") {
      const owner = code.parts[code.kind === "loop" ? 1 : 0]!;
      if (elementsOf(owner)) names.set(owner, "");
    }
    if (!names.has(code) || inTable.has(code) || !elementsOf(code)) continue;
    const entries = entriesOf(flow.scope.resolve(code));
    if (entries.length === 0) continue;
    directlyWithin(code).forEach((part) => inTable.add(part));
    tables.push({ kind: "table", flow, entries, name: names.get(code) || undefined });
  }
  return tables;
}

/** Tables that are filled by `table[key] = value` or `table.put(key, value)`. */
function filledTablesIn(flow: FunctionFlow): Lookup[] {
  const filled = directlyWithin(flow.body).flatMap((code) => {
    const isPut = code.kind === "call" && /^(put|set|insert|setdefault|Store)$/.test(code.name);
    const [table, key, value] = isPut
      ? [receiverOf(code), ...argumentsOf(code)]
      : code.kind === "bind" && code.parts[0].kind === "index"
      ? [...partsOf(code.parts[0]), code.parts[1]]
      : [];
    if (!key || !value) return [];
    const [given, result] = [key, value].map((part) => valueOf(flow.scope.resolve(part)));
    return given ? [{ name: nameOf(table), ...entry(code, [given], result) }] : [];
  });
  return [...Map.groupBy(filled, ({ name }) => name)].map(([name, entries]) => ({
    kind: "table",
    flow,
    entries,
    name,
  }));
}
