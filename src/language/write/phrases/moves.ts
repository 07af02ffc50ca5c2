import type { Purpose } from "../../brief.ts";
import type { Bank } from "./bank.ts";

/** The sentence that makes each move. `{terms}` stands last or before a question mark, so that it can become a list. */
export const MOVES: Readonly<Record<Purpose, Bank>> = {
  open: {
    warm: ["To get us started, I'd like to propose {terms}.", "I'd be happy to do {terms}."],
    neutral: ["I'd like to propose {terms}.", "To start with, I can do {terms}."],
    firm: ["My proposal is {terms}.", "I propose {terms}."],
  },
  counter: {
    any: ["I can do {terms}."],
    warm: ["I'd be happy to do {terms}.", "How about {terms}?", "I'd like to suggest {terms}.", "Could we do {terms}?"],
    neutral: [
      "I'd like to propose {terms}.",
      "What I can do is {terms}.",
      "I'd suggest {terms}.",
      "My proposal is {terms}.",
    ],
    firm: ["My proposal is {terms}.", "I propose {terms}.", "I'm prepared to do {terms}.", "My offer is {terms}."],
  },
  hold: {
    any: ["My offer is still {terms}."],
    warm: ["For now, I'd like to stay at {terms}.", "I'd still be happy to do {terms}.", "I can still do {terms}."],
    neutral: ["I'd like to stay at {terms}.", "I can still do {terms}.", "My proposal is still {terms}."],
    firm: ["My offer stands at {terms}.", "I'm staying at {terms}.", "My offer remains {terms}."],
  },
  restate: {
    any: ["To sum up, my offer is {terms}.", "In full, my proposal is {terms}."],
    warm: ["Just so we both have the same picture, I'm proposing {terms}."],
    neutral: ["So that we both have the same picture, I'm proposing {terms}."],
    firm: ["To be clear, my offer is {terms}."],
  },
  accept: {
    warm: ["That works for me, and I'm happy to accept {terms}.", "Yes, I'm glad to accept {terms}."],
    neutral: ["That works for me. I accept {terms}.", "Yes, I accept {terms}."],
    firm: ["I accept {terms}.", "Agreed. I accept {terms}."],
  },
  confirm: {
    warm: ["I'm happy to confirm that we have a deal. I accept {terms}.", "Good news: it's a deal. I accept {terms}."],
    neutral: ["I can confirm that we have a deal. I accept {terms}.", "It's a deal. I accept {terms}."],
    firm: ["Confirmed. I accept {terms}.", "We have a deal. I accept {terms}."],
  },
  decline: {
    warm: ["I'm sorry, but I'm going to decline those terms.", "I'm afraid those terms don't work for me."],
    neutral: ["I've decided to decline those terms.", "Those terms don't work for me."],
    firm: ["I decline those terms.", "That doesn't work for me."],
  },
  withdraw: {
    warm: ["I'm sorry, but I'm withdrawing my offer.", "With apologies, I withdraw my offer."],
    neutral: ["I'm withdrawing my offer.", "Please note that I withdraw my offer."],
    firm: ["I withdraw my offer.", "My offer is withdrawn."],
  },
  "walk-away": {
    warm: [
      "I'm sorry we couldn't make it work, but I've decided to walk away.",
      "I've enjoyed talking, but I'm going to walk away from this one.",
    ],
    neutral: ["I've decided to walk away from this one.", "We haven't found common ground, so I'm going to walk away."],
    firm: ["I'm walking away.", "I'm ending the negotiation here."],
  },
  clarify: {
    any: ["Could you set out exactly what you're proposing?", "Could you spell out the full terms you have in mind?"],
  },
  answer: {
    any: ["Let me know how you'd like to go on.", "Tell me where you'd like to take it from here."],
    warm: ["I'd be glad to hear your thoughts."],
    neutral: ["I look forward to your thoughts."],
    firm: ["Let me know where you stand."],
  },
  invite: {
    any: ["What terms do you have in mind?", "What would you propose?"],
    warm: ["I'd love to hear what you have in mind. What would you suggest?"],
    neutral: ["Could you tell me what you'd propose?"],
    firm: ["Please send me your proposal."],
  },
  wait: {
    any: ["I haven't decided yet, and I'll write when I have."],
    warm: ["I'm still thinking it over, and I appreciate your patience.", "Please bear with me while I think it over."],
    neutral: ["I'm still thinking it over, and will get back to you.", "I need a little more time to decide."],
    firm: ["I'm still considering it.", "I'll get back to you once I've decided."],
  },
  farewell: {
    warm: ["Thank you for your time, and all the best.", "Thanks for letting me know. I wish you all the best."],
    neutral: ["Thank you for your time.", "Thanks for letting me know."],
    firm: ["Thank you for your time.", "Noted, thank you."],
  },
};

