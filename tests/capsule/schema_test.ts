import assert from "node:assert/strict";
import { toJsonSchema } from "npm:@valibot/to-json-schema@1.8.1";
import { Ajv } from "npm:ajv@8.20.0";
import { union } from "npm:valibot@1.6.0";
import { capsuleSchema, CHECK_SCHEMAS } from "../../lib/capsule/schema.ts";
import { parseJsonc } from "../../lib/jsonc.ts";
import { FIXTURES, REPOSITORY } from "../support/project.ts";

const PUBLISHED = `${REPOSITORY}/docs/schemas/capsule.schema.json`;
const published = () => JSON.parse(Deno.readTextFileSync(PUBLISHED));

Deno.test("the published schema is the loader's (LC_UPDATE=1 rewrites it)", () => {
  const schema = { title: "lc capsule", ...toJsonSchema(capsuleSchema(union(Object.values(CHECK_SCHEMAS)))) };
  if (Deno.env.get("LC_UPDATE")) Deno.writeTextFileSync(PUBLISHED, `${JSON.stringify(schema, null, 2)}\n`);
  assert.deepEqual(published(), JSON.parse(JSON.stringify(schema)));
});

Deno.test("the published schema takes the shipped capsule, and no stray key", () => {
  const accepts = new Ajv({ allowUnionTypes: true }).compile(published());
  const text = Deno.readTextFileSync(`${FIXTURES}/capsule/draft-replies/capsule.jsonc`);
  assert.ok(accepts(parseJsonc(text, "capsule").value));
  assert.ok(!accepts(parseJsonc(text.replace('"before"', '"after"'), "capsule").value));
});

Deno.test("every field and every kind of check in the published schema is described in whole sentences", () => {
  const undescribed: string[] = [];
  JSON.stringify(published(), (_, node) => {
    const fields = Object.entries(node?.properties ?? {});
    const kinds = node?.items?.anyOf?.map((kind) => [`the kind ${kind.required[0]}`, kind]) ?? [];
    for (const [name, { description }] of [...fields, ...kinds]) {
      if (!description?.endsWith(".")) undescribed.push(name);
    }
    return node;
  });
  assert.deepEqual(undescribed, []);
});
