import { wordSet } from "./word-list.ts";

/** The first word of an option that means going without, or having. */
export const ABSENT_OPTIONS = wordSet("none no without not excluded false nothing");
export const PRESENT_OPTIONS = wordSet("with yes included true allowed provided");
