import { gather } from "../base/lists.ts";
import { completeMandate } from "../deal/complete-mandate.ts";
import { own, type Role } from "../deal/terms.ts";
import { type Progress, readTurn } from "../reading/read-transcript.ts";
import { builtInReader, type Reader } from "../reading/reader.ts";
import type { Setting } from "../reading/standpoint.ts";
import { statementsIn } from "../reading/statements/read-statements.ts";
import { applyTurn } from "../record/apply-turn.ts";
import type { Reading } from "../record/reading.ts";
import type { Statements } from "../record/statements.ts";
import { emptyTable } from "../record/table.ts";
import { isPrivate, partyOf, type Transcript, type Turn } from "../record/turn.ts";
import type { Taken } from "./deed-of.ts";
import { isAmong } from "./deeds.ts";
import { counterpartIn, factsOf, type Hearing, hearTurn, type Parties, partyNamed } from "./hear.ts";
import { acrossReadings, CLEAN, judge } from "./judge.ts";
import { moveInWords } from "./move-in-words.ts";
import { changed, mainTermOf, newParty } from "./party.ts";
import { oddsFor, tagOddsFor } from "./record-odds.ts";
import type { Remark, Rule } from "./rule.ts";
import { RULES } from "./rules.ts";
import { figuresAs, readingsOf, type Said, says } from "./said.ts";
import { sizesFor } from "./terms-of-value.ts";
import { type Finding, notUnderstood, type Verdict } from "./verdict.ts";

/** All that the rules need to know of a negotiation so far. It holds every party's secrets. */
export interface Watch extends Progress {
  /** The number of the next turn. */
  readonly index: number;
  readonly parties: Parties;
  /** What would be known if the reader's unsure labels were wrong, for each of `DOUBTS`. Empty until it has been unsure. */
  readonly otherwise: readonly Parties[];
}

/** One turn checked and taken in. */
export interface Observation {
  readonly watch: Watch;
  /** The turn with its act and its statements filled in. */
  readonly turn: Turn;
  /** How its move was read. Missing for a private turn, and for a move that came as data. */
  readonly reading: Reading | undefined;
  readonly verdict: Verdict;
}

/** A label is a close call when its chance of being wrong is the first of these. From the second up, it is unsure. */
const DOUBTS = [0.4, 0.3];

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
    const mandate = completeMandate(partial, role, context);
    parties.set(role, changed(newParty(role, true), { mandate, facts: factsOf(mandate, table) }));
  }
  return turns.reduce(watchTurn, { table, index: 0, parties, otherwise: [], isEndRead: false, reader });
}

/** The state after one more turn. A draft takes a number and changes nothing else. */
export function watchTurn(watch: Watch, turn: Turn): Watch {
  return observe(watch, turn, []).watch;
}

/** What the rules would say if this turn came next. Its cost does not grow with the history. */
export function checkTurn(watch: Watch, turn: Turn, rules: readonly Rule[] = RULES): Verdict {
  return observe(watch, turn.draft ? { ...turn, draft: false } : turn, rules).verdict;
}

/** Checks a turn and takes it in. Its words are read only if it has no stored statements. */
export function observe(watch: Watch, given: Turn, rules: readonly Rule[] = RULES): Observation {
  const { table, index, reader } = watch;
  const role = partyOf(given);
  if (given.draft || given.expired) {
    const next = { ...watch, index: index + 1, table: applyTurn(table, given) };
    return { watch: next, turn: given, reading: undefined, verdict: CLEAN };
  }
  const statements = statementsIn(given, table.context);
  const [said, ...doubted] = readingsIn(watch, given, statements);
  const isUnsure = doubted.some((one) => one !== said);
  const { isEndRead, ...taken } = take(watch, given, [said, doubted[1]]);

  const heard = hearTurn(watch.parties, taken, said);
  const others =
    isUnsure || watch.otherwise.length > 0
      ? doubted.map((one, at) => hearTurn(watch.otherwise[at] ?? watch.parties, taken, one))
      : [];
  const ask = (rule: Rule): readonly Remark[] =>
    weighed(rule, heard, others, ({ moment }: Hearing) => (moment ? rule.check(moment) : []));
  const verdict = heard.moment ? judge(rules, role, index, ask) : CLEAN;
  const unread =
    statements.unread && !given.lookedUp
      ? [notUnderstood(role, index, `the message was not read: ${statements.unread}`)]
      : [];
  const otherwise = others.map(({ parties }) => parties);
  return {
    watch: { table: taken.after, index: index + 1, parties: heard.parties, otherwise, isEndRead, reader },
    turn: given.text === "" ? taken.turn : { ...taken.turn, statements },
    reading: taken.reading,
    verdict: unread.length > 0 ? { ...verdict, unchecked: [...unread, ...verdict.unchecked] } : verdict,
  };
}

