import { AUXILIARIES, QUESTION_WORDS, SELF, THIRD_PARTY } from "../words/grammar.ts";
import { AMOUNT, type Clause } from "./clause.ts";

/** Further into a clause than this, "you" is an object. */
const MAX_SUBJECT_PLACE = 2;

export function subjectOf(words: readonly string[]): Clause["subject"] {
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    if (SELF.has(word)) return "self";
    if (word === "you" && at <= MAX_SUBJECT_PLACE && words[at - 1] !== "thank") return "you";
    if (THIRD_PARTY.has(word)) return "third";
  }
  return "none";
}

/** Whether it asks even with no question mark: "can you do 50", "what is the mileage". */
export function isWordedAsQuestion(words: readonly string[]): boolean {
  const [first = "", second = "", third = ""] = words;
  if (AUXILIARIES.has(first)) return isSubjectAfter(first, second);
  if (!QUESTION_WORDS.has(first)) return false;
  return AUXILIARIES.has(second) || second === "about" || (AUXILIARIES.has(third) && !SELF.has(second));
}

/** "Do it" and "have this" are commands, so some words are a subject only after some verbs. */
function isSubjectAfter(verb: string, word: string): boolean {
  if (word === "you" || SELF.has(word)) return true;
  if (word === "there" || word === "it") return verb !== "do" && verb !== "have";
  if (word === "this" && verb === "is") return true;
  return (verb === "would" || verb === "does") && ["my", "our", "that", "this", AMOUNT].includes(word);
}

/** Before a question mark, "which matters most to you" opens a question too, although nothing in it is inverted. */
export function opensQuestion(words: readonly string[]): boolean {
  // "To be sure: would my offer work for you, or ...?"
  if (words.some((word, at) => (word === "would" || word === "does") && words[at + 1] === "my")) return true;
  return isWordedAsQuestion(words) || (QUESTION_WORDS.has(words[0] ?? "") && words.at(-1) === "you");
}
