import { type Context, contextOf } from "../deal/context.ts";
import type { Mandate } from "../deal/mandate.ts";
import { counterpartOf } from "../deal/roles.ts";
import type { Role } from "../deal/terms.ts";
import { tableOf } from "./apply-turn.ts";
import { toArray } from "./chain.ts";
import type { PublicTurn, Table } from "./table.ts";
import { isPrivate, type PublicAct, partyOf, type Turn } from "./turn.ts";

/** What a party is told besides the turns. */
interface Briefing {
  readonly id: string;
  readonly you: Role;
  readonly mandate: Mandate;
  /** Public turns of all parties together. Absent when the end is not known. */
  readonly maxTurns?: number;
  /** Where given, the only acts allowed. */
  readonly acts?: readonly PublicAct[];
  readonly seed?: number;
  /** Why the last reply was not let through. */
  readonly refused?: string;
}

/** All that one party may see, and nothing else. Making one costs the same however long the history is. */
export interface View extends Briefing {
  /** The table's context, with whatever this party alone is told. */
  readonly context: Context;
  readonly table: Table;
  /** The time of the decision as an ISO instant, when the negotiation runs by the calendar. */
  readonly now?: string;
}

/** A view as the agent protocol carries it. `turns` holds the public turns and this party's private ones. */
export interface AgentRequest extends Briefing {
  readonly context?: Partial<Context>;
  readonly turns: readonly Turn[];
}

/** An agent's next turn. With `to: "ROLE.user"` it consults the user. */
export type AgentReply = Partial<Omit<Turn, "speaker">>;

/** The roles of a request that does not list them: ours, and then whoever else has spoken or is to be expected. */
export function impliedRoles({
  you,
  mandate,
  turns,
}: Pick<Briefing, "you" | "mandate"> & { readonly turns: readonly Pick<Turn, "speaker">[] }): Role[] {
  const others = new Set(turns.map(partyOf).filter((role) => role !== you));
  return [you, ...(others.size > 0 ? others : [counterpartOf({ ...mandate, role: you })])];
}

export function viewOfRequest(request: AgentRequest): View {
  const { id, you, mandate, acts, seed, refused } = request;
  const roles = request.context?.roles ?? impliedRoles(request);
  const maxTurns = request.maxTurns ?? request.context?.maxTurns ?? mandate.maxTurns;
  const context: Context = { ...contextOf(mandate), ...request.context, roles };
  return {
    id,
    you,
    mandate,
    maxTurns,
    acts,
    seed,
    refused,
    context,
    table: tableOf({ context, turns: request.turns }),
  };
}

/** `turns` defaults to the public ones; pass `turnsSeenBy` to add the party's private ones. */
export function requestOfView(view: View, turns: readonly Turn[] = publicTurnsOf(view.table)): AgentRequest {
  const { id, you, mandate, maxTurns, acts, seed, refused, context } = view;
  return { id, you, maxTurns, acts, mandate, context, turns, seed, refused };
}

export function publicTurnsOf(table: Table): Turn[] {
  return toArray(table.turns).map(fromPublicTurn);
}

/** The turns that a party may see, built by naming what may be seen of the others'. */
export function turnsSeenBy(turns: readonly Turn[], role: Role): Turn[] {
  return turns.flatMap((turn): Turn[] => {
    if (turn.draft) return [];
    if (partyOf(turn) === role) return [turn.statements ? { ...turn, statements: undefined } : turn];
    if (isPrivate(turn)) return [];
    const { speaker, text, act, offer, packages, tentative, about, at, expiresAt, expired, reopens } = turn;
    return [withoutBlanks({ speaker, text, act, offer, packages, tentative, about, at, expiresAt, expired, reopens })];
  });
}

function fromPublicTurn({ speaker, act, text, offer, packages, tentative, about, at }: PublicTurn): Turn {
  return withoutBlanks({ speaker, act, offer, text, packages, tentative: tentative || undefined, about, at });
}

function withoutBlanks(turn: Turn): Turn {
  const { speaker, text } = turn;
  return { speaker, ...Object.fromEntries(Object.entries(turn).filter(([, value]) => value !== undefined)), text };
}
