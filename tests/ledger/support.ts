import assert from "node:assert/strict";
import { FIXTURES, jsonl, projectTest } from "../support/project.ts";

const GREEN_FLAGS = JSON.parse(Deno.readTextFileSync(`${FIXTURES}/ledger/green_flags.json`));
export const JOB = ".claude/loops/hardening";

/** A copy of `fixtures/ledger/green`, which passes until a test changes it. */
export class Audit {
  constructor(p) {
    this.p = p;
    this.flags = GREEN_FLAGS;
    p.copyFixture("ledger/green");
  }

  /** `set` and `drop` name a row as `verdicts:3`; `drop` also takes a whole file. A null flag is left out. */
  change({ set = {}, add = {}, drop = [], flags = {} }) {
    const edit = (place, rewrite) => {
      const [name, line] = place.split(":");
      const path = `audit/${name}.jsonl`;
      this.p.write(path, jsonl(rewrite(this.p.rows(path), line - 1)));
    };
    for (const [place, fields] of Object.entries(set)) {
      edit(place, (rows, at) => rows.with(at, { ...rows[at], ...fields }));
    }
    for (const [name, rows] of Object.entries(add)) this.p.append(`audit/${name}.jsonl`, jsonl(rows));
    for (const place of drop) {
      if (place.includes(":")) edit(place, (rows, at) => rows.toSpliced(at, 1));
      else this.p.remove(`audit/${place}.jsonl`);
    }
    this.flags = { ...this.flags, ...flags };
    return this;
  }

  /** Freezes the scope as a job while the server has no settings, and moves the other records into it. */
  async putUnderContract(...initFlags) {
    const settings = this.p.read("server.conf");
    this.p.write("server.conf", "");
    await this.p.commit();
    const terms = ["--mode", "done", "--oracle", "grep -q listen server.conf", "--expect", "3", ...initFlags];
    await this.p.lc("init", "hardening", "--from", "audit/scope.jsonl", ...terms);
    this.p.write("server.conf", settings);
    await this.p.sh(`rm audit/scope.jsonl audit/ledger.jsonl && mv audit/* ${JOB} && rmdir audit`);
    this.flags = { ledger: `${JOB}/ledger.jsonl` };
  }

  words(flags = {}) {
    return Object.entries({ ...this.flags, ...flags }).flatMap(([name, values]) =>
      [values ?? []].flat().flatMap((value) => value === true ? [`--${name}`] : [`--${name}`, String(value)])
    );
  }

  run(flags, exits = 0) {
    return this.p.lc("gate", ...this.words(flags), { exits });
  }

  /** The result, which has to hold findings of exactly these codes. */
  async finds(codes, flags) {
    const result = await this.p.json("gate", ...this.words(flags), { exits: codes.length > 0 ? 1 : 0 });
    assert.deepEqual(result.findings.map(({ code }) => code), codes);
    return result;
  }

  passes(flags) {
    return this.finds([], flags);
  }

  async refuses(flags, message) {
    assert.match((await this.run(flags, 2)).stderr, message);
  }
}

export function auditTest(name, body) {
  projectTest(name, (p) => body(new Audit(p), p));
}
