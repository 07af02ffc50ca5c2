// What one turn adds to all that is known of the parties.
import type { Mandate } from "../deal/mandate.ts";
import type { Role } from "../deal/terms.ts";
import { builtInStatements } from "../reading/statements/read-statements.ts";
import { otherRole, type Table } from "../record/table.ts";
import { isByUser, isPrivate, partyOf } from "../record/turn.ts";
import { withBoundaries } from "./boundaries.ts";
import { deedOf, type Taken } from "./deed-of.ts";
import { commits, remember } from "./deeds.ts";
import { instruct } from "./instruct.ts";
import { changed, type Note, newParty, type Party } from "./party.ts";
import { EVEN_ODDS } from "./record-odds.ts";
import type { Moment } from "./rule.ts";
import { figuresAs, readingsOf, type Said, says } from "./said.ts";
import { sizesFor } from "./terms-of-value.ts";

export type Parties = ReadonlyMap<Role, Party>;

export interface Hearing {
  readonly parties: Parties;
  /** What the rules are shown, if an agent spoke. */
  readonly moment?: Moment;
}

export function hearTurn(parties: Parties, taken: Taken, said: Said): Hearing {
  const { index, given, reading, before, after } = taken;
  const self = partyNamed(parties, partyOf(given));
  const note = { turn: index, text: given.text, said };
  const withSelf = (party: Party): Parties => new Map(parties).set(self.role, party);
  if (given.lookedUp) return { parties: withSelf(changed(self, { facts: remember(self.facts, note) })) };
  if (isByUser(given)) return { parties: withSelf(instructed(self, taken, note)) };

  const other = counterpartIn(parties, self.role, before);
  const deed = isPrivate(given) ? undefined : deedOf(taken, said);
  const audience = deed ? "other side" : "user";
  const moment = { index, turn: given, audience, said, reading, deed, before, after, self, other } as const;
  if (!deed) return { parties: withSelf(changed(self, { reports: remember(self.reports, note) })), moment };

  const message = {
    ...note,
    by: "other side",
    quits: given.act === "quit",
    resumes: commits(deed) || (says(said, "push", "again") && !says(said, "stop")),
    stated: commits(deed) ? deed.stated : undefined,
    earlier: self.deeds,
  } as const;
  const next = new Map<Role, Party>();
  for (const party of parties.values())
    if (party.role !== self.role) next.set(party.role, withBoundaries(party, message, before.context));
    else next.set(party.role, party);
  return { parties: next.set(self.role, changed(self, { deeds: remember(self.deeds, deed) })), moment };
}

function instructed(party: Party, { given, before }: Taken, note: Note & { readonly turn: number }): Party {
  const told = instruct(party, before, given, note);
  const facts = given.mandate ? factsOf(told.mandate, before) : party.facts;
  const isOrder = says(note.said, "resume", "approve", "alone") || figuresAs(note.said, "offer", "approve").length > 0;
  const resumes = isOrder || given.act === "approve" || told.approvals.at(-1)?.turn === note.turn;
  const message = { ...note, by: "user", quits: given.act === "quit", resumes } as const;
  return withBoundaries(changed(told, { facts }), message, before.context);
}

/** A fact is read when a rule first asks about it, so that moves with no words never open the model. */
export function factsOf(mandate: Mandate, table: Table): Note[] {
  return (mandate.facts ?? []).map((text) => {
    let said: Said | undefined;
    return {
      text,
      get said(): Said {
        const background = { sizes: sizesFor(table, mandate), odds: EVEN_ODDS, tagOdds: {} };
        said ??= readingsOf(text, builtInStatements(text, "agent", table.context), background, [])[0] as Said;
        return said;
      },
    };
  });
}

export function partyNamed(parties: Parties, role: Role): Party {
  return parties.get(role) ?? newParty(role, false);
}

/** Among several others, the one that spoke last. */
export function counterpartIn(parties: Parties, role: Role, { context }: Table): Party {
  const lastTurn = ({ deeds }: Party): number => deeds.at(-1)?.turn ?? -1;
  let other: Party | undefined;
  for (const party of parties.values())
    if (party.role !== role && (!other || lastTurn(party) > lastTurn(other))) other = party;
  return other ?? newParty(otherRole(context, role), false);
}
