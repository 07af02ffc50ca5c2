import type { Event } from "../record/events.ts";
import { type Negotiation, reduce } from "../record/negotiation.ts";

/** Events that have yet to be stored, and the state that they lead to. They are stored together or not at all. */
export interface Change {
  readonly state: Negotiation;
  readonly events: readonly Event[];
  /** The time of the request, as an ISO instant. */
  readonly now: string;
  /** Things to tell the user that are no part of the record, such as a model's failure. */
  readonly warnings: readonly string[];
  /** A name that the ledger must give to this negotiation alone. */
  readonly claim?: string;
}

export function emit(change: Change, ...events: readonly Event[]): Change {
  return { ...change, state: events.reduce(reduce, change.state), events: [...change.events, ...events] };
}

export function withWarning(change: Change, warning: string | undefined): Change {
  return warning === undefined ? change : { ...change, warnings: [...change.warnings, warning] };
}
