import assert from "node:assert/strict";
import { parseWork } from "../../lib/fitted/parsed_work.ts";
import { checkLoosened, testRemoved, weakTest } from "../../lib/gate/rules/weakened_checks.ts";
import { findLoosenings } from "../../lib/loosening/find_loosenings.ts";
import { isCheckByName as isCheck } from "../../lib/proof/check_names.ts";
import { judge } from "../../lib/rule.ts";
import { findLostTests } from "../../lib/test_quality/lost_tests.ts";
import { findWeakTests } from "../../lib/test_quality/weak_tests.ts";
import { casesIn, subject, work } from "../fitted/support.ts";

const baseMentions = () => Promise.resolve(false);

/** Each rule, and how it comes to see some changes. */
const OBSERVERS = [
  [checkLoosened, (changes, { proof = "" }) => findLoosenings({ changes, isCheck, commands: [proof], baseMentions })],
  [testRemoved, async (changes) => ({ lost: await findLostTests(changes, isCheck) })],
  [weakTest, async (changes, { claim, proof = "check" }) => {
    const { true: checks = [], false: sources } = Object.groupBy(changes, ({ path }) => isCheck(path));
    const items = [subject({ claim, proof, redWasLoadError: true })];
    return findWeakTests(items, await parseWork(work({}, { sources, checks, items })));
  }],
];

const asOnWindows = (text) => text && `\uFEFF${text.replaceAll("\n", "\r\n")}`;

for (const [rule, observe] of OBSERVERS) {
  for (const { title, code: words, files, before, ...item } of casesIn(`checks/${rule.code}.txt`)) {
    Deno.test(`${rule.code}: ${title}`, async () => {
      const messagesFor = async (saved) => {
        const changes = Object.keys({ ...before, ...files })
          .map((path) => ({ path, before: saved(before[path]), after: saved(files[path]) ?? "" }));
        return judge([rule], await observe(changes, item)).map(({ message }) => message);
      };
      const messages = await messagesFor((text) => text);
      assert.deepEqual(messages.map((message) => message.includes(words) || message), words ? [true] : []);
      assert.deepEqual(await messagesFor(asOnWindows), messages);
    });
  }
}
