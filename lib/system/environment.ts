/** Runs `work` as if `lc` had been started in `cwd` with `env` added. Calls must not overlap. */
export async function withEnvironment<T>(
  cwd: string,
  env: Record<string, string>,
  work: () => Promise<T>,
): Promise<T> {
  const before = { cwd: Deno.cwd(), env: Deno.env.toObject() };
  Deno.chdir(cwd);
  for (const [name, value] of Object.entries(env)) Deno.env.set(name, value);
  try {
    return await work();
  } finally {
    for (const name of Object.keys(env)) {
      if (before.env[name] === undefined) Deno.env.delete(name);
      else Deno.env.set(name, before.env[name]);
    }
    Deno.chdir(before.cwd);
  }
}
