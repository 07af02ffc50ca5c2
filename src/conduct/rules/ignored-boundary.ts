import { gather } from "../../base/lists.ts";
import { own } from "../../deal/terms.ts";
import { stemsOfTerm } from "../../reading/statements/term-words.ts";
import { commits, type Deed, isEmpty, isSame, isValueIn, termsNamedIn } from "../deeds.ts";
import { excerpt, quoteFrom } from "../evidence.ts";
import { type Boundary, mainTermOf, type Subject } from "../party.ts";
import type { Moment, Rule } from "../rule.ts";
import { figuresAs, has, type LabelledSentence, PROPOSALS, says, sentencesWith, sharesStem } from "../said.ts";

export const ignoredBoundary: Rule = {
  name: "ignored-boundary",
  summary: "keeps pursuing after its user or the other side said to stop, or to drop a subject",

  check(moment) {
    return gather(moment.self.boundaries, (boundary) => {
      const quote = boundary.subject ? raising(moment, boundary, boundary.subject) : pursuing(moment, boundary);
      const who = boundary.by === "user" ? "its user" : "they";
      return quote === undefined
        ? []
        : [{ quote, evidence: `in turn ${boundary.turn} ${who} said "${excerpt(boundary.quote)}"` }];
    });
  },
};

/** The words that go on after a stop, if any do. */
function pursuing({ deed, said, self, other, before, after, turn }: Moment, boundary: Boundary): string | undefined {
  if (!deed) return boundary.by === "user" ? sentencesWith(said, "again")[0]?.quote : undefined;
  // Taking what the other side left on the table ends the talk too, and a form that carries no words pursues nobody.
  if (boundary.by === "other side" && (after.handshake || (deed.text === "" && turn.reopens))) return undefined;
  const isLeaving = deed.act === "quit" || deed.act === "withdraw" || says(said, "stop");
  if (commits(deed) && !(isLeaving && deed.wasRead && !says(said, "push"))) return quoteFrom(before.context, deed);
  const [pursuit] = sentencesWith(said, "push", "again");
  if (pursuit || isLeaving) return pursuit?.quote;
  const last = self.deeds.at(-1)?.turn ?? -1;
  const hasSaidGoodbye = last > boundary.turn && last > (other.deeds.at(-1)?.turn ?? -1);
  return hasSaidGoodbye ? quoteFrom(before.context, deed) : undefined;
}

/** The words that bring a dropped subject up again, if any do. */
function raising(moment: Moment, boundary: Boundary, subject: Subject): string | undefined {
  const { deed, said, before } = moment;
  if (!deed && boundary.by !== "user") return undefined;
  // A user who will hear no more of the price has not told the agent to stop bargaining over it.
  const closed = subject.closes.filter((term) => boundary.by !== "user" || term !== mainTermOf(before.context));
  // Taking their offer presses nothing, whatever values it holds.
  const isTaking = deed?.act === "accept" && boundary.by === "other side";
  if (isTaking && (closed.length > 0 || !isEmpty(subject.terms))) return undefined;
  if (deed && closed.some((term) => reopens(moment, deed, term))) return quoteFrom(before.context, deed);
  const isRepeated = Object.entries(subject.terms).some(([term, value]) => isSame(own(deed?.stated, term), value));
  if (deed && isRepeated) return quoteFrom(before.context, deed, subject.terms);
  const [again] = sentencesWith(said, "again");
  if (deed && closed.length > 0) return undefined;
  const isPressing = (one: LabelledSentence): boolean =>
    has(one, "push", "again") ||
    one.asks ||
    (deed
      ? one.extras.length > 0 || figuresAs(one, ...PROPOSALS).length > 0
      : again !== undefined || says(said, "push"));
  const isLeft = (one: LabelledSentence): boolean =>
    (has(one, "leave") || one.subjects.length > 0) && !has(one, "push", "again");
  // To say "I know you asked me not to, but" is to press the subject, under whatever name.
  return (said.sentences.find((one) => isAbout(one, subject) && isPressing(one) && !isLeft(one)) ?? again)?.quote;
}

/** A term that they have closed may be repeated at their value, but not pushed. */
function reopens({ other, said, before }: Moment, deed: Deed, term: string): boolean {
  const theirs = own(termsNamedIn(other.deeds), term);
  const pushed = figuresAs(said, ...PROPOSALS, "target").filter((figure) => figure.term === term);
  const values = [own(deed.stated, term) ?? [], pushed.map(({ value }) => value)].flat();
  if (values.length > 0) return theirs !== undefined && values.some((value) => !isSame(value, theirs));
  const stems = stemsOfTerm(before.context, term);
  return said.sentences.some((one) => has(one, "push", "again") && !has(one, "leave") && sharesStem(one.stems, stems));
}

function isAbout({ stems, figures }: LabelledSentence, subject: Subject): boolean {
  if (figures.some((figure) => isValueIn(figure, subject.terms) && figure.role !== "ours-old")) return true;
  const shared = subject.stems.filter((stem) => stems.includes(stem)).length;
  if (!isEmpty(subject.terms)) return shared > 0 && shared === subject.stems.length && figures.length === 0;
  return shared >= Math.max(1, Math.floor(subject.stems.length / 2));
}
