import { stringify } from "npm:yaml@2.9.1";
import { DEFAULT_TIMEOUT_SECONDS } from "../../limits.ts";
import { shortHash } from "../../system/hash.ts";
import type { Schedule } from "../definition.ts";
import { slug } from "../registry.ts";
import { fieldValues } from "../timing.ts";

/** Time for the checkout, the installation and the notification. */
const SET_UP_SECONDS = 15 * 60;

/** The same in every clone, and fit for a branch or a Kubernetes object. */
export function hostedName({ name }: Schedule): string {
  return slug(name) === name ? `lc-${name}` : `lc-${slug(name)}-${shortHash(name).slice(0, 6)}`;
}

/** Hosted schedulers know no weekday 7. */
export function hostedCron({ cron }: Schedule): string {
  return cron.replace(/\S+$/, (field) => field === "*" ? field : fieldValues(cron).weekdays.join(","));
}

export function hostedLimitSeconds({ timeout = DEFAULT_TIMEOUT_SECONDS }: Schedule): number {
  return timeout + SET_UP_SECONDS;
}

/** YAML that means the same to readers of version 1.1, which take a bare `no` or `1,3` for other than text. */
export function toYaml(comment: string[], ...documents: object[]): string {
  const options = { lineWidth: 0, compat: "yaml-1.1", aliasDuplicateObjects: false };
  return comment.map((line) => `# ${line}\n`).join("") +
    documents.map((document) => stringify(document, options)).join("---\n");
}
