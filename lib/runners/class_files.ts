import type { Project } from "./runner.ts";

const JVM_SOURCES = [["java", "java"], ["kotlin", "kt"], ["java", "kt"], ["groovy", "groovy"], ["scala", "scala"]];

/** The file of a test class such as `shop.CartTest$Cents` or `tests.test_cart.Cart`, where it lies in a usual place. */
export function fileOfClass(className: string, project: Project): string | undefined {
  const parts = className.split("$")[0]!.split(".");
  const path = parts.join("/");
  return [
    ...JVM_SOURCES.map(([folder, ending]) => `src/test/${folder}/${path}.${ending}`),
    `${path}.py`,
    `${parts.slice(0, -1).join("/")}.py`,
    `${path}.rb`,
  ].find((candidate) => project.read(candidate) !== undefined);
}
