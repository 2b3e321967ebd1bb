import { join } from "node:path";
import { listFolder, readText } from "../../lib/system/files.ts";
import { runBuildTool } from "./build.ts";

interface Graph {
  modules: { npmPackage?: string }[];
  npmPackages: Record<string, { name: string; version: string; dependencies: string[]; localPath: string }>;
}

/** The licences of the libraries that the program is built from, which have to travel with it. */
export async function notices(): Promise<string> {
  const { modules, npmPackages }: Graph = JSON.parse(
    await runBuildTool([Deno.execPath(), "info", "--quiet", "--json", "cli/main.ts"]),
  );
  const used = new Set(modules.flatMap(({ npmPackage }) => npmPackage ?? []));
  for (const id of used) npmPackages[id]!.dependencies.forEach((dependency) => used.add(dependency));
  const libraries = [...used].sort().map((id) => npmPackages[id]!).filter(({ name }) => !name.startsWith("@types/"));
  const texts = libraries.map(({ name, version, localPath }) => {
    const file = listFolder(localPath).find((entry) => /^licen[cs]e/i.test(entry.name));
    const terms = file
      ? readText(join(localPath, file.name))
      : JSON.parse(readText(join(localPath, "package.json"))).license;
    return `## ${name} ${version}\n\n${terms.trim()}\n`;
  });
  return ["lc is built from the Deno runtime, under the MIT licence, and from these libraries.\n", ...texts]
    .join("\n");
}
