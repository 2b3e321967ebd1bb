import { compare } from "./measure.ts";

function writeFiles(p, folder, amount) {
  for (let at = 0; at < amount; at++) {
    p.write(`${folder}/p${Math.floor(at / 20)}/f${at % 20}.js`, `export const n = ${at};\n`.repeat(40));
  }
}

export default async function (p) {
  writeFiles(p, "src", 20_000);
  writeFiles(p, "node_modules", 30_000);
  p.write(".gitignore", "node_modules\n");
  p.write("TODO.md", ["a", "b", "c"].map((name) => `- [ ] Write ${name}\n`).join(""));
  await p.commit();
  // The commands take no time to speak of, so all that is measured is lc's own share.
  await p.lc("init", "big", "--from", "TODO.md", "--mode", "done", "--suite", "test -d node_modules");
  for (const [at, { id }] of (await p.json("status")).remaining.entries()) {
    p.write(`tests/${at}.txt`, `${at}\n`);
    p.write(`src/${at}.txt`, `${at}\n`);
    await p.lc("green", id, "--", `cmp -s tests/${at}.txt src/${at}.txt`);
  }
  let copies = 0;
  return [
    await compare({
      name: "A second `lc gate`, with 20,000 tracked files and 30,000 in `node_modules`",
      against: "`cp -a node_modules`",
      most: 1,
      rounds: 5,
      work: () => p.lc("gate"),
      baseline: () => p.sh(`cp -a node_modules ../copy-${copies++}`),
    }),
  ];
}
