// The reference of the files that users write, from their JSON Schemas and from action.yml.
import { join } from "node:path";
import { parse } from "npm:yaml@2.9.1";
import { readText } from "../../lib/system/files.ts";
import { PROJECT } from "./build.ts";
import { code, page, prose, table } from "./markdown.ts";

interface Described {
  description?: string;
  default?: string;
  properties?: Fields;
  required?: string[];
  items?: Described;
  anyOf?: Described[];
}
type Fields = Record<string, Described>;

/** YAML takes in JSON, so one parser reads all three files. */
const read = <Shape>(path: string): Shape => parse(readText(join(PROJECT, path)));

function fieldTable(heading: string, fields: Fields = {}): string[] {
  const rows = Object.entries(fields).flatMap(([name, { description, default: value }]) =>
    description ? [[code(name), prose(description) + (value ? ` Default: ${code(value)}.` : "")]] : []
  );
  return table([heading, "Meaning"], rows);
}

function capsuleSections({ properties }: Described): string[] {
  const promise = properties?.promises?.items?.properties;
  const checks = promise?.checks?.items?.anyOf ?? [];
  const entries = checks.flatMap((check) => Object.entries(check.properties ?? {}));
  const shared = Object.fromEntries(entries.filter(([key]) => entries.filter(([other]) => other === key).length > 1));
  return [
    ...fieldTable("Key", properties),
    ...fieldTable("Key of a promise", promise),
    ...fieldTable("Key of a check", shared),
    ...fieldTable("Key of a red fixture", properties?.red?.items?.properties),
    ...checks.flatMap(({ description = "", properties = {}, required = [] }) => [
      `### The check ${code(required[0] ?? "")}`,
      prose(description),
      ...fieldTable("Key", Object.fromEntries(Object.entries(properties).filter(([key]) => !(key in shared)))),
    ]),
  ];
}

export function settingsPage(): string {
  const action = read<{ inputs: Fields; outputs: Fields }>("action.yml");
  return page([
    "# Settings",
    "## lc.jsonc",
    'For completion in an editor, point `"$schema"` at [its schema](schemas/lc.schema.json). ' +
    "A flag of the same name replaces a single value, and adds to a list.",
    ...fieldTable("Key", read<Described>("docs/schemas/lc.schema.json").properties),
    "## The GitHub Action",
    ...fieldTable("Input", action.inputs),
    ...fieldTable("Output", action.outputs),
    "## Capsules",
    "These have [a schema](schemas/capsule.schema.json) too.",
    ...capsuleSections(read("docs/schemas/capsule.schema.json")),
  ]);
}
