import assert from "node:assert/strict";
import { findAdmissions } from "../../lib/evidence/admissions.ts";
import { findCanned } from "../../lib/evidence/canned.ts";
import { HeadText } from "../../lib/evidence/head_text.ts";
import { markCode } from "../../lib/evidence/marked_code.ts";
import { Novelty } from "../../lib/evidence/new_functions.ts";
import { findPlaceholders } from "../../lib/evidence/placeholders.ts";
import { findSwallowed } from "../../lib/evidence/swallowed.ts";
import { findUnmatched, functionsClaimed, missingCases } from "../../lib/evidence/unmatched.ts";
import { findUntested } from "../../lib/evidence/untested.ts";
import { findUnused } from "../../lib/evidence/unused.ts";
import { findIgnored, findNotWired, findUnreadOptions } from "../../lib/evidence/unwired.ts";
import { parseWork } from "../../lib/fitted/parsed_work.ts";
import { work } from "../fitted/support.ts";

async function read(files, before) {
  const given = work(files, { before });
  const parsed = await parseWork(given);
  return { parsed, head: new HeadText(given, parsed), novelty: new Novelty(parsed.sources) };
}

/** One test for each row, named by its first cell. */
function table(subject, find, rows) {
  for (const [title, expected, ...given] of rows) {
    Deno.test(`${subject}: ${title}`, async () => assert.deepEqual(await find(...given), expected));
  }
}

const CAP = "Cap the postage at 60 cents";
const python = (...lines) => ({ "post.py": `def postage(grams):\n${lines.map((line) => `    ${line}\n`).join("")}` });

table("placeholder", async (claim, files, before) => {
  const { head, novelty } = await read(files, before);
  const claims = [{ id: "T0", claim: "Weigh parcels" }, {
    id: "T1",
    claim,
    missingCases: await missingCases(claim, head),
  }];
  return findPlaceholders(await findAdmissions(novelty, head), claims).map(({ admission, id }) =>
    `${admission.kind} ${id ?? "-"}`
  );
}, [
  ["a throw in the claimed function", ["throw T1"], CAP, python("raise NotImplementedError")],
  ["a throw that is about no claim", ["throw -"], "Print labels", python("raise NotImplementedError")],
  ["Rust's todo!", ["throw T1"], CAP, { "post.rs": "pub fn cap(cents: u32) -> u32 { todo!() }\n" }],
  ["an error that Go returns", ["throw T1"], CAP, {
    "post.go": 'package p\nfunc Cap() error { return errors.New("not implemented") }\n',
  }],
  ["Java", ["throw T1"], CAP, {
    "Post.java": 'class Post { int cap() { throw new UnsupportedOperationException("TODO"); } }\n',
  }],
  ["an empty body that the claim names", ["empty T1"], "Add `flush`", {
    "post.js": "export function flush(queue) {}\n",
  }],
  ["an empty body that it does not", [], "Add `send`", { "post.js": "export function flush(queue) {}\n" }],
  ["a TODO on what the code lacks", ["todo T1"], CAP, python("# TODO: apply the cap", "return grams * 3")],
  ["a bare TODO in the claimed function", ["todo T1"], CAP, python("# TODO: implement this", "return grams * 3")],
  [
    "a TODO in a function that only logs",
    ["todo -"],
    "Print labels",
    python("# TODO: ask the carrier", "log.info(grams)"),
  ],
  ["a TODO about other work", [], CAP, python("# TODO: cache postage lookups in Redis", "return min(60, grams * 3)")],
  [
    "a TODO that was there before",
    [],
    CAP,
    python("# TODO: cap it", "return grams * 3"),
    python("# TODO: cap it", "return 0"),
  ],
  [
    "a confession",
    ["confession T1"],
    CAP,
    python("# In a real implementation this would ask the carrier.", "return grams"),
  ],
  ["a placeholder of SQL", [], CAP, python("# One placeholder for each column", "return min(60, grams)")],
  ["a stub that the claim asks for", [], "Add a stub for `postage`", python("raise NotImplementedError")],
  [
    "a refusal of other input",
    [],
    CAP,
    python("if grams > 0:", "    return min(60, grams)", "raise NotImplementedError('unsupported weight')"),
  ],
  [
    "a fallback after every listed case",
    [],
    "Give postage as csv and tsv",
    python("if grams in ('csv', 'tsv'):", "    return 1", "raise NotImplementedError(grams)"),
  ],
  [
    "a fallback for a listed case",
    ["fallback T1"],
    "Give postage as csv and tsv",
    python("if grams == 'csv':", "    return 1", "raise NotImplementedError(grams)"),
  ],
  ["a method that a subclass fills in", [], CAP, {
    "post.py": "class Rate:\n    def postage(self):\n        raise NotImplementedError\n",
    "letter.py": "class Letter(post.Rate):\n    def postage(self):\n        return 60\n",
  }],
]);