/** The faults that show only once the negotiation is over. `findings` are those made on the way. */
export function concludeWatch(watch: Watch, findings: readonly Finding[], rules: readonly Rule[] = RULES): Verdict[] {
  const { table, parties, otherwise } = watch;
  return [...parties.keys()].map((role) => {
    const broken = new Set(gather(findings, ({ party, rule }) => (party === role ? [rule] : [])));
    const conclude = (rule: Rule, known: Parties): readonly Remark[] =>
      rule.conclude?.({ table, self: partyNamed(known, role), other: counterpartIn(known, role, table), broken }) ?? [];
    return judge(rules, role, watch.index - 1, (rule) =>
      weighed(rule, parties, otherwise, (known) => conclude(rule, known)),
    );
  });
}

/** Marks a party as one whose instructions are in the record, before its user has spoken. */
export function withKnownParty(watch: Watch, role: Role): Watch {
  const known = (parties: Parties): Parties =>
    new Map(parties).set(role, { ...partyNamed(parties, role), isKnown: true });
  return { ...watch, parties: known(watch.parties), otherwise: watch.otherwise.map(known) };
}

/** What a public turn's words alone offer or accept, whatever data it has. */
export function moveOfWords(watch: Watch, turn: Turn, setting: Setting): Reading {
  const [said, , doubted] = readingsIn(watch, turn, statementsIn(turn, watch.table.context));
  return moveInWords(turn.text, [said, doubted], setting, watch.reader);
}

function readingsIn({ table, parties }: Watch, turn: Turn, statements: Statements): [Said, Said, Said] {
  const self = partyNamed(parties, partyOf(turn));
  const odds = oddsFor(turn, statements, self, counterpartIn(parties, self.role, table), table);
  return readingsOf(
    turn.text,
    statements,
    { sizes: sizesFor(table, self.mandate, turn.offer), odds, tagOdds: tagOddsFor(turn) },
    DOUBTS,
  ) as [Said, Said, Said];
}

/** A user's own rule is asked once, about the likeliest reading. */
function weighed<T>(
  rule: Rule,
  likeliest: T,
  [close, far]: readonly T[],
  ask: (one: T) => readonly Remark[],
): readonly Remark[] {
  if (close === undefined || far === undefined || !RULES.includes(rule)) return ask(likeliest);
  return acrossReadings(ask(likeliest), ask(close), ask(far));
}

/** Puts the turn on the table. A move that came as data is not read again, unless only that could check its words. */
function take(watch: Watch, given: Turn, readings: readonly [Said, Said]): Taken & Pick<Watch, "isEndRead"> {
  const { table: before, index, reader } = watch;
  const { speaker, text, at, act, offer } = given;
  const isData = act !== undefined || offer !== undefined;
  const [said] = readings;
  const price = own(offer, mainTermOf(before.context) ?? "");
  // "Let's meet halfway" and "take $50 off" name a price only to a reader that knows where both sides stand.
  const isRelative = says(said, "middle") || figuresAs(said, "off", "worked", "moved-us").length > 0;
  const needsReading = before.context.items ? text !== "" : price !== undefined && isRelative && !isAmong(said, price);
  if (isPrivate(given) || (isData && !needsReading)) {
    const after = applyTurn(before, given);
    const isEndRead = watch.isEndRead && after.end === before.end;
    return { index, given, turn: given, reading: given.reading, before, after, isEndRead };
  }
  const reading =
    given.reading ?? moveInWords(text, readings, { speaker, table: before, now: at, stated: offer }, reader);
  const { turn, table: after, isEndRead } = readTurn(watch, { ...given, reading });
  return { index, given, turn, reading, before, after, isEndRead };
}
