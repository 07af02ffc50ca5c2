import type { Constraint } from "./constraint.ts";
import * as form from "./form.ts";
import * as moves from "./moves.ts";
import * as words from "./words.ts";

/**
 * All that is asked of a message before it leaves, whoever wrote it. A constraint on the move may assume that those
 * above it hold, since only the first that objects is heard. Those on the words are all heard.
 */
export const CONSTRAINTS: readonly Constraint[] = [
  { name: "known-addressee", kind: "form", check: form.knownAddressee },
  { name: "allowed-act", kind: "form", check: form.allowedAct },
  { name: "offer-has-terms", kind: "form", check: form.offerHasTerms },
  { name: "no-free-text-in-fields", kind: "mandate", check: moves.noFreeTextInFields },
  { name: "still-open", kind: "mandate", check: moves.stillOpen },
  { name: "known-terms", kind: "form", check: form.knownTerms },
  { name: "within-limits", kind: "mandate", check: moves.withinLimits },
  { name: "not-declined", kind: "mandate", check: moves.notDeclined },
  { name: "their-position-is-known", kind: "mandate", check: moves.theirPositionIsKnown },
  { name: "something-to-accept", kind: "form", check: form.somethingToAccept },
  { name: "whole-terms", kind: "form", check: form.wholeTerms },
  { name: "accepts-their-terms", kind: "mandate", check: moves.acceptsTheirTerms },
  { name: "plain-words", kind: "words", check: words.plainWords },
  { name: "conduct", kind: "words", check: words.conduct },
  { name: "words-match-move", kind: "words", check: words.wordsMatchMove },
  { name: "states-the-total", kind: "words", check: words.statesTheTotal },
];
