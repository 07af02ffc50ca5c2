import type { Brief } from "../brief.ts";
import { askPriority, introduce, nameTrade, tellFact, tellPriority, tellRival } from "./explain.ts";
import { ENDINGS, GREETINGS, MOVES, SIGN_OFFS, TENTATIVE_ACCEPTANCE, TENTATIVE_OFFER } from "./phrases/moves.ts";
import { BEFORE_QUESTIONS } from "./phrases/responses.ts";
import { acknowledge, answerQuestions, askAboutDoubts, hearClaim } from "./respond.ts";
import { stateMove } from "./state-move.ts";
import type { Voice } from "./voice.ts";

/** How much a wording risks being misread. The writer gives these up one by one until the message reads back. */
export interface Liberties {
  /** Terms in a sentence, rather than each under its name. */
  readonly spoken: boolean;
  /** Words and figures that are not the move's: the user's fact, a rival's terms, the name of a new fee. */
  readonly quotes: boolean;
  /** Sentences about the terms: the trade, and priorities. */
  readonly reasons: boolean;
}

type Paragraph = readonly string[];

/** One wording of the brief. */
export function compose(brief: Brief, say: Voice, liberties: Liberties): string {
  const body = paragraphsOf(brief, say, liberties)
    .filter((sentences) => sentences.length > 0)
    .map(joinSentences);
  if (brief.style.channel === "chat") return joinSentences(body);
  const greeting = `${[say(GREETINGS), ...(brief.addressee ? [brief.addressee] : [])].join(" ")},`;
  const signOff = [say(SIGN_OFFS), ...(brief.signature ? [brief.signature] : [])].join(",\n");
  return [greeting, ...body, signOff].join("\n\n");
}

function paragraphsOf(brief: Brief, say: Voice, liberties: Liberties): Paragraph[] {
  const { purpose, tentative } = brief;
  const move = (): string => stateMove(brief, say, !liberties.spoken);
  switch (purpose) {
    case "open":
    case "counter":
    case "hold":
    case "restate":
      return offerParagraphs(brief, say, liberties);
    case "accept":
    case "confirm":
      return [
        purpose === "accept" && brief.table.turns?.last.act === "offer" ? acknowledge(brief, say) : [],
        [tentative ? stateMove({ ...brief, purpose: "accept" }, say, !liberties.spoken) : move()],
        tentative ? [say(TENTATIVE_ACCEPTANCE), say(ENDINGS.accept)] : [say(ENDINGS.confirm)],
      ];
    case "decline":
    case "walk-away":
      return [[move(), say(ENDINGS[purpose])]];
    case "withdraw":
    case "farewell":
      return [[move()]];
    case "clarify": {
      const questions = askAboutDoubts(brief.table.context, brief.answering, say, liberties.quotes);
      const asked = questions.length > 0 ? questions : [say(MOVES.clarify)];
      return [
        [...acknowledge(brief, say), ...answerQuestions(brief, say)],
        [say(BEFORE_QUESTIONS), ...asked],
      ];
    }
    case "wait":
      return [[...response(brief, say), move()]];
    case "answer":
    case "invite": {
      const question = liberties.reasons ? askPriority(brief, say) : [];
      const ending = purpose === "answer" && question.length > 0 ? question : [move(), ...question];
      return [response(brief, say), [...disclosures(brief, say, liberties), ...ending]];
    }
  }
}

function offerParagraphs(brief: Brief, say: Voice, liberties: Liberties): Paragraph[] {
  const question = liberties.reasons ? askPriority(brief, say) : [];
  const ending = brief.packages?.length
    ? ENDINGS.packages
    : brief.purpose === "restate"
      ? ENDINGS.restate
      : ENDINGS.offer;
  const move = stateMove(brief, say, !liberties.spoken);
  // The trade is that of the first package, and would be untrue of the others.
  const trade =
    liberties.reasons && !brief.packages?.length && brief.purpose !== "restate" ? nameTrade(brief, say) : [];
  return [
    [...response(brief, say), ...disclosures(brief, say, liberties)],
    [move, ...trade],
    [
      ...(brief.tentative ? [say(TENTATIVE_OFFER)] : []),
      ...(question.length > 0 || move.endsWith("?") ? question : [say(ending)]),
    ],
  ];
}

function response(brief: Brief, say: Voice): string[] {
  const thanks = brief.purpose === "restate" ? [] : acknowledge(brief, say);
  const heard = hearClaim(brief, say);
  // Two sentences in a row that begin alike sound like a machine.
  const isDouble = heard.some((sentence) => thanks[0]?.startsWith(sentence.slice(0, "Thank".length)));
  return [...introduce(brief, say), ...(isDouble ? [] : thanks), ...heard, ...answerQuestions(brief, say)];
}

function disclosures(brief: Brief, say: Voice, { quotes, reasons }: Liberties): string[] {
  return [
    ...(quotes ? tellFact(brief) : []),
    ...tellRival(brief, say, quotes),
    ...(reasons ? tellPriority(brief, say) : []),
  ];
}

/** Sentences run on, except after a list. */
function joinSentences(sentences: Paragraph): string {
  const endsInList = (text: string): boolean => /\n(- |Option ).*$/.test(text);
  return sentences.reduce((text, sentence) => `${text}${endsInList(text) ? "\n\n" : " "}${sentence}`);
}
