import assert from "node:assert/strict";
import { asksForTest } from "../../lib/ledger/task_wording.ts";

Deno.test("a task asks for a test only where that is all it delivers", () => {
  const tests = [
    "Write a failing test for discounts",
    "[P] [US1] Contract test for POST /orders in tests/contract/test_orders.py",
    "**Step 1:** Write the failing test",
    "Add unit and integration tests covering refunds",
  ];
  const others = [
    "Add a test runner",
    "Add test mode to the till",
    "Implement refunds and write tests for them",
    "Write tests for refunds, then fix what they find",
    "Test the till by hand",
  ];
  assert.deepEqual([...tests, ...others].filter(asksForTest), tests);
});
