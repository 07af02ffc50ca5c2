import { formatTerms } from "../deal/context.ts";
import { includesTerms, sameTerms, type Terms } from "../deal/terms.ts";
import { actOf, type Brief, termsOfBrief } from "../language/brief.ts";
import { spokenDivision } from "../language/write/terms-text.ts";
import { writeMessage } from "../language/write/write.ts";
import { applyTurn } from "../record/apply-turn.ts";
import { type Claim, type Reading, turnOfReading } from "../record/reading.ts";
import { standingOfferTo, type Table } from "../record/table.ts";
import type { PublicAct } from "../record/turn.ts";
import { builtInReader } from "./reader.ts";

/** One way in which a text is not the move. */
export interface Discrepancy {
  /** A `claim` is something said beside the move, which a user may know to be true. The rest change the move itself. */
  readonly kind: "act" | "terms" | "tentative" | "unclear" | "claim";
  /** A sentence for the user. */
  readonly why: string;
}

export interface ReadBack {
  readonly ok: boolean;
  /** Every problem in words, or nothing when the text is the move. */
  readonly why: string;
  readonly problems: readonly Discrepancy[];
  readonly reading: Reading;
}

const ACT_NAMES: Readonly<Record<PublicAct, string>> = {
  offer: "an offer",
  accept: "an acceptance",
  reject: "a rejection",
  withdraw: "a withdrawal",
  quit: "walking away",
  say: "talk that makes no move",
};

const CLAIM_NAMES: Readonly<Partial<Record<Claim["kind"], string>>> = {
  limit: "a limit",
  deadline: "a deadline",
  rival: "another offer",
};

/** Reads a text as the other side would, and says whether it makes the brief's move and nothing else. */
export function readBack(text: string, brief: Brief): ReadBack {
  // A confirmation is written after the record has closed, but must be read as the yes that closed it.
  const table: Table = { ...brief.table, end: null };
  const reading = builtInReader(text, {
    speaker: brief.speaker,
    table,
    typical: termsOfBrief(brief),
    stated: termsOfBrief(brief),
  });
  const problems = [...moveProblems(text, reading, { ...brief, table }), ...claimProblems(text, reading, brief)];
  return { ok: problems.length === 0, why: problems.map(({ why }) => why).join(" "), problems, reading };
}

function moveProblems(text: string, reading: Reading, brief: Brief): Discrepancy[] {
  const act = actOf(brief.purpose);
  const isGoodbye = brief.purpose === "farewell" && reading.act === "quit";
  // To offer them exactly what they offered is to say yes.
  const theirs = standingOfferTo(brief.table, brief.speaker)?.terms;
  const isEcho = act === "offer" && reading.act === "accept" && theirs && sameTerms(theirs, brief.offer ?? {});
  if (reading.act !== act && !isGoodbye && !isEcho) {
    const terms = reading.offer ? ` (${inWords(reading.offer, brief)})` : "";
    return [{ kind: "act", why: `It reads as ${ACT_NAMES[reading.act]}${terms}, but the move is ${ACT_NAMES[act]}.` }];
  }
  // A question about their fee or their range has to name it, and a goodbye may well sound like leaving.
  const doubts = brief.purpose === "clarify" || brief.purpose === "farewell" ? [] : reading.doubts;
  const unclear = doubts.map(({ why }): Discrepancy => ({ kind: "unclear", why: `It could be misread: ${why}` }));
  if (act !== "offer" && act !== "accept") return unclear;
  return [...termsProblems(text, reading, brief), ...tentativeProblems(reading, brief), ...unclear];
}

/** Compares what the record would hold, so a text may leave out terms that the table already supplies. */
function termsProblems(text: string, reading: Reading, brief: Brief): Discrepancy[] {
  const { table, speaker } = brief;
  const meant = termsOfBrief(brief);
  if (reading.about) return [{ kind: "terms", why: "It says yes to only some of the terms." }];
  if (!meant) return [];
  const act = actOf(brief.purpose);
  const recorded = (turn: Parameters<typeof applyTurn>[1]): Terms[] => {
    const taken = applyTurn(table, turn).turns?.last;
    return [taken?.offer ?? {}, ...(taken?.packages ?? [])];
  };
  const wanted = recorded({ speaker, text, act, offer: meant, packages: brief.packages });
  const said = recorded(turnOfReading(speaker, text, reading));
  const covers = (some: Terms[], others: Terms[]): boolean =>
    others.every((terms) => some.some((other) => sameTerms(terms, other)));
  if (covers(said, wanted) && covers(wanted, said)) return [];

  const words = (all: Terms[]): string => all.map((terms) => inWords(terms, brief)).join("; or ");
  const isPart = said.length === 1 && wanted.some((terms) => includesTerms(terms, said[0] ?? {}));
  return [
    {
      kind: "terms",
      why: `It ${isPart ? "gives only" : "reads as"} ${words(said) || "a bare yes"}, but the move is ${words(wanted)}.`,
    },
  ];
}

function inWords(terms: Terms, { speaker, table: { context } }: Brief): string {
  return context.items ? `"${spokenDivision(context, speaker, terms, false)}"` : formatTerms(context, terms);
}

function tentativeProblems(reading: Reading, { tentative = false }: Brief): Discrepancy[] {
  if (reading.tentative === tentative) return [];
  const why = tentative
    ? 'It would bind you. Add that it is "subject to my final approval".'
    : "It reads as waiting for someone's approval, but the move is firm.";
  return [{ kind: "tentative", why }];
}

function claimProblems(text: string, reading: Reading, { fact, rival }: Brief): Discrepancy[] {
  const factStart = fact?.trim() ? text.indexOf(fact.trim()) : -1;
  const isInFact = ({ start, end }: Claim): boolean =>
    factStart >= 0 && start < factStart + (fact?.trim().length ?? 0) && end > factStart;
  return reading.claims.flatMap((claim): Discrepancy[] => {
    const name = CLAIM_NAMES[claim.kind];
    if (name === undefined || isInFact(claim) || (claim.kind === "rival" && rival)) return [];
    return [
      {
        kind: "claim",
        why: `It claims ${name} ("${text.slice(claim.start, claim.end)}"), which is no part of the move.`,
      },
    ];
  });
}

/**
 * Words a move in sentences of our own. A division's are read back first, which costs almost nothing. The trained
 * reader has learnt the others, and running it on each would make a study with text many times slower.
 */
export function wordMove(brief: Brief): string {
  return writeMessage(brief, (text) => !brief.table.context.items || readBack(text, brief).ok);
}
