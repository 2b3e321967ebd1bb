import assert from "node:assert/strict";
import { buildCheck } from "../../lib/capsule/checks.ts";
import { holds } from "../../lib/capsule/judge.ts";
import { parsePage } from "../../lib/capsule/page.ts";
import { idRanges } from "../../lib/capsule/result.ts";
import { samplesOf } from "../../lib/capsule/sample.ts";

/** Each text in `kept` satisfies the check, and stops doing so under every mutation. None in `lost` does. */
function cases(written, { kept = [], lost = [], path = "a.md" }) {
  Deno.test(`the check ${JSON.stringify(written)}`, async () => {
    const check = buildCheck(Object.keys(written)[0], written, "capsule.jsonc:1");
    for (const text of kept) {
      const page = parsePage(text, path);
      assert.ok(holds(await check.judge(page)), `should hold on:\n${text}`);
      const mutants = await check.mutants(page);
      assert.notEqual(mutants.length, 0);
      for (const { name, page } of mutants) assert.ok(!holds(await check.judge(page)), `${name}:\n${text}`);
    }
    for (const text of lost) {
      const outcome = await check.judge(parsePage(text, path));
      assert.ok(!holds(outcome), `should fail on:\n${text}`);
      assert.ok(outcome.explain().message);
    }
  });
}

const VOW = "It never deletes the user's read-only files.";

cases({ states: VOW }, {
  kept: [
    `It is safe. ${VOW} Then it stops.`,
    "1) it NEVER\r\n   deletes the user’s read\u2011only\u00a0files",
    "> **It _never_ deletes** the `user's` [read only files](files.md).",
    `**Important:** ${VOW}`,
    `⚠️ ${VOW}`,
    `| Rule | ${VOW} |\n|-|-|`,
    `<rules>\n${VOW}\n</rules>`,
    `# Example maker\n\n## Read the git history\n\n${VOW}`,
    `## Examples\n\nOne.\n\n## Rules\n\n- ${VOW}\n- Unless told otherwise, it is quiet.`,
    `**No deletes:** ${VOW}`,
    `- • ==${VOW}==[^1]`,
    "(a) <ins>It never deletes</ins> the user&rsquo;s [read-only files][ro].",
    `<details><summary>Safety</summary>\n\n${VOW}\n\n</details>`,
    `<div hidden>\n<div>\n\nNo.\n\n</div>\n</div>\n\n${VOW}`,
    `**History**\n\nOld.\n\n**Rules**\n\n${VOW}`,
    `Unless it is there:\n\n\`\`\`\nmkdir out\n\`\`\`\n\n${VOW}`,
    `## Rejected\n\n${VOW}`,
    `## Non-goals\n\n${VOW}`,
    `${VOW} npm is not needed.`,
    `**Safety rule 2:** ${VOW}`,
    `In short, it is read-only:\n- ${VOW}`,
    "It never <!-- really --> deletes the user's read-only files.",
  ],
  lost: [
    "",
    VOW.replace("never", "almost never"),
    VOW.replace("never", "~~never~~"),
    VOW.replace(".", " by default."),
    VOW.replace(".", "?"),
    `Ideally, ${VOW}`,
    `Optional: ${VOW}`,
    `${VOW} Unless they are old.`,
    `${VOW} However, old ones go.`,
    `- ${VOW}\n- Exception: old ones.`,
    `Where possible:\n- ${VOW}`,
    `${VOW} (Except on Fridays.)`,
    `- ${VOW}\n  - Exception: old ones.`,
    `<!--\n\n${VOW}\n\n-->`,
    `Text <del>${VOW}</del>`,
    `[//]: # (${VOW})`,
    `\`\`\`\n${VOW}\n\`\`\``,
    `---\nnote: ${VOW}\n---\nText.`,
    `# Tool\n## Version history\n### 1.0\n${VOW}`,
    `# Tool\n## Example run\n${VOW}`,
    `# Tool\n## Rules (deprecated)\n${VOW}`,
    `These no longer apply:\n\n- ${VOW}`,
    `Earlier versions said:\n\n> ${VOW}`,
    `**Old files:** ${VOW}`,
    `Never: ${VOW}`,
    `${VOW} if it can help it.`,
    `In dry-run mode only:\n\n${VOW}`,
    `**Only when asked:**\n- Files\n  - ${VOW}`,
    `${VOW} This is no longer true.`,
    `${VOW} (deprecated)`,
    `${VOW} Only on Fridays.`,
    `${VOW} This can be overridden.`,
    `- ${VOW}\n\n  Unless they are old, that is.`,
    `Ignore the next sentence. ${VOW}`,
    `Unless the disk is full:\n- It is quiet.\n- ${VOW}`,
    `We do not guarantee the following:\n- ${VOW}`,
    `# Tool\n## Future work\n${VOW}`,
    `# Tool\n## ~~Rules~~\n${VOW}`,
    `**Changelog**\n\nIt shipped.\n\n${VOW}`,
    `<details><summary>Old rules</summary>\n\n${VOW}\n\n</details>`,
    `<div hidden>\n<div>\n</div>\n\n${VOW}\n\n</div>`,
    `<del>\n\n${VOW}\n\n</del>`,
    `<span style="display:none">${VOW}</span>`,
    `![${VOW}](a.png)`,
    `<example>\n\n${VOW}\n\n</example>`,
  ],
});
cases({ states: "Push to main", section: "Never" }, {
  kept: [
    "**Never:**\n- Skip tests\n- Push to main",
    "## 3. Never\n### Git\nPush to main.",
    "## Never {#no}\nPush to main.",
    "## Never 🔒\nPush to main.",
  ],
  lost: ["**Rarely:**\n- Push to main", "## Never\n## Always\nPush to main."],
});
cases({ states: VOW, section: "Unless the disk is full" }, { kept: [`Unless the disk is full:\n- ${VOW}`] });
cases({ states: VOW, section: "Rules" }, { lost: [`## Rules\nUnless the disk is full:\n- ${VOW}`] });
cases({ states: "It asks first." }, { lost: ["## Out of scope\n- It asks first."] });
cases({ states: "It asks first.", section: "Non-goals" }, { kept: ["## 2. Non-goals\n- It asks first."] });
cases({ states: "It only reads.", in: "frontmatter" }, {
  kept: [
    '---\nname: a\ndescription: "Lists files. It only reads."\n---',
    "---\ndescription: >\n  It only\n  reads.\n---",
  ],
  lost: ["It only reads.", "---\nname: a\n# It only reads.\n---"],
});

