import { filterTerms } from "../../deal/terms.ts";
import type { Claim, Doubt, Extra, Reading, SpeechAct, TermSpan } from "../../record/reading.ts";
import { standingOfferTo } from "../../record/table.ts";
import { type Parse, parseMessage } from "../parse/parse.ts";
import { type Division, type DivisionDecision, type DivisionSetting, decideDivision } from "./decide.ts";
import { type Items, itemAt, namesOf } from "./item-names.ts";
import { backgroundOf, memoryOf, turnedFor } from "./memory.ts";
import { type DivisionProposal, divisionProposalOf } from "./proposal.ts";
import { type DivisionStatement, statementOf } from "./statement.ts";

const FLAWS = {
  partial: "They name only one item, so who gets the others is a guess.",
  overdrawn: "Their amounts do not fit what there is to divide.",
} as const;

/**
 * Reads a message about dividing `context.items`. An offer is always a whole division, as the first role's share:
 * what the message leaves out is taken from the negotiation so far, or goes to the side that it does not speak of.
 *
 * The stages: words, portions ("two of the hats"), shares (whose they are), proposal (the whole division), decide.
 */
export function readDivision(text: string, setting: DivisionSetting, parse: Parse = parseMessage(text)): Reading {
  const { speaker, table } = setting;
  const { context } = table;
  const { items = {} } = context;
  const statement = statementOf(text, items, parse.tokens);
  const memory = memoryOf(table);
  const background = backgroundOf(memory, context, speaker);
  const proposals = statement.proposals.flatMap(
    (shares) => divisionProposalOf(shares, statement.attitudes, background) ?? [],
  );
  const divisions = proposals.map(({ counts, named }): Division => {
    const terms = turnedFor(context, speaker, Object.fromEntries(counts));
    return { terms, named: filterTerms(terms, (item) => named.has(item)) };
  });
  const decision = decideDivision(divisions, statement, memory, setting);
  const { act, accepted, offers = [] } = decision;
  const commits = act === "offer" || act === "accept";
  const spans = proposals.flatMap(({ named }, index) =>
    [...named].map(([term, span]): TermSpan => ({ term, value: divisions[index]?.terms[term] ?? 0, ...span })),
  );
  const extras = commits ? extrasOf(parse, items) : [];
  const claims = statement.interests.flatMap(({ item: term, side, force, start, end }): Claim[] =>
    side === "speaker" && force === "wishes" ? [{ kind: "priority", term, start, end }] : [],
  );
  const asks = statement.isQuestion && act === "say";
  return {
    reader: "built-in divisions",
    setAside: [],
    act,
    acts: actsOf(decision, statement, asks),
    offer: offers[0] ?? null,
    ...(accepted && { accepted }),
    packages: offers.slice(1),
    tentative: commits && statement.attitudes.has("tentative"),
    spans,
    claims,
    asks: asks ? ["other"] : [],
    extras,
    doubts: [
      ...doubtsOf(decision, proposals, setting).map((doubt) => ({ ...doubt, start: 0, end: text.length })),
      ...extras.map(
        ({ start, end }): Doubt => ({ kind: "extra", why: "They bring money into the division.", start, end }),
      ),
    ],
  };
}

function actsOf({ act }: DivisionDecision, { attitudes }: DivisionStatement, asks: boolean): SpeechAct[] {
  if (act === "say") return [asks ? "ask" : "inform"];
  const refuses = act === "offer" && (attitudes.has("refuse") || attitudes.has("decline"));
  return refuses ? ["reject", act] : [act === "quit" ? "stop" : act];
}

/** Money that is no part of what is being divided. */
function extrasOf({ amounts, tokens }: Parse, items: Items): Extra[] {
  const isItem = (from: number, to: number): boolean =>
    tokens.slice(from, to).some((_, ahead) => itemAt(tokens, from + ahead, namesOf(items)));
  const money = amounts.filter(({ kind, from, to }) => kind === "money" && !isItem(from, to));
  return money.slice(0, 1).map(({ value, start, end }) => ({ label: "payment", amount: value, start, end }));
}

function doubtsOf(
  { act, accepted }: DivisionDecision,
  [proposal]: readonly DivisionProposal[],
  { speaker, table }: DivisionSetting,
): Pick<Doubt, "kind" | "why">[] {
  if (act === "offer" && proposal?.flaw) return [{ kind: "amount", why: FLAWS[proposal.flaw] }];
  const hasChoice = !table.handshake && standingOfferTo(table, speaker)?.packages !== undefined;
  return act === "accept" && !accepted && hasChoice
    ? [{ kind: "which-offer", why: "They said yes, but not to which of the offers." }]
    : [];
}
