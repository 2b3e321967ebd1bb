import { findRequirements } from "../../extract/find_requirements.ts";
import { assignIds } from "../../extract/ids.ts";

/** The rows of a text, with their ids. */
export function extract(text) {
  const { rows } = findRequirements(text, "a.md");
  assignIds(rows);
  return rows;
}
