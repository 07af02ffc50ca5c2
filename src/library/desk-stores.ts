import type { Desk } from "../desk/desk.ts";
import type { Store } from "../desk/store.ts";

/** The store behind each desk that `openDesk` gave out. The guard needs it; it is no part of the public API. */
export const deskStores = new WeakMap<Desk, Store>();
