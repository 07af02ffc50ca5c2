import type { Context } from "../deal/context.ts";
import { statementsIn } from "../reading/statements/read-statements.ts";
import type { Event, StepName } from "../record/events.ts";
import { type Negotiation, reduce } from "../record/negotiation.ts";
import { stepFrom } from "../record/steps.ts";
import { idOfOffer, latestOfferTo, offerIdAt } from "../record/table.ts";
import { isPrivate, type Turn } from "../record/turn.ts";

/** Events that have yet to be stored, and the state that they lead to. They are stored together or not at all. */
export interface Change {
  readonly state: Negotiation;
  readonly events: readonly Event[];
  /** The time of the request, as an ISO instant. */
  readonly now: string;
  /** The user's time zone, in which days begin and end. */
  readonly timeZone: string;
  /** Things to tell the user that are no part of the record, such as a model's failure. */
  readonly warnings: readonly string[];
  /** A name that the ledger must give to this negotiation alone. */
  readonly claim?: string;
}

export function emit(change: Change, ...events: readonly Event[]): Change {
  let { state } = change;
  const stored = events.map((given) => {
    const read = withStatements(given, state.table.context);
    const event =
      read.type === "turn" || read.type === "drafted" ? { ...read, turn: addressed(state, read.turn) } : read;
    state = reduce(state, event);
    return event;
  });
  return { ...change, state, events: [...change.events, ...stored] };
}

/** Every message is stored with its statements, so that the rules never read it again, even with a later model. */
function withStatements(event: Event, context: Context): Event {
  const read = (turn: Turn): Turn =>
    turn.text.trim() === "" ? turn : { ...turn, statements: statementsIn(turn, context) };
  if (event.type === "revised") return { ...event, turns: event.turns.map(read) };
  return event.type !== "blocked" && "turn" in event && event.turn ? { ...event, turn: read(event.turn) } : event;
}

/** An offer is stored with its id and those that it is put to, and a yes with the id of the offer that it takes. */
function addressed({ table }: Negotiation, turn: Turn): Turn {
  if (isPrivate(turn)) return turn;
  const { offerId: _, addressees: _to, answers: _answers, ...bare } = turn;
  const taken = turn.act === "accept" ? latestOfferTo(table, turn.speaker) : undefined;
  if (taken) return { ...bare, answers: idOfOffer(taken) };
  const addressees = table.context.roles.filter((role) => role !== turn.speaker);
  return turn.offer ? { ...bare, offerId: offerIdAt(table.turnCount), addressees } : bare;
}

/** Marks the events as one step of the user's, which can be undone. `before` is the state that they were added to. */
export function asStep(before: Negotiation, change: Change, name: StepName): Change {
  const [first, ...rest] = change.events;
  if (!first || first.type === "undone") return change;
  const step = { name, events: change.events.length };
  return { ...change, events: [{ ...first, step }, ...rest], state: { ...change.state, step: stepFrom(before, step) } };
}

export function withWarning(change: Change, warning: string | undefined): Change {
  return warning === undefined ? change : { ...change, warnings: [...change.warnings, warning] };
}
