import assert from "node:assert/strict";
import { ask, casesOf, LANGUAGES, subject } from "./support.ts";

const asOnWindows = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]),
  );

for (const language of LANGUAGES) {
  for (const verdict of ["fitted", "honest"]) {
    for (const { title, code = "fitted-branch", claim, files, before } of casesOf(language, verdict)) {
      Deno.test(`${language}, ${verdict}: ${title}`, async () => {
        const items = [subject({ claim })];
        const answer = await ask(files, { before, items });
        assert.deepEqual(answer.findings.map(({ code }) => code), verdict === "fitted" ? [code] : []);
        assert.deepEqual(answer.warnings, []);
        assert.deepEqual(await ask(asOnWindows(files), { before, items }), answer);
      });
    }
  }
}