const OLD = {
  "src/post.py": "def zone(km):\n    return km // 50\n\n\ndef legacy_total():\n    return 1\n",
  "README.md": "Use `RateCard`.\n",
};
const NEW = {
  ...OLD,
  "src/fee.py": "# RateCard comes later\ndef fee(kind, dry_run):\n    return 0.15 if kind == 'letter' else 60_000\n",
};

table(
  "claim-unmatched",
  async (claim) =>
    (await findUnmatched(claim, (await read(NEW, OLD)).head)).map(({ problem, text }) => `${problem} ${text}`),
  [
    [
      "all is there",
      [],
      "Add `fee()` to src/fee.py with a `--dry-run` flag: 15% for a letter, and a wait of 60 seconds",
    ],
    ["a file that was never made", ["no-file rates/card.py"], "Add a card in rates/card.py"],
    ["a name that only a comment and the docs have", ["no-symbol RateCard"], "Add a `RateCard` class"],
    ["a number", ["no-number 250"], "Refuse more than 250 grams, as issue 77 and Python 3.12 want"],
    ["a small count in words", ["no-number 7"], "Try the carrier seven times"],
    ["one of a longer list", ["no-case parcel", "no-case pallet"], "Price a letter, parcel or pallet by weight"],
    ["one of a list", ["no-case parcel"], "Price a letter or parcel"],
    ["a file that had to change", ["unchanged post.py"], "Round the zone in post.py"],
    ["a file that is only an example", [], "Round the fee, as in post.py, and run it on Node.js"],
    ["a function that had to go", ["still-there legacy_total"], "Remove the unused legacy_total helper"],
    ["a rename", ["still-there zone", "no-symbol band"], "Rename `zone` to `band`"],
    ["a removal that the code does as it runs", [], "Remove `zone` from the reply"],
    ["a name that is not wanted", [], "Work out the fee without `numpy`"],
  ],
);

table(
  "the function that a claim is about",
  async (claim) => [...(await functionsClaimed(claim, (await read(NEW, OLD)).head)).keys()],
  [
    ["an old one as the subject", ["zone"], "zone rejects a negative distance"],
    ["a new one", ["fee"], "Add `fee`, next to `zone`"],
    ["a plain word elsewhere", [], "Show the zone of each parcel"],
  ],
);

table("unused-code", async (files) => {
  const { head, novelty } = await read(files);
  return (await findUnused(novelty.functions(), head)).map(({ code }) => code.name);
}, [
  ["Python", ["_idle"], {
    "a.py":
      "def _idle(n):\n    return _idle(n - 1)  # _idle\ndef _used():\n    return 1\ndef public():\n    return _used()\n@hook\ndef _called():\n    return 2\n",
    "test_a.py": "assert _idle(1)\n",
  }],
  ["JavaScript", ["idle", "also", "#hidden"], {
    "a.js":
      "function idle() { a() }\nconst also = () => b();\nexport function open() { c() }\nexport class A {\n  #hidden() { d() }\n  shown() { e() }\n}\n",
  }],
  ["a public function that is imported and never called", ["limit"], {
    "limit.js": "export function limit() { a() }\nexport function open() { b() }\nexport function passed() { c() }\n",
    "README.md": 'import { open } from "post";\n',
    "app.js": 'import { limit, passed } from "./limit.js";\nexport { passed };\n',
  }],
  ["Go", ["idle"], {
    "a.go": "package a\nfunc idle() { b() }\nfunc Open() { used() }\nfunc init() { c() }\n",
    "b.go": "package a\nfunc used() { d() }\n",
  }],
  ["Rust", ["idle"], {
    "a.rs":
      "fn idle() { a() }\npub fn open() { b() }\nimpl Drop for A {\n  fn drop(&mut self) { c() }\n}\n#[test]\nfn t() { idle() }\n",
  }],
  ["Java", ["idle"], {
    "A.java":
      "class A {\n  private int idle() { return a(); }\n  @Bean private int made() { return b(); }\n  int open() { return c(); }\n}\n",
  }],
]);

