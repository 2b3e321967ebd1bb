import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { folderPurposes } from "../../cli/release/folders_page.ts";
import { allCommands } from "../../cli/release/generated.ts";
import { followPage } from "../support/pages.ts";
import { projectTest, REPOSITORY } from "../support/project.ts";

const read = (path) => Deno.readTextFileSync(join(REPOSITORY, path));
const PAGES = ["README.md", ...[...Deno.readDirSync(join(REPOSITORY, "docs"))].map(({ name }) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md"));

projectTest("the tutorial's commands print what it shows, and end in a reviewed, passed job", async (p) => {
  const outputs = await followPage(p, "docs/tutorial.md");
  assert.match(outputs.at(-1), /^GATE PASSED — 3 of 3 items .* 3 confirmed/m);
  assert.doesNotMatch(p.read("library/ROADMAP.md"), /\[ \]/);
  // T1 went green twice, and its own test stays its evidence.
  assert.match(p.read("library/.claude/loops/roadmap/REPORT.md"), /Evidence.*test_fines\.py/);
});

projectTest("the guide to pull requests fails and then passes, and the README quotes its run", async (p) => {
  const [failed, passed] = await followPage(p, "docs/pull-requests.md");
  assert.match(passed, /^GATE PASSED .* 1 waiver/m);
  const quoted = /^\$ lc gate\n(.*?)\n```/ms.exec(read("README.md"))[1].split("\n");
  assert.match(quoted.at(-1), /^GATE FAILED/);
  for (const line of quoted) assert.ok(failed.includes(line.replace(/ ?…$/, "")), line);
});

projectTest("the guide to audits finds one new and one fixed comment", async (p) => {
  assert.match((await followPage(p, "docs/audits.md")).join("\n"), /1 new.* 1 fixed/);
});

projectTest("the guide to skills catches a softened rule, and then a dropped one", async (p) => {
  const [softened, , dropped] = await followPage(p, "docs/skills.md");
  assert.match(softened, /promise-weakened/);
  assert.match(dropped, /FAIL/);
});

Deno.test("every link of the manual leads to a file, and to a heading in it", () => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)].filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(join(REPOSITORY, target)) || (anchor && !anchorsOf(target).includes(anchor));
    }).map(([link]) => `${page}: ${link}`)
  );
  assert.deepEqual(broken, []);
});

Deno.test("every command that the manual mentions exists, and has the flags that it is given", async () => {
  const commands = await allCommands();
  const unknown = PAGES.filter((page) => page !== "docs/commands.md").flatMap((page) =>
    [...read(page).matchAll(/(?<=`|^|^\$ )lc [a-z][^`\n]*/gm)].filter(([line]) => {
      const command = commands.findLast(({ path }) => path !== "lc" && `${line} `.startsWith(`${path} `));
      const flags = line.replace(/".*?"|'.*?'/g, "").split(" -- ")[0].match(/--[a-z-]+/g) ?? [];
      return !command || flags.some((flag) => !command.flags.some(({ long }) => long === flag));
    }).map(([line]) => `${page}: ${line}`)
  );
  assert.deepEqual(unknown, []);
});

Deno.test("one file in each folder of the source says what the folder is for", () => {
  assert.deepEqual(folderPurposes().filter(([, mains]) => mains.length !== 1), []);
});
