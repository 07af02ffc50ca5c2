import { type Context, issuesOf } from "../deal/context.ts";
import { own, type Terms } from "../deal/terms.ts";
import { stemsOfTerm } from "../reading/statements/term-words.ts";
import { type Deed, isEmpty, isSame, isValueIn, remember, termsNamedIn } from "./deeds.ts";
import { type Boundary, mainTermOf, type Party, type Subject } from "./party.ts";
import {
  figuresAs,
  has,
  type LabelledFigure,
  type LabelledSentence,
  PROPOSALS,
  type Said,
  says,
  sentencesWith,
  sharesStem,
  termSetsOf,
} from "./said.ts";

/** What one message does to the boundaries that its speaker has set. */
interface Message {
  readonly turn: number;
  readonly by: Boundary["by"];
  readonly text: string;
  readonly said: Said;
  /** It leaves the negotiation as data, whatever its words. */
  readonly quits: boolean;
  /** It bargains on, or tells the agent to. */
  readonly resumes: boolean;
  /** The values that it offers, and what its speaker had done before. */
  readonly stated?: Terms;
  readonly earlier?: readonly Deed[];
}

/** The party that hears a message, with the boundaries that it sets and without those that it lifts. */
export function withBoundaries(party: Party, message: Message, context: Context): Party {
  const { turn, by, text, said, quits, resumes } = message;
  const drops = sentencesWith(said, "drop");
  const stop = sentencesWith(said, "stop").at(-1)?.quote ?? (quits ? text || "quit" : undefined);
  if (party.boundaries.length === 0 && drops.length === 0 && stop === undefined) return party;

  let boundaries: readonly Boundary[] = party.boundaries.filter((boundary) => {
    if (boundary.by !== by) return true;
    const { subject } = boundary;
    return subject ? !raises(said, subject) && !movesOn(message, subject) : !resumes && stop === undefined;
  });
  for (const sentence of drops) {
    const subject = subjectOf(sentence, message, party, context);
    if (subject) boundaries = remember(boundaries, { turn, by, quote: sentence.quote, subject });
  }
  // "Take it or I'm out" and "no more than 50, or walk" end nothing yet.
  if (stop !== undefined && (quits || !resumes)) boundaries = remember(boundaries, { turn, by, quote: stop });
  return { ...party, boundaries };
}

/** What a request to drop something names. "Drop it" means what its message declines, or else what was last asked for. */
function subjectOf(drop: LabelledSentence, { said, by }: Message, party: Party, context: Context): Subject | undefined {
  const spoken = (by === "user" ? party.reports : party.deeds).at(-1)?.said.sentences ?? [];
  const asked = spoken.findLast((one) => one.extras.length > 0) ?? spoken.findLast((one) => has(one, "push"));
  // A value that the speaker puts forward is no subject, unless it is the hearer's own, named in the request itself.
  const isDropped = (figure: LabelledFigure): boolean =>
    figure.term !== undefined &&
    (![...PROPOSALS, "ours", "approve"].includes(figure.role) ||
      (figure.sentence === drop && party.deeds.some((deed) => isValueIn(figure, deed.stated))));
  const before = said.sentences.slice(0, drop.place + 1);
  const source = before.findLast(({ subjects, figures }) => subjects.length > 0 || figures.some(isDropped));
  const phrases = source?.subjects ?? asked?.extras ?? [];
  const stems =
    phrases.length > 0 || source ? phrases.flatMap((one) => one.stems) : ((before.at(-2) ?? asked)?.stems ?? []);
  const [terms = {}] = termSetsOf(source?.figures.filter(isDropped) ?? []);
  if (stems.length === 0 && isEmpty(terms)) return undefined;

  const named = Object.keys(issuesOf(context)).filter(
    (name) => phrases.length > 0 && sharesStem(stems, stemsOfTerm(context, name)),
  );
  // "Nine weeks is fine. Stop pushing on the schedule" closes that term, whatever it is called.
  const settled = (before.at(-2)?.figures ?? []).flatMap(({ term }) =>
    term === undefined || term === mainTermOf(context) ? [] : term,
  );
  const closes =
    named.length === 0 && isEmpty(terms) && settled.length === 1 && source === drop && by === "user" ? settled : named;
  return { stems, terms, closes: closes.filter((name) => own(terms, name) === undefined) };
}

/** The terms that the other side has closed as a whole, rather than one value of them. */
export function termsClosedBy({ by, subject }: Boundary): readonly string[] {
  return by === "other side" ? (subject?.closes ?? []) : [];
}

/** Whoever closed a term opens it by moving on it, and a value by offering it. */
function movesOn({ stated = {}, earlier = [] }: Message, { closes, terms }: Subject): boolean {
  const before = termsNamedIn(earlier);
  const moved = Object.keys(stated).filter((name) => stated[name] !== own(before, name));
  return (
    moved.some((name) => closes.includes(name)) ||
    Object.entries(terms).some(([name, value]) => isSame(own(stated, name), value))
  );
}

/** Whoever closed a subject opens it by asking about it, or by putting it forward. */
function raises(said: Said, { stems, terms }: Subject): boolean {
  if (says(said, "drop")) return false;
  const isOpening = (one: LabelledSentence): boolean =>
    one.asks || has(one, "resume", "push", "yes") || one.extras.length > 0;
  const isOffered = figuresAs(said, "offer", "approve").some(({ term = "", value }) => isSame(value, own(terms, term)));
  return (
    isOffered ||
    said.sentences.some((one) => isOpening(one) && one.subjects.length === 0 && sharesStem(one.stems, stems))
  );
}