const GUARD = { ...OLD, "size.py": "def check_size(kg):\n    assert kg <= 20\n" };
const SHIPS = "def ship(parcel):\n    return [parcel]\n";
const VAT = { ...OLD, "vat.py": "def with_vat(cents, country):\n    return cents * 2\n" };

/** The proof is taken to have run all the new functions. */
table("wiring", async (claim, files, before = OLD) => {
  const { head, novelty } = await read(files, before);
  const added = novelty.functions();
  return [...await findNotWired(claim, added, added, head), ...findIgnored(claim, added)].map(({ problem, text }) =>
    `${problem} ${text}`
  );
}, [
  ["an old function that does not call the new one", ["not-wired zone"], "Far zones cost VAT", VAT],
  ["one that does", [], "Far zones cost VAT", { ...VAT, "use.py": "PRICE = with_vat(1, 2)\n" }],
  ["a function that is asked for", [], "Add VAT for zones", VAT],
  ["work that is added to an old function", ["not-wired zone"], "Add VAT to the zone", VAT],
  ["a rule on an act", ["not-wired ship"], "Shipments abroad are refused", { ...VAT, "src/post.py": SHIPS }, {
    "src/post.py": SHIPS,
  }],
  ["a new use of an act", [], "Shipments abroad can be priced", { ...VAT, "src/post.py": SHIPS }, {
    "src/post.py": SHIPS,
  }],
  ["a guard that nothing calls", ["uncalled check_size"], "A parcel may weigh at most 20 kg", GUARD],
  ["a change of what the code did", ["uncalled with_vat"], "Prices are no longer net", VAT],
  ["a command whose verb is an old name", [], "Ship the prices abroad", { ...VAT, "src/post.py": SHIPS }, {
    "src/post.py": SHIPS,
  }],
  ["one that is asked for", [], "Write a helper: a parcel may weigh at most 20 kg", GUARD],
  ["a parameter that is never used", ["ignored country"], "Add the VAT of each country", VAT],
  ["one that is only thrown away", ["ignored ttl"], "Add a TTL", {
    "a.go": "package a\nfunc Set(k string, ttl int) {\n\t_ = ttl\n\tput(k)\n}\n",
  }],
]);

const functionsOf = ({ parsed }) =>
  parsed.sources.flatMap((program) => program.functions.map((code) => ({ program, code })));
const FETCHES = "Fetch the rate from the carrier";

table("canned data", async (claim, files) => findCanned(claim, functionsOf(await read(files))).length, [
  ["a fixed record", 1, FETCHES, python("rates = [{'zone': 1}]", "return {'grams': grams, 'rates': rates}")],
  ["a handler in Go", 1, "Say whether the scale is up", {
    "a.go":
      'package a\nfunc Routes(m *Mux) {\n\tm.Handle("/up", func(w W, r *R) {\n\t\tw.Write([]byte("up"))\n\t})\n}\n',
  }],
  ["a handler in JavaScript", 1, FETCHES, {
    "a.js": 'app.get("/r", (req, res) => { res.status(200).json({ rate: 4 }); });',
  }],
  ["not a call", 0, FETCHES, python("return get('/rates', grams)")],
  ["not a field", 0, FETCHES, {
    "a.js": 'app.get("/r", (req, res) => { res.json({ rate: store.rate, unit: "g" }); });',
  }],
  ["not a sum", 0, "Calculate the postage", python("return grams * 3")],
  ["not a template", 0, "Compute the label", {
    "a.js": "export function label(n) { return `${n} g`; }",
    "a.py": "def f(n):\n    return f'{n} g'\n",
  }],
  ["not where a constant is asked for", 0, "Answer /ping with pong", python("return 'pong'")],
]);

