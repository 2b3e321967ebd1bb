// Reads the documents of a plan for `lc init`. It is loaded only where there are any, since Markdown is slow to load.
import { resolve } from "node:path";
import { parseMarkdown } from "../../extract/markdown/parse_markdown.ts";
import { withListMarkers } from "../../extract/markers.ts";
import { isTracked, pathOf, type Requirement } from "../../extract/requirement.ts";
import { splitLocation } from "../finding.ts";
import { readDocument, STDIN } from "../requirements/documents.ts";
import { stat } from "../system/files.ts";
import { type TaskOrder, taskOrderOf } from "./dependencies.ts";

/** The order of the tasks in each document that gave `rows`, whose paths are from `root`. */
export function taskOrdersOf(rows: readonly Requirement[], root: string): TaskOrder[] {
  return Array.from(Map.groupBy(rows.filter(isTracked), pathOf), ([path, tracked]) => {
    // Beside boxes, a row with an id is a story or a requirement that the tasks refer to.
    const boxes = tracked.filter(({ kind }) => kind === "task");
    const tasks = (boxes.length > 0 ? boxes : tracked).map((row) => ({ ...row, line: splitLocation(row.src).line }));
    // A pipe cannot be read a second time.
    const isFile = path !== STDIN && stat(resolve(root, path))?.isFile;
    return taskOrderOf(tasks, isFile ? parseMarkdown(withListMarkers(readDocument(resolve(root, path)))) : []);
  });
}
