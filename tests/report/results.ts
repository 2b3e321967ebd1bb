// Results for the renderers' tests.

export const RULES = [
  {
    code: "proof-cannot-fail",
    summary: "A proof fails on the frozen source",
    why: "Otherwise it shows nothing",
  },
];

const RED_TAIL = `    def test_rounds_half_up():
>       assert total([Decimal("0.125")]) == Decimal("0.13")
E       AssertionError: assert Decimal('0.12') == Decimal('0.13')

1 failed in 0.04s`;

export function item(id, claim, more = {}) {
  return {
    id,
    claim,
    group: "Totals",
    verdict: "PASS",
    finished: true,
    evidence: [],
    fix: [],
    docSaysDone: false,
    runs: [],
    ...more,
  };
}

function proven(id, claim, group, test, fix) {
  const command = `pytest -q tests/test_cart.py::test_${test}`;
  const failing = { command, exit: 1, passed: false, ms: 412, tail: RED_TAIL };
  const passing = { command, exit: 0, passed: true, ms: 388, tail: "1 passed in 0.02s" };
  return item(id, claim, {
    group,
    src: `docs/checkout.md:${10 + Number(id.slice(1))}`,
    basis: "red-green",
    proof: command,
    fix: [fix],
    evidence: [`tests/test_cart.py::test_${test}`],
    runs: [
      { role: "red", ...failing, time: "2027-01-04T09:12:00.000Z" },
      { role: "green", ...passing, time: "2027-01-04T09:15:00.000Z" },
      { role: "today", ...passing },
      { role: "frozen", ...failing },
    ],
  });
}

/** The least that a result can hold. */
export function bare(more = {}) {
  return {
    format: 1,
    passed: true,
    findings: [],
    warnings: [],
    exceptions: [],
    verdict: "DELIVERED",
    headline: "The branch holds",
    exitLine: "GATE PASSED — suite green",
    mode: "done",
    time: "2027-01-04T10:30:00.000Z",
    groupBy: "section",
    items: [],
    checks: [],
    decisions: [],
    metrics: [],
    notes: [],
    ...more,
  };
}

export function delivered() {
  const held = proven("T4", "An expired coupon is refused", "Coupons", "expired", "");
  return bare({
    headline: "All 5 items of the checkout job are finished",
    exitLine: "GATE PASSED — 5 of 5 items · 4 proven red→green · 1 already held · suite green · seal 3fa9c2d41b7e",
    job: "checkout",
    seal: "3fa9c2d41b7e",
    exceptions: [{ kind: "already", id: "T4", message: "Expiry was checked before the job began" }],
    items: [
      proven("T1", "Totals are rounded half up, to the cent", "Totals", "rounds_half_up", "shop/cart.py:18"),
      proven("T2", "Tax is added after discounts", "Totals", "tax_last", "shop/cart.py:31"),
      proven("T3", "A coupon can be used once per customer", "Coupons", "once", "shop/coupons.py:12"),
      { ...held, basis: "already", fix: [], runs: held.runs.slice(1, 3) },
      proven("T5", "Shipping is free from 50 euros", "Shipping", "free_shipping", "shop/shipping.py:7"),
    ],
    checks: [{
      name: "suite",
      runs: [{
        role: "today",
        command: "pytest -q",
        exit: 0,
        passed: true,
        ms: 2300,
        tail: "41 passed in 1.90s",
      }],
    }],
  });
}

/** A failed gate that fills every section and field. */
export function everything() {
  const base = delivered();
  const hollow = proven("T6", "A refund returns the tax", "Refunds", "refund_tax", "shop/refunds.py:4");
  return {
    ...base,
    passed: false,
    verdict: "NOT DELIVERED",
    headline: "6 of 11 items of the checkout job are finished",
    exitLine: "GATE FAILED — 3 findings · 6 of 11 items · next: lc red T10 -- <check>",
    findings: [
      {
        code: "proof-cannot-fail",
        id: "T6",
        message: "The proof also passes on the frozen source",
        hint: "Make the test ask for the new behaviour, then run `lc green T6`",
        location: "tests/test cart.py:40",
        detail: "1 passed in 0.02s",
      },
      { code: "no-verdict", id: "T10", message: "Nothing is recorded for it", hint: "lc red T10 -- <check>" },
      { code: "too-many-blocked", message: "1 item is blocked, and none may be", hint: "Finish it" },
    ],
    warnings: [{
      code: "fault-survived",
      id: "T2",
      message: "No test notices < for <=",
      hint: "Test the boundary",
    }],
    items: [
      ...base.items,
      { ...hollow, finished: false, runs: [hollow.runs[2], { ...hollow.runs[2], role: "frozen" }] },
      item("T7", "A refund is paid within 14 days", {
        group: "Refunds",
        kind: "constant",
        verdict: "FAIL",
        finished: false,
        evidence: ["shop/refunds.py:2"],
        docSaysDone: true,
        lenses: { code: "FAIL", docs: "PASS" },
        agreement: { agreed: 2, of: 3 },
        role: "ana",
        note: "The code says 30",
      }),
      item("T8", "Parcels are tracked", {
        group: "Shipping",
        verdict: "PARTIAL",
        finished: false,
        reason: "Returns",
        raisedFrom: "FAIL",
      }),
      item("T9", "Labels are printed", {
        group: "Shipping",
        verdict: "BLOCKED",
        reason: "No account with the carrier",
      }),
      item("T10", "Gift cards never expire", {
        group: "Coupons",
        verdict: "OPEN",
        finished: false,
        src: "docs/checkout.md:20",
      }),
      item("T11", "An empty cart costs nothing", { basis: "trusted", proof: "make check", finished: true }),
    ],
    decisions: [{
      id: "D1",
      question: "Is tax rounded per line?",
      resolution: "No, once per order",
      affects: ["T1", "tests/test_cart.py::test_lines"],
      ruleApplied: "The invoice is the reference",
      confidence: "high",
    }],
    board: {
      roles: [{ role: "ana", claimed: 7, holding: 1, messages: 2 }],
      bulletins: [{ id: "B1", fact: "Prices are stored in cents", publishedBy: "ana", scope: ["T1", "T2"] }],
      forcedReleases: [{ item: "T9", role: "ben", reason: "Its worker died" }],
    },
    metrics: [{ phase: "read", counters: { files: 12 } }, {
      phase: "fix",
      counters: { items: 6, retries: 2 },
      decision: "go on",
    }],
    notes: [".claude/loops/checkout/PROGRESS.md", ".claude/loops/checkout/findings/tax (draft).md"],
  };
}

/** These hold one of a few fixed words. Every other string in a result can come from a user. */
const FIXED = ["mode", "basis", "raisedFrom", "name", "code", "notes"];

/** `everything()`, with `text` in every string that a user can write. */
export function saturated(text) {
  return JSON.parse(JSON.stringify(everything()), function (key, value) {
    const isFixed = FIXED.includes(key) || (key === "role" && "exit" in this) || (key === "kind") ||
      (key === "verdict" && "claim" in this);
    return typeof value === "string" && !isFixed ? text : value;
  });
}

export const HOSTILE = `</pre></title><script>alert(1)</script> "><img src=x onerror=alert(1)> | \`a\` \`\`\` ]]> ` +
  "[b](//c) **d**\n# e\n\n\x1b[31m\x00\x9b\u202e";
