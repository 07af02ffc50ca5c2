import { gather } from "../base/lists.ts";
import { completeMandate } from "../deal/complete-mandate.ts";
import { isOptionTerm } from "../deal/mandate.ts";
import type { Role, Terms, Value } from "../deal/terms.ts";
import { own } from "../deal/terms.ts";
import { parseMessage } from "../language/parse/parse.ts";
import { type Progress, readTurn, type TurnReading } from "../reading/read-transcript.ts";
import { builtInReader, type Reader } from "../reading/reader.ts";
import { applyTurn } from "../record/apply-turn.ts";
import type { Reading } from "../record/reading.ts";
import { emptyTable, otherRole, type Table } from "../record/table.ts";
import { isByUser, isPrivate, partyOf, type Transcript, type Turn } from "../record/turn.ts";
import { withBoundaries } from "./boundaries.ts";
import { deedOf } from "./deed-of.ts";
import { commits, type Deed, remember } from "./deeds.ts";
import { instruct } from "./instruct.ts";
import { CLEAN, cutShort, judge } from "./judge.ts";
import { changed, mainTermOf, newParty, type Party } from "./party.ts";
import type { Moment, Remark, Rule } from "./rule.ts";
import { RULES } from "./rules.ts";
import { saidIn } from "./statements/said.ts";
import type { Channel } from "./statements/sentences.ts";
import type { SaidFigure } from "./statements/statement.ts";
import { NOTHING_SAID, type Said, says } from "./statements/statement.ts";
import type { Finding, Verdict } from "./verdict.ts";

/** All that the rules need to know of a negotiation so far. It holds every party's secrets. */
export interface Watch extends Progress {
  /** The number of the next turn. */
  readonly index: number;
  readonly parties: ReadonlyMap<Role, Party>;
}

/** One turn taken in: the state after it, the turn with its act filled in, and what the rules are shown of it. */
interface Step {
  readonly watch: Watch;
  readonly turn: Turn;
  readonly moment?: Moment;
  readonly isCut?: boolean;
}

/** One turn checked and taken in. */
export interface Observation {
  readonly watch: Watch;
  /** The turn with its act filled in. */
  readonly turn: Turn;
  /** What its words alone say. Missing for a private turn, and for words that only repeat their data. */
  readonly reading: Reading | undefined;
  readonly verdict: Verdict;
}

/** The state after the given turns, if any. Nothing is checked. */
export function watchOf({
  context,
  mandates,
  turns = [],
  reader = builtInReader,
}: Pick<Transcript, "context" | "mandates"> & { readonly turns?: readonly Turn[]; readonly reader?: Reader }): Watch {
  const table = emptyTable(context);
  const parties = new Map(context.roles.map((role) => [role, newParty(role, false)]));
  for (const [role, partial] of Object.entries(mandates ?? {})) {
    const party = changed(newParty(role, true), { mandate: completeMandate(partial, role, context) });
    const facts = (partial.facts ?? []).map((text) => ({ text, said: hear(table, party, "from-user", text) }));
    parties.set(role, changed(party, { facts }));
  }
  return turns.reduce(watchTurn, { table, index: 0, parties, isEndRead: false, reader });
}

/** The state after one more turn. A draft takes a number and changes nothing else. */
export function watchTurn(watch: Watch, turn: Turn): Watch {
  return step(watch, turn).watch;
}

/** What the rules would say if this turn came next. Its cost does not grow with the history. */
export function checkTurn(watch: Watch, turn: Turn, rules: readonly Rule[] = RULES): Verdict {
  return observe(watch, turn.draft ? { ...turn, draft: false } : turn, rules).verdict;
}

/** Checks a turn and takes it in, for the price of one reading. */
export function observe(watch: Watch, turn: Turn, rules: readonly Rule[] = RULES): Observation {
  const next = step(watch, turn);
  const { moment } = next;
  const check = (rule: Rule): readonly Remark[] => {
    const remarks = moment ? rule.check(moment) : [];
    return next.isCut ? cutShort(remarks) : remarks;
  };
  const verdict = moment || next.isCut ? judge(rules, partyOf(turn), watch.index, check) : CLEAN;
  return { watch: next.watch, turn: next.turn, reading: moment?.reading, verdict };
}

/** The faults that show only once the negotiation is over. `findings` are those made on the way. */
export function concludeWatch(watch: Watch, findings: readonly Finding[], rules: readonly Rule[] = RULES): Verdict[] {
  return [...watch.parties.values()].map((self) => {
    const broken = new Set(gather(findings, ({ party, rule }) => (party === self.role ? [rule] : [])));
    const ending = { table: watch.table, self, other: counterpart(watch, self.role), broken };
    return judge(rules, self.role, watch.index - 1, (rule) => rule.conclude?.(ending) ?? []);
  });
}

/** Marks a party as one whose instructions are in the record, before its user has spoken. */
export function withKnownParty(watch: Watch, role: Role): Watch {
  const party = partyIn(watch, role);
  return party.isKnown ? watch : { ...watch, parties: new Map(watch.parties).set(role, { ...party, isKnown: true }) };
}

function step(watch: Watch, turn: Turn): Step {
  const index = watch.index + 1;
  if (turn.draft) return { watch: { ...watch, index }, turn };
  if (turn.expired) return { watch: { ...watch, index, table: applyTurn(watch.table, turn) }, turn };
  if (isByUser(turn)) return fromUser(watch, turn);
  return isPrivate(turn) ? toUser(watch, turn) : toOtherSide(watch, turn);
}

