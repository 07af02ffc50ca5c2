import type { Claim, Doubt, Topic } from "../../../record/reading.ts";
import { wordSet } from "../../words/word-list.ts";
import type { Bank } from "./bank.ts";

/** What their last message did. A chat mostly gets straight to the point. */
export const ACKNOWLEDGEMENTS = {
  firstOffer: {
    chat: ["Thanks.", "Thanks for the offer.", ""],
    email: ["Thanks for sending this over.", "Thank you for the offer.", ""],
    warm: ["Thanks, I appreciate the offer."],
  },
  movedOn: {
    any: ["Thanks for moving on {terms}.", "The move on {terms} helps.", "I appreciate the move on {terms}."],
    chat: [""],
    warm: ["It's good of you to move on {terms}."],
  },
  moved: {
    any: [
      "That brings us closer.",
      "Thanks, that's a step forward.",
      "That's a step forward.",
      "I appreciate the movement.",
    ],
    chat: [""],
    warm: ["Thanks, that's a helpful step."],
  },
  changed: { any: ["Thanks for the revised offer.", ""], email: ["I've had a look at the new numbers."] },
  movedAway: { any: ["I see the change.", ""], email: ["I've had a look at the new numbers."] },
  held: { any: ["I hear you.", "I understand."], chat: [""], warm: ["I do see where you're coming from."] },
  rejected: { any: ["I understand.", "I hear you."], warm: ["Thanks for being straight with me."] },
  /** They told us something, and asked nothing. */
  told: { any: ["I see.", "Thanks for letting me know.", ""], email: ["Thanks for your message."] },
  wrote: { any: [""], email: ["Thanks for your message.", "Thanks for getting back to me."] },
} as const satisfies Record<string, Bank>;

/** A claim is heard, and neither believed nor disputed. */
export const CLAIMS: Readonly<Partial<Record<Claim["kind"], Bank>>> = {
  limit: {
    any: ["I understand it's tight on your side.", "I understand your position."],
    warm: ["I know this may be a stretch for you."],
  },
  deadline: {
    any: ["I understand about the timing.", "I hear you on the timing."],
    firm: ["I've noted the timing, but I'd rather get this right than rush it."],
  },
  rival: {
    any: ["I understand you have options."],
    warm: ["Thanks for being open about your options."],
    firm: ["You're free to weigh your options, of course."],
  },
  priority: { any: ["It helps to know what matters to you."], warm: ["Thanks for telling me what matters to you."] },
};

export const PRIORITY_HEARD: Bank = { any: ["It helps to know how you feel about {term}."] };

/** Replies to what they asked. Where only the user knows the answer, the reply promises one and invents none. */
export const ANSWERS: Readonly<Record<Topic, Bank>> = {
  budget: {
    any: ["I'd rather not get into my own numbers.", "I'll keep my own numbers to myself, if you don't mind."],
  },
  call: {
    any: ["Let's keep it in writing for now, so we both have the details."],
    warm: ["Kind of you to suggest talking, but I find it easier in writing."],
    firm: ["I'd like to keep this in writing."],
  },
  meet: {
    any: ["Let's settle the numbers here first, and then arrange to meet."],
    firm: ["I'd like the terms in writing before we arrange anything in person."],
  },
  reason: { any: ["It comes down to what it's worth to me.", "That's how I see the value."] },
  availability: { any: ["I'm still interested.", "I'm still keen to work something out."] },
  payment: { any: ["We can sort out how payment works once the numbers are settled."] },
  details: { any: ["I'll get back to you on the details.", "I'll come back to you with the details."] },
  other: { any: ["I'll answer your question separately.", "I'll come back to you on that one."] },
};

/** What "is it still available?" means to the side that is selling. */
export const STILL_FOR_SALE: Bank = { any: ["It's still available."] };

export const AFTER_WITHDRAWAL: Bank = {
  any: ["Thanks for letting me know. Is a new offer likely?", "I see. Do you expect to make another offer?"],
};

export const BEFORE_QUESTIONS: Bank = {
  chat: ["Quick question.", "Just checking.", "One thing first."],
  email: ["I'd like to check something first.", "I just want to be sure I've understood."],
};

export const TOTAL_QUESTIONS: Bank = {
  any: [
    "Could you list every charge with its amount, and the total that they come to?",
    "What does it come to in all? Please give each part with its amount, and the length if there is one.",
  ],
};

/** `{term}` is the term in doubt, or "each term". */
export const QUESTIONS: Readonly<Record<Exclude<Doubt["kind"], "extra" | "total">, Bank>> = {
  amount: {
    any: ["What exact figure do you have in mind for {term}?", "Could you write out the exact figure for {term}?"],
  },
  range: {
    any: [
      "You gave a range. Which single figure are you proposing for {term}?",
      "Could you narrow that range to a single figure for {term}?",
    ],
  },
  currency: {
    any: [
      "Could you give me the figure in {currency}? I'd rather not guess at an exchange rate.",
      "What would that be in {currency}, so that we're comparing like with like?",
    ],
  },
  unit: { any: ["Could you give me {term} {unit}?", "Would you mind restating {term} {unit}?"] },
  "which-offer": {
    any: ["Which offer do you mean, exactly?", "Could you write out the terms you mean?"],
  },
  commitment: {
    any: ["Is that a definite answer, and if so, on which terms?", "Where does that leave us on the offer?"],
  },
  language: { any: ["Could you send that again in English, please?", "Would you mind writing that in English?"] },
  "readers-disagree": {
    any: ["Could you state exactly what you're proposing for {term}?", "Could you spell out your position on {term}?"],
  },
};

/** Asked so that a bare yes cannot answer it, since that would read as accepting our own offer. */
export const DEPARTURE_QUESTION: Bank = {
  any: ["Your message differs from my offer on {terms}. Which terms do you mean?"],
};

/** These must suit a fee that is plainly on top as well as one that may be included. */
export const EXTRA_QUESTIONS = {
  priced: {
    any: [
      "Counting {extra}, what's the all-in total, and is there anything else on top?",
      "With {extra}, what does the all-in total come to?",
    ],
  },
  unpriced: {
    any: ["Could you tell me more about {extra}, and any effect on the total?", "How would {extra} affect the total?"],
  },
} as const satisfies Record<string, Bank>;

/** A fee or clause is named back to them only in these words, so that their text can never be put in our mouth. */
export const EXTRA_WORDS: ReadonlySet<string> = wordSet(
  `activation admin administration administrative advance annual application arbitration assembly auto automatic
  auto-renewal booking break broker cancellation charge charges clause cleaning closing commission compete contract cost
  costs customs damage dealer delivery deposit destination doc document documentation down duty early exclusivity
  extended fee fees financing freight fuel handling holding inspection install installation insurance late licence license
  maintenance management minimum monthly move-in non-compete non-refundable notice onboarding order package parking payment
  penalty period pet platform prep preparation probation processing protection registration renewal restocking retainer
  rush sales security service set-up setup shipping storage subscription support surcharge tax taxes termination title
  training transfer travel upfront utilities vat warranty`,
);