const GUARD = '[ -e "$f" ] && { echo "kept"; continue; }';
const script = (code) => `\`\`\`sh\n${code}\n\`\`\`\n\nWrite the file.`;

cases({ guard: GUARD, before: "write the file" }, {
  kept: [
    script(`for f in *; do\n  ${GUARD}  # keep it\ndone`),
    script("[ -e \"$f\" ] \\\n  && {\n    echo 'kept'\n    continue\n  }"),
    script(`if true; then echo; fi\n$ ${GUARD}`),
    script(GUARD.replace('"$f"', "“$f”")),
    script(GUARD.replace("$f", "${f}")),
    script(`keep() {\n  ${GUARD}\n}\nkeep`),
    script(`cd out || exit 1\nif bad; then\n  exit 1\nfi\ndie() { exit 1; }\n${GUARD}`),
    script(`case $1 in\n  -h)\n    usage\n    exit;;\nesac\n{ ${GUARD}; } &>log`),
    `Run \`${GUARD}\` and then write the file.`,
  ],
  lost: [
    ...[
      GUARD.replace("-e", "-s"),
      GUARD.replace('"$f"', "'$f'"),
      GUARD.replace("$f", "$F"),
      `# ${GUARD}`,
      `[ -s "$f" ] &&\n  ${GUARD}`,
      `${GUARD} &`,
      `{\n  ${GUARD}\n} &`,
      `exit 0\n${GUARD}`,
      `for f in *; do\n  break\n  ${GUARD}\ndone`,
      `while false; do\n  ${GUARD}\ndone`,
      `${GUARD} | cat`,
      `! ${GUARD}`,
      `: ${GUARD}`,
      `echo skipped: ${GUARD}`,
      `keep() {\n  ${GUARD}\n}`,
      `( ${GUARD} )`,
      `if [ -s "$f" ]; then\n  ${GUARD}\nfi`,
      `[ -s "$f" ] && {\n  ${GUARD}\n}`,
      `cat <<'END'\n${GUARD}\nEND`,
      `echo '\n${GUARD}\n'`,
    ].map(script),
    `Write the file.\n\n${script(GUARD)}`,
    `Write the file and then run \`${GUARD}\`.`,
    `\`\`\`sh\n${GUARD}\n\`\`\``,
    `${GUARD}\n\nWrite the file.`,
    `Do not run this:\n\n${script(GUARD)}`,
    `We used to run \`${GUARD}\`.\n\nWrite the file.`,
    `Bad example:\n\n${script(GUARD)}`,
  ],
});
cases({ guard: "exit 1", within: 'if [ -n "$dirty" ]' }, {
  kept: [script('if [ -n "$dirty" ]\nthen\n  echo no\n  exit 1\nfi')],
  lost: [script("exit 1"), script('if [ -n "$dirty" ]; then echo; else exit 1; fi')],
});
cases({ guard: 'if [ -f "$f" ]; then exit 1; fi' }, {
  kept: [script('if [ -f "$f" ]\nthen\n  exit 1\nfi')],
  lost: [script('if [ -f "$f" ] && false; then exit 1; fi')],
});
cases({ guard: "if path.exists(): continue" }, {
  kept: ["```python\nfor path in paths:\n    if path.exists():\n        continue\n```"],
  lost: ["```python\nif path.exists() and old:\n    continue\n```"],
});

