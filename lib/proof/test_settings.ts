// A runner's settings may share a file with much else. These functions move just that part between two versions.
import { basename } from "node:path";
import { iniOptions, iniSections } from "../ini.ts";

/** Gives `host` with the test settings of `donor`, or undefined where it has the same. A missing file is empty. */
type Transplant = (donor: string, host: string, path: string) => Promise<string | undefined>;
type Table = Record<string, unknown>;

const isSame = (some: unknown, other: unknown): boolean => JSON.stringify(some) === JSON.stringify(other);

const inPyproject: Transplant = async (donor, host) => {
  const { parse, stringify } = await import("npm:smol-toml@1.9.1");
  const [from, onto] = [parse(donor), parse(host)];
  const [wanted, { pytest, ...others }] = [(from.tool as Table | undefined)?.pytest, { ...onto.tool as Table }];
  return isSame(wanted, pytest) ? undefined : stringify({ ...onto, tool: { ...others, pytest: wanted } });
};

const inSetupCfg: Transplant = (donor, host) => {
  const [wanted, present] = [donor, host].map((text) => iniSections(text).find(({ name }) => name === "tool:pytest"));
  const isKept = isSame(wanted && iniOptions(wanted), present && iniOptions(present));
  return Promise.resolve(isKept ? undefined : `${host.replace(present?.text ?? "", "")}\n${wanted?.text ?? ""}`);
};

function inJson(...keys: string[]): Transplant {
  return async (donor, host, path) => {
    if (host === "") return undefined;
    const { editJsonc, parseJsonc } = await import("../jsonc.ts");
    const [from, onto] = [donor || "{}", host].map((text) => parseJsonc(text, path).value) as [Table, Table];
    // Old tests do not cover new code, so a floor for coverage would fail honest work. `check-loosened` watches it.
    const withoutFloor = (settings: unknown): unknown =>
      settings && JSON.parse(JSON.stringify(settings, (key, value) => key === "coverageThreshold" ? undefined : value));
    const changed = keys.filter((key) => !isSame(withoutFloor(from[key]), withoutFloor(onto[key])));
    return changed.length === 0
      ? undefined
      : changed.reduce((text, key) => editJsonc(text, [key], withoutFloor(from[key])), host);
  };
}

/** Vitest reads the `test` field of Vite's settings. */
const inViteConfig: Transplant = async (donor, host, path) => {
  const { Program } = await import("../code/program.ts");
  const [from, onto] = [(await Program.of(path, donor))!, (await Program.of(path, host))!];
  const [wanted, present] = [from, onto].map((program) =>
    program.codes.find((code) =>
      code.kind === "pair" && program.textOf(code.parts[0]) === "test" && code.parts[1].kind === "list"
    )?.parts[1]
  );
  const text = wanted ? from.textOf(wanted) : "{}";
  return present && onto.textOf(present) !== text
    ? host.slice(0, present.from) + text + host.slice(present.to)
    : undefined;
};

const TRANSPLANTS: [RegExp, Transplant][] = [
  [/^pyproject\.toml$/, inPyproject],
  [/^setup\.cfg$/, inSetupCfg],
  [/^package\.json$/, inJson("jest", "mocha", "ava", "tap")],
  [/^deno\.jsonc?$/, inJson("test")],
  [/^vite\.config\.[cm]?[jt]s$/, inViteConfig],
];

export function mayHoldTestSettings(path: string): boolean {
  return TRANSPLANTS.some(([names]) => names.test(basename(path)));
}

/** The text `host` with the test settings of `donor`. Undefined where they are the same, or one does not parse. */
export async function withTestSettingsOf(path: string, donor: string, host: string): Promise<string | undefined> {
  try {
    return await TRANSPLANTS.find(([names]) => names.test(basename(path)))?.[1](donor, host, path);
  } catch {
    return undefined; // The runner will say what is wrong with it.
  }
}
