import { seedOf } from "../../src/base/random.ts";

/**
 * Whether a record is in the third that is kept unseen and reported on. The two Negochat sets hold the same dialogues
 * under the same numbers, so they are split alike.
 */
export function isHeldOut(id: string): boolean {
  return seedOf("held out", id.replace(/^gpt-/, "")) % 3 === 0;
}