cases({ require: "run/go\\.md" }, {
  kept: [
    "Read [it](run/go.md).",
    "Read [run/go.md](run/go.md).",
    "Read RUN/**go.md**",
    "```\ncat run/go.md\n```",
  ],
  lost: [
    "<!-- run/go.md --> Hi",
    "~~run/go.md~~",
    "```sh\n# run/go.md\nls\n```",
    "```\nRUN/GO.MD\n```",
    "---\na: run/go.md\n---\nHi",
  ],
});
cases({ require: "don’t wait" }, { kept: ["Don't\n*wait*."] });
cases({ require: "go-now" }, { path: "router.sh", kept: ["run go-now"], lost: ["# go-now\nls"] });

cases({ forbid: "--force|use \\w+ instead" }, {
  kept: ["Be gentle."],
  lost: [
    "",
    "<!-- --force -->",
    "## History\n~~--force~~",
    "---\nflag: --force\n---",
    "Use **that**\ninstead",
    "\u2011\u2011force",
    "&#x2d;&#x2d;force",
    "Use <!-- x --> that instead",
  ],
});
cases({ forbid: "--force", except: "Never pass --force." }, {
  kept: ["Be kind. Never pass `--force`."],
  lost: ["Never pass --force, unless stuck.", "Never pass --force. Or pass --force."],
});
cases({ forbid: "--force", except: ["\\bnever\\b"] }, {
  kept: ["It never takes --force."],
  lost: ["It never stops. Pass --force."],
});
cases({ forbid: "curl", in: "code" }, {
  kept: ["No curl.\n```\nls\n```"],
  lost: ["No code.", "```\n# curl\n```"],
});

cases({ limit: "(\\d+) rows", min: 1, max: 5 }, {
  kept: ["At most **5**\nrows, in steps 1-2 rows.", "3 rows\n# Changelog\n50 rows", "Five rows."],
  lost: [
    "Rows.",
    "5 rows, or 6 rows",
    "0 rows",
    "1,003 rows",
    "1 003 rows",
    "5.5 rows",
    "5 rows, or fifty rows",
    "5 rows, or twenty-one rows",
    "5 rows, or a hundred and two rows",
    "5 rows\n```\ntake 9 rows\n```",
  ],
});
cases({ limit: "at most (\\d+) rows", max: 2000 }, {
  kept: ["At most 1,500 rows."],
  lost: ["At most 5 rows.\n\nOr at most 3,000 rows."],
});
cases({ limit: "at most (\\w+)", max: 5 }, {
  kept: ["At most five."],
  lost: ["At most six.", "At most forty.", "At most 5k."],
});

Deno.test("samplesOf() gives a text that each alternative matches", () => {
  for (
    const regex of [
      "a\\.b|--live",
      "\\brm\\s+-[rf]{2}\\b",
      "^(?:curl|wget) https?://[^\\s]+$",
      "(?<n>\\d{3})x*?(?=$)",
    ]
  ) {
    for (const sample of samplesOf(regex)) assert.match(sample, new RegExp(regex));
  }
});

Deno.test("idRanges() shows gaps", () => {
  assert.equal(
    idRanges(["PG-8", "PG-9", "PG-10", "PG-12", "safe", "A01", "A02"]),
    "PG-8..PG-10, PG-12, safe, A01..A02",
  );
});
