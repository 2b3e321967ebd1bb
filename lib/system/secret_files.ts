// Files that hold secrets, by their names. They are carried to the scratch tree, and never frozen unless git tracks them.
import { basename } from "node:path";
import { escapeRegExp } from "../words.ts";

const ENV_FILES = [".env", ".env.*", "*.env", ".envrc", ".dev.vars", ".npmrc", "*.tfvars"];

const KEY_FILES = [
  ...["rsa", "dsa", "ecdsa", "ed25519"].flatMap((kind) => [`id_${kind}`, `id_${kind}_sk`]),
  ...["pem", "key", "p8", "p12", "pfx", "ppk", "jks", "keystore", "tfstate"].map((ending) => `*.${ending}`),
  ...["json", "yaml", "yml", "toml", "ini"].flatMap((ending) => [`*credentials.${ending}`, `*secrets.${ending}`]),
  ...["service-account", "service_account", "serviceAccountKey", "client_secret"].map((start) => `${start}*.json`),
  ...["credentials", "token", "password", "api_key", "apikey", "secret"].map((name) => `*${name}.txt`),
  "credentials",
  ".netrc",
  ".htpasswd",
  ".pgpass",
  ".pypirc",
  ".git-credentials",
];

/** These show others what to fill in. */
const TEMPLATES = ["example", "sample", "template"].flatMap((word) => [`*.${word}`, `${word}.*`, `*.${word}.*`]);

function matcher(globs: readonly string[]): RegExp {
  return new RegExp(`^(${globs.map((glob) => glob.split("*").map(escapeRegExp).join(".*")).join("|")})$`);
}

const [ENV_FILE, KEY_FILE, TEMPLATE] = [ENV_FILES, KEY_FILES, TEMPLATES].map(matcher) as [RegExp, RegExp, RegExp];

/** What kind of secret the file with this base name holds, if any. */
export function secretKindOf(name: string): "variables" | "key" | undefined {
  if (TEMPLATE.test(name)) return undefined;
  return ENV_FILE.test(name) ? "variables" : KEY_FILE.test(name) ? "key" : undefined;
}

export function isSecretFile(path: string): boolean {
  return secretKindOf(basename(path)) !== undefined;
}
