import type { Desk, DeskWithStore } from "../desk/desk.ts";

/** The desk behind each one that `openDesk` gave. The guard needs its store and its reader, which are not public. */
export const innerDesks = new WeakMap<Desk, DeskWithStore>();
