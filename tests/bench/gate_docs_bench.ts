import { compare } from "./measure.ts";
import { layOut, SUITE } from "./rates.ts";

export default async function (p) {
  await layOut(p, "", { seconds: 5 });
  await p.sh("git checkout -q -b docs");
  p.write("README.md", "# Post\n\nRates go by weight.\n");
  await p.commit();
  return [
    await compare({
      name: "`lc gate`, a branch that changes only docs",
      against: "one run of the suite",
      most: 1.3,
      rounds: 2,
      work: () => p.lc("gate", "--base", "main", "--suite", SUITE, "--fresh"),
      baseline: () => p.sh(SUITE),
    }),
  ];
}
