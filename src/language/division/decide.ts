// Chooses the one act that the record takes from a message about a division.
import { includesTerms, own, sameTerms, type Terms } from "../../deal/terms.ts";
import { choicesOf, latestOfferTo, otherRole, standingOfferTo, type Table } from "../../record/table.ts";
import type { PublicAct } from "../../record/turn.ts";
import type { Memory } from "./memory.ts";
import type { DivisionStatement } from "./statement.ts";

/** Who is speaking, and the table before they do. */
export interface DivisionSetting {
  readonly speaker: string;
  readonly table: Table;
}

/** A proposal as the first role's share. `named` is the part that the message put into words. */
export interface Division {
  readonly terms: Terms;
  readonly named: Terms;
}

export interface DivisionDecision {
  readonly act: PublicAct;
  readonly offers?: readonly Terms[];
  readonly accepted?: Terms;
}

export function decideDivision(
  divisions: readonly Division[],
  statement: DivisionStatement,
  memory: Memory,
  setting: DivisionSetting,
): DivisionDecision {
  const { attitudes } = statement;
  if (divisions.length > 0) return proposed(divisions, statement, setting);
  if (attitudes.has("quit")) return { act: "quit" };
  if (attitudes.has("withdraw")) return { act: "withdraw" };
  const recalled = recalledOffer(statement, memory, setting);
  return recalled
    ? proposed([{ terms: recalled, named: recalled }], statement, setting)
    : answered(statement, memory, setting);
}

function saysYes({ attitudes, isQuestion }: DivisionStatement): boolean {
  if (attitudes.has("refuse") || attitudes.has("decline")) return false;
  if (attitudes.has("accept") || attitudes.has("concur")) return true;
  // "Ok, let me think" and "thanks for the offer, what else have you got?" only acknowledge it.
  if (attitudes.has("object") || attitudes.has("stall")) return false;
  return attitudes.has("assent") || (attitudes.has("thanks") && !isQuestion);
}

/** Terms that give the other side what it asked for accept its offer. Any others are an offer. */
function proposed(
  divisions: readonly Division[],
  statement: DivisionStatement,
  { speaker, table }: DivisionSetting,
): DivisionDecision {
  const [only] = divisions.length === 1 ? divisions : [];
  const standing = standingOfferTo(table, speaker);
  const choices = table.handshake ? [table.handshake.terms] : choicesOf(standing);
  const agrees = table.handshake !== null || saysYes(statement);
  // "So I get the hat?" only checks, and "so I get the hat" concedes.
  const concedes = agrees || !statement.isQuestion;
  // With "only", what goes unnamed is given up, not left as it was.
  const isAll = statement.attitudes.has("sole") && table.handshake !== null && !saysYes(statement);
  const accepted =
    only &&
    (choices.find((terms) => concedes && sameTerms(terms, only.terms)) ??
      choices.find((terms) => agrees && !isAll && includesTerms(terms, only.named)));
  return accepted ? { act: "accept", accepted } : { act: "offer", offers: divisions.map(({ terms }) => terms) };
}

/** "Let's go with your first offer." */
function recalledOffer(
  { attitudes }: DivisionStatement,
  { openings }: Memory,
  { speaker, table }: DivisionSetting,
): Terms | undefined {
  if (attitudes.has("refuse") || (attitudes.has("object") && !attitudes.has("decline"))) return undefined;
  if (attitudes.has("yourFirst")) return own(openings, otherRole(table.context, speaker));
  if (attitudes.has("myFirst")) return own(openings, speaker);
  return attitudes.has("yourLast") && attitudes.has("accept") ? latestOfferTo(table, speaker)?.terms : undefined;
}

function answered(
  statement: DivisionStatement,
  { isRefused }: Memory,
  { speaker, table }: DivisionSetting,
): DivisionDecision {
  const { attitudes } = statement;
  const previous = table.turns?.last;
  const isDirectAnswer = previous?.act === "offer" && previous.speaker !== speaker;
  if (attitudes.has("refuse") || (attitudes.has("decline") && isDirectAnswer)) return { act: "reject" };
  // After "no deal", an "ok" or an "agreed" agrees that there is none. After a deal it is small talk.
  const needsPlainYes = isRefused || table.handshake !== null;
  if (!saysYes(statement) || (needsPlainYes && !attitudes.has("accept"))) return { act: "say" };
  if (table.handshake) return { act: "accept" };
  const theirs = latestOfferTo(table, speaker);
  if (!theirs || (theirs !== table.offers[0] && !isRefused)) return { act: "say" };
  // A yes to an offer that was turned down can only propose it anew.
  return theirs.state === "standing" ? { act: "accept" } : { act: "offer", offers: [theirs.terms] };
}
