import { type Ecosystem, firstOf, readOrEmpty } from "./ecosystem.ts";

export const goSuite: Ecosystem = {
  runBy: /\bgo\W+test\b|\b(gotestsum|ginkgo)\b/i,
  suiteIn: ({ paths }) =>
    paths.includes("go.mod") && paths.some((path) => path.endsWith("_test.go"))
      ? { command: "go test ./...", from: "go.mod" }
      : undefined,
};

export const cargoSuite: Ecosystem = {
  runBy: /\bcargo\W+(\+\S+ )?(test|nextest)\b/i,
  async suiteIn(folder) {
    const from = firstOf(folder, "Cargo.toml");
    if (!from) return undefined;
    const members = /^\s*\[workspace[.\]]/m.test(await readOrEmpty(folder, from)) ? " --workspace" : "";
    // Cargo would stop at the first test program that fails, and the gate compares all old tests.
    return { command: `cargo test${members} --no-fail-fast`, from };
  },
};

export const mavenSuite: Ecosystem = {
  runBy: /\bmvnw?\b/i,
  suiteIn: ({ paths }) =>
    paths.includes("pom.xml")
      ? { command: `${paths.includes("mvnw") ? "./mvnw" : "mvn"} test -B`, from: "pom.xml" }
      : undefined,
};

export const gradleSuite: Ecosystem = {
  runBy: /\bgradlew?\b/i,
  suiteIn(folder) {
    const from = firstOf(folder, "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts");
    return from ? { command: `${firstOf(folder, "gradlew") ? "./gradlew" : "gradle"} test`, from } : undefined;
  },
};

const RULE = /^([^\s#:=][^#:=\n]*)::?(?![:=])(.*)((?:\n(?:\t.*|#.*|if.*|else.*|endif.*|))*)/gm;

/** The recipes of a target and of all that it depends on. Undefined where there is no such target. */
function recipeOf(makefile: string, target: string): string | undefined {
  const rules = [...makefile.replace(/\r/g, "").replace(/\\\n/g, " ").matchAll(RULE)];
  const wanted = new Set([target]);
  const recipes: string[] = [];
  for (const name of wanted) {
    for (const [, , needs = "", recipe] of rules.filter(([, targets]) => targets!.split(/\s+/).includes(name))) {
      for (const need of needs.replace(/[#;].*/, "").match(/\S+/g) ?? []) wanted.add(need);
      recipes.push((/^[^#]*;(.*)/.exec(needs)?.[1] ?? "") + recipe!.replace(/^#.*/gm, ""));
    }
  }
  return recipes.length > 0 ? recipes.join("\n") : undefined;
}

export const makeSuite: Ecosystem = {
  runBy: /\bmake\b.* test\b/,
  async suiteIn(folder) {
    const from = firstOf(folder, "GNUmakefile", "makefile", "Makefile");
    const recipe = recipeOf(await readOrEmpty(folder, from), "test");
    return from && recipe !== undefined ? { command: "make test", from, recipe } : undefined;
  },
};