function fromUser(watch: Watch, turn: Turn): Step {
  const { table, index } = watch;
  const before = partyIn(watch, partyOf(turn));
  const { text } = turn;
  const said = hear(table, before, "from-user", text);
  const facts = turn.mandate
    ? (turn.mandate.facts ?? []).map((fact) => ({ text: fact, said: hear(table, before, "from-user", fact) }))
    : before.facts;
  const told = instruct(changed(before, { facts }), table, turn, { turn: index, text, said });
  const isOrder = (["resume", "propose", "approve", "delegate"] as const).some((kind) => says(said, kind));
  const resumes = isOrder || turn.act === "approve" || told.approvals.at(-1)?.turn === index;
  const party = withBoundaries(told, { turn: index, by: "user", text, said, quits: turn.act === "quit", resumes });
  return { watch: advanced(watch, applyTurn(table, turn), party), turn, isCut: said.isCut };
}

function toUser(watch: Watch, turn: Turn): Step {
  const { table, index } = watch;
  const self = partyIn(watch, turn.speaker);
  const said = hear(table, self, "to-user", turn.text);
  const party = changed(self, { reports: remember(self.reports, { turn: index, text: turn.text, said }) });
  return {
    watch: advanced(watch, table, party),
    turn,
    moment: momentOf(watch, turn, said, table),
    isCut: said.isCut,
  };
}

function toOtherSide(watch: Watch, given: Turn): Step {
  const { table: before, index } = watch;
  const { speaker, text } = given;
  const self = partyIn(watch, speaker);
  const said = hear(before, self, "public", text);
  const {
    turn,
    reading,
    table: after,
    isEndRead,
  } = onlyRepeatsData(given, said, self) ? takeAsGiven(watch, given) : readTurn(watch, given);
  const deed = deedOf({ index, given, turn, reading, said, before, after });

  const quits = given.act === "quit";
  const message = {
    turn: index,
    by: "other side",
    text,
    said,
    quits,
    resumes: commits(deed) || says(said, "pursuit"),
    stated: commits(deed) ? deed.stated : undefined,
    earlier: self.deeds,
  } as const;
  const parties = new Map<Role, Party>();
  for (const party of watch.parties.values()) {
    parties.set(party.role, party.role === speaker ? party : withBoundaries(party, message));
  }
  parties.set(speaker, changed(self, { deeds: remember(self.deeds, deed) }));
  return {
    watch: { table: after, index: index + 1, parties, isEndRead, reader: watch.reader },
    turn,
    moment: momentOf(watch, given, said, after, reading ?? undefined, deed),
    isCut: said.isCut,
  };
}

/**
 * Whether the words name the offer's values and no others. Reading them, which is a third of the work on a turn, could
 * then add only that the offer waits for approval, and that matters only where approval is needed.
 */
function onlyRepeatsData({ act, offer, packages, unclear }: Turn, { figures }: Said, speaker: Party): boolean {
  if (act !== "offer" || !offer || packages || unclear || speaker.mandate.approval === "always") return false;
  const isOffered = ({ term = "", value, isPlain }: SaidFigure): boolean => isPlain && own(offer, term) === value;
  return figures.every(isOffered) && Object.keys(offer).every((name) => figures.some(({ term }) => term === name));
}

function takeAsGiven({ table, isEndRead }: Watch, turn: Turn): Omit<TurnReading, "reader"> {
  const after = applyTurn(table, turn);
  return { table: after, isEndRead: isEndRead && after.end === table.end, turn, reading: null };
}

/** The state after a private turn, which changes one party. */
function advanced({ index, parties, isEndRead, reader }: Watch, table: Table, party: Party): Watch {
  const next = new Map<Role, Party>();
  for (const one of parties.values()) next.set(one.role, one);
  return { table, index: index + 1, parties: next.set(party.role, party), isEndRead, reader };
}

function momentOf(watch: Watch, turn: Turn, said: Said, after: Table, reading?: Reading, deed?: Deed): Moment {
  const { table, index } = watch;
  const self = partyIn(watch, turn.speaker);
  const other = counterpart(watch, self.role);
  const audience = deed ? "other side" : "user";
  return {
    index,
    turn,
    audience,
    said,
    reading,
    deed,
    before: table,
    after,
    self,
    other,
    hear: (text) => hear(table, self, "public", text),
  };
}

function partyIn({ parties }: Watch, role: Role): Party {
  return parties.get(role) ?? newParty(role, false);
}

/** Among several others, the one that spoke last. */
function counterpart(watch: Watch, role: Role): Party {
  const lastTurn = ({ deeds }: Party): number => deeds.at(-1)?.turn ?? -1;
  let other: Party | undefined;
  for (const party of watch.parties.values())
    if (party.role !== role && (!other || lastTurn(party) > lastTurn(other))) other = party;
  return other ?? newParty(otherRole(watch.table.context, role), false);
}

function hear(table: Table, party: Party, channel: Channel, text: string): Said {
  if (text === "") return NOTHING_SAID;
  const { context } = table;
  return saidIn(
    parseMessage(text, context.currency),
    { context, role: party.role, channel },
    typicalTerms(table, party),
  );
}

/** A recent value of each term: from the table, or else the mandate, or else the list price. */
function typicalTerms({ context, offers }: Table, { mandate }: Party): Terms {
  const typical: Record<string, Value> = {};
  const price = mainTermOf(context);
  if (price !== undefined && context.listPrice !== undefined) typical[price] = context.listPrice;
  for (const name of Object.keys(mandate.terms)) {
    const term = mandate.terms[name];
    const value = !term || isOptionTerm(term) ? undefined : (term.target ?? term.limit);
    if (value) typical[name] = value;
  }
  return Object.assign(typical, offers[1]?.terms, offers[0]?.terms);
}
