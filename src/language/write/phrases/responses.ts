import type { Claim, Doubt, Topic } from "../../reading.ts";
import type { Bank } from "./bank.ts";

/** What their last message did. */
export const ACKNOWLEDGEMENTS = {
  firstOffer: {
    any: ["Thank you for the proposal."],
    warm: ["Thanks so much for setting that out.", "Thanks for the offer, I appreciate it."],
    neutral: ["Thanks for the offer.", "Thanks for setting that out."],
    firm: ["I've read your offer."],
  },
  movedOn: {
    any: ["Thank you for moving on {terms}."],
    warm: ["I really appreciate the movement on {terms}.", "Thanks for coming my way on {terms}."],
    neutral: ["I appreciate the movement on {terms}.", "Thanks for the movement on {terms}."],
    firm: ["I note the movement on {terms}."],
  },
  moved: {
    any: ["Thank you for coming my way."],
    warm: ["I really appreciate the movement.", "Thanks, that's a helpful step."],
    neutral: ["I appreciate the movement.", "Thanks, that's a step forward."],
    firm: ["I note the movement.", "That's a step forward."],
  },
  changed: {
    any: ["Thanks for the new proposal.", "Thank you for the revised offer."],
    warm: ["Thanks for taking another look."],
    firm: ["I've read your new proposal."],
  },
  held: {
    any: ["I understand where you stand."],
    warm: ["Thanks for being clear about where you stand.", "I do see where you're coming from."],
    neutral: ["Thanks for restating your position.", "I hear you."],
    firm: ["Your position is noted.", "I hear you."],
  },
  rejected: {
    any: ["Thanks for the straight answer."],
    warm: ["Thanks for being honest with me.", "I appreciate your telling me plainly."],
    neutral: ["Thanks for letting me know."],
    firm: ["Your answer is noted."],
  },
  wrote: {
    any: ["Thanks for your message."],
    warm: ["Thanks so much for your message.", "Thanks for taking the time to write."],
    neutral: ["Thank you for your note.", "Thanks for writing."],
    firm: ["I've read your message."],
  },
} as const satisfies Record<string, Bank>;

/** A claim is heard, and neither believed nor disputed. */
export const CLAIMS: Readonly<Partial<Record<Claim["kind"], Bank>>> = {
  limit: {
    any: ["I hear what you say about your room to move."],
    warm: ["I appreciate that this may be a stretch on your side."],
  },
  deadline: {
    any: ["I've noted what you say about timing."],
    warm: ["I understand that timing is on your mind, and I'd like to get this right for us both."],
    firm: ["I've noted your timing, though I'd rather get this right than rush it."],
  },
  rival: {
    any: ["I understand that you have options to weigh."],
    warm: ["Thanks for being open about your options."],
    firm: ["You're free to weigh your options, of course."],
  },
  priority: { any: ["It helps to know what matters to you."], warm: ["Thanks for telling me what matters to you."] },
};

export const PRIORITY_HEARD: Bank = { any: ["It helps to know how you feel about {term}."] };

/** Replies to what they asked. Where only the user knows the answer, the reply promises one and invents none. */
export const ANSWERS: Readonly<Record<Topic, Bank>> = {
  budget: {
    any: ["I'd rather keep my own numbers private and focus on the terms."],
    warm: ["I hope you don't mind if I keep my own numbers to myself."],
    neutral: ["I'd prefer to keep my own numbers to myself."],
    firm: ["I keep my own numbers private."],
  },
  call: {
    any: ["I'd prefer to keep this in writing for now, so that we both have the details to hand."],
    warm: ["It's kind of you to suggest talking, but I find it easier to keep things in writing for now."],
    firm: ["I'd like to keep this in writing."],
  },
  meet: {
    any: ["I'd like to work out the terms in writing first, and then we can talk about meeting."],
    warm: ["Thanks for suggesting that we get together. I'd like to work out the terms here first."],
    firm: ["I'd like the terms in writing before we arrange anything in person."],
  },
  reason: {
    any: [
      "As for why, I'm weighing the terms as a whole.",
      "My thinking comes from what the whole thing is worth to me.",
    ],
  },
  availability: { any: ["I'm still interested in working something out.", "I'm still open to talking."] },
  payment: {
    any: ["We can go over the payment arrangements once the terms are clear."],
    warm: ["I'm happy to go over the payment arrangements once the terms are clear."],
  },
  details: {
    any: ["I'll come back to you separately on the details you asked about."],
    warm: ["I want to get the details you asked about right, so I'll come back to you on those separately."],
  },
  other: { any: ["I'll come back to you separately on your question.", "I'll answer your question separately."] },
};

export const BEFORE_QUESTIONS: Bank = {
  any: ["Before I reply properly, I'd like to check something."],
  warm: ["I just want to be sure I've understood you."],
  neutral: ["I'd like to be sure I've understood."],
  firm: ["I need to be clear on this before we go on."],
};

/** `{term}` is the term in doubt, or "the terms". */
export const QUESTIONS: Readonly<Record<Exclude<Doubt["kind"], "extra">, Bank>> = {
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
    any: [
      "Which terms do you mean, exactly? Could you write them out in full?",
      "Could you write out the terms you mean?",
    ],
  },
  commitment: {
    any: [
      "Is that a definite answer, and if so, on exactly which terms?",
      "Are you committing to that, or still thinking it over?",
    ],
  },
  language: { any: ["Could you send that again in English, please?", "Would you mind writing that in English?"] },
  "readers-disagree": {
    any: ["Could you state exactly what you're proposing for {term}?", "Could you spell out your position on {term}?"],
  },
};

export const EXTRA_QUESTIONS = {
  priced: {
    any: [
      "You mentioned {extra}, which is new to me. Is it included or on top, and what is the all-in total?",
      "Is {extra} included in your figure or on top of it? I'd like to know the all-in total.",
    ],
  },
  unpriced: {
    any: [
      "You mentioned {extra}, which is new to me. What exactly does it involve, and does it change the total?",
      "Could you tell me exactly what {extra} involves, and whether it changes the total?",
    ],
  },
} as const satisfies Record<string, Bank>;

/** A fee or clause is named back to them only in these words, so that their text can never be put in our mouth. */
export const EXTRA_WORDS: ReadonlySet<string> = new Set(
  `activation admin administration administrative advance annual application arbitration assembly auto automatic
  auto-renewal booking break broker cancellation charge charges clause cleaning closing commission compete contract cost
  costs customs damage dealer delivery deposit destination doc document documentation down duty early exclusivity
  extended fee fees financing freight fuel handling holding inspection install installation insurance late licence license
  maintenance management minimum monthly move-in non-compete non-refundable notice onboarding order package parking payment
  penalty period pet platform prep preparation probation processing protection registration renewal restocking retainer
  rush sales security service set-up setup shipping storage subscription support surcharge tax taxes termination title
  training transfer travel upfront utilities vat warranty`.split(/\s+/),
);