/** A first offer, from the side that pays and from the side that is paid. */
export const OPENINGS: Readonly<Record<"low" | "high", Bank>> = {
  low: {
    warm: ["I'd like to offer {terms}.", "I'd be happy to offer {terms}."],
    neutral: ["I'd like to offer {terms}.", "I can offer {terms}."],
    firm: ["My offer is {terms}.", "I'm offering {terms}."],
  },
  high: {
    warm: ["I'd be happy to do {terms}.", "I'd like to propose {terms}."],
    neutral: ["I'd like to propose {terms}.", "I'm asking for {terms}."],
    firm: ["I'm asking for {terms}.", "My proposal is {terms}."],
  },
};

/** Someone being hired asks for terms, where a trader offers them. */
export const REQUESTS: Bank = {
  any: ["I'm looking for {terms}."],
  warm: ["I'd like to ask for {terms}.", "Would you consider {terms}?"],
  neutral: ["I'd like to ask for {terms}.", "I'd like to propose {terms}."],
  firm: ["I'm asking for {terms}.", "I propose {terms}."],
};

/** `{terms}` is a whole clause here: "I get 2 books and you get the hat". */
export const DIVISIONS: Readonly<Record<"offer" | "hold" | "accept", Bank>> = {
  offer: {
    any: ["Here's my proposal: {terms}.", "I suggest this split: {terms}."],
    warm: ["How about this: {terms}.", "Here's an idea: {terms}."],
    neutral: ["I'd like to propose this: {terms}."],
    firm: ["My offer is this: {terms}."],
  },
  hold: { any: ["My proposal is still this: {terms}.", "I'd like to stay with this split: {terms}."] },
  accept: {
    any: ["Deal, I accept: {terms}.", "Agreed, I accept: {terms}."],
    warm: ["That works for me, and I'm happy to accept: {terms}."],
  },
};

export const PACKAGES: Bank = {
  any: ["I can offer a choice:"],
  warm: ["Here are some ways we could do it, and I'd be happy with whichever suits you:"],
  neutral: ["Here are some ways we could do it:"],
  firm: ["I propose one of these:"],
};

export const TENTATIVE_OFFER: Bank = {
  any: ["This is subject to my final approval.", "The offer is subject to my final confirmation."],
  warm: ["Just so you know, this is subject to my final confirmation."],
  firm: ["Any deal is subject to my final approval."],
};

export const TENTATIVE_ACCEPTANCE: Bank = {
  any: ["This is still subject to my final approval.", "For now, that's subject to my final confirmation."],
};

/** How a message ends, for the purposes that need an ending. */
export const ENDINGS = {
  offer: {
    any: ["Let me know what you think."],
    warm: [
      "How does that sound?",
      "Would that work for you?",
      "I'd love to hear what you think.",
      "What do you think?",
    ],
    neutral: ["Would that work for you?", "What do you think?", "I look forward to your reply."],
    firm: ["Let me know where you stand.", "I look forward to your answer.", "Does that work for you?"],
  },
  packages: { any: ["Which suits you best?", "Which would you prefer?", "Let me know which is closest for you."] },
  restate: { any: ["Could you confirm that this is right?", "Is that how you understand it too?"] },
  accept: { any: ["I'll be in touch shortly.", "I'll get back to you soon."] },
  confirm: {
    any: ["Please let me know the next steps."],
    warm: ["Thank you for working this out with me."],
    neutral: ["Thanks for working through it with me."],
  },
  decline: {
    any: ["I'm open to hearing another proposal."],
    warm: ["I'd still be glad to hear another idea."],
    neutral: ["I'm happy to keep talking."],
  },
  "walk-away": { any: ["Thank you for your time."], warm: ["Thanks for your time, and all the best."] },
} as const satisfies Record<string, Bank>;

export const GREETINGS: Bank = { warm: ["Hi"], neutral: ["Hello"], firm: ["Hello"] };
export const SIGN_OFFS: Bank = { warm: ["Best wishes"], neutral: ["Kind regards"], firm: ["Regards"] };