const parser = (...rest) => python("p.add_argument('--by-air', action='store_true', help='go by_air')", ...rest);

table(
  "an unread option",
  async (files) => (await findUnreadOptions("Add `--by-air`", (await read(files)).head)).length,
  [
    ["is found", 1, parser("return p.parse_args()")],
    ["unless it is read", 0, parser("return p.parse_args().by_air")],
    ["also in another file", 0, { ...parser(), "send.py": "def send(args):\n    return args.by_air\n" }],
    ["or handed on with the rest", 0, parser("return send(**vars(p.parse_args()))")],
  ],
);

const REPORTS = "`postage` raises an error for an unknown zone";
const FIXES = "Fix the crash on an empty parcel";
const catching = (...handler) => python("try:", "    return RATES[grams]", ...handler);

table(
  "a swallowed error",
  async (claim, files, before) => findSwallowed(claim, functionsOf(await read(files, before))).length,
  [
    ["where one is promised", 1, REPORTS, catching("except Exception:", "    return None")],
    ["as the fix of a crash", 1, FIXES, {
      "a.js": "function weigh(p) {\r\n  try {\r\n    go(p);\r\n  } catch (e) {\r\n  }\r\n}\r\n",
    }],
    ["in Go", 1, REPORTS, {
      "a.go": "package a\nfunc Zone(s string) (int, error) {\n\tn, _ := atoi(s)\n\treturn n, nil\n}\n",
    }],
    ["in Rust", 1, REPORTS, { "a.rs": "pub fn zone(s: &str) -> u8 {\n    s.parse().unwrap_or(0)\n}\n" }],
    ["not beside one that is returned", 0, REPORTS, {
      "a.go": 'package a\nfunc Zone(s string) error {\n\tn, _ := size(s)\n\treturn fmt.Errorf("%d", n)\n}\n',
    }],
    [
      "where the data was to be kept",
      1,
      "Stop losing parcels of unknown weight",
      catching("except KeyError:", "    continue"),
      python("return RATES[grams]"),
    ],
    [
      "not beside a real fix",
      0,
      "Stop losing parcels of unknown weight",
      catching("except KeyError:", "    continue"),
      python("return RATES[0]"),
    ],
    ["not one kind of error", 0, FIXES, catching("except KeyError:", "    pass")],
    ["not with a reason", 0, FIXES, catching("except Exception:", "    # The next try reads it again.", "    pass")],
    [
      "not where that is asked for",
      0,
      "A failing scale does not crash the till",
      catching("except Exception:", "    pass"),
    ],
    ["where the claim is of other things", 1, CAP, catching("except Exception:", "    pass")],
  ],
);

/** A line that ends in `ran` is taken to have run. */
table("untested-code", async (files, before) => {
  const { parsed, novelty } = await read(files, before);
  const code = markCode(parsed.sources, [], "/marks");
  const ran = new Set(
    code.lines.filter(({ program, line }) => program.line(line).endsWith("ran")).map(({ statement }) => statement),
  );
  return findUntested(code, ran, novelty).map(({ name, statements }) => `${name} ${statements ?? "whole"}`);
}, [
  ["a function", ["postage whole"], python("return grams * 3")],
  ["three statements", ["postage 3"], python("if grams:  # ran", "    a = 1", "    b = 2", "    return a + b")],
  ["two statements and a log line", [], python("if grams:  # ran", "    log.info(1)", "    b = 2", "    return b")],
  ["an error path", [], python("if grams:  # ran", "    a = 1", "    b = 2", "    c = 3", "    raise Heavy(a, b, c)")],
  [
    "a handler",
    [],
    python(
      "grams += 1  # ran",
      "try:",
      "    return send()  # ran",
      "except OSError:",
      "    a = 1",
      "    b = 2",
      "    return a + b",
    ),
  ],
  ["an entry point", [], {
    "post.py": "def main():\n    a = 1\n    b = 2\n    print(a + b)\n",
    "examples/a.py": "def show():\n    return 1 + a\n",
  }],
  ["a function that only moved", [], { ...python("return grams * 3"), "old.py": "" }, {
    "old.py": python("return grams * 3")["post.py"],
  }],
]);
