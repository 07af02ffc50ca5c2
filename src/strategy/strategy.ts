import type { Move } from "../record/move.ts";
import type { View } from "../record/view.ts";

/** Decides one move from one party's view. The same view always gives the same move. */
export type Strategy = (view: View) => Move;
