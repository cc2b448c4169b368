// Waiting for what the page does in its own time.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

export const PATIENCE_MILLISECONDS = Number(process.env.PATIENCE ?? 60_000);

/** Waits until `read` gives what is expected, or matches it. */
export async function eventually(read, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (const end = Date.now() + PATIENCE_MILLISECONDS; ; await setTimeout(25)) {
    const value = await read();
    try {
      check(value, expected);
      return value;
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}
