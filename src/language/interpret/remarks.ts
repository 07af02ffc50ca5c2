import type { Claim, Topic } from "../reading.ts";
import { findClaims, findTopics, REQUESTED_TOPICS } from "../words/remarks.ts";
import type { Figure } from "./figures.ts";
import { hasSignal, type Passage } from "./passages.ts";
import { stemOf, type Vocabulary } from "./vocabulary.ts";

/** What the speaker asserts: a limit, a deadline, a rival offer, a priority or something done. */
export function claimsOf(passages: readonly Passage[], figures: readonly Figure[], vocabulary: Vocabulary): Claim[] {
  const claims: Claim[] = [];
  const valued = new Map<number, Figure>();
  for (const figure of figures) {
    if (figure.stance === "limit" || figure.stance === "rival") valued.set(figure.index, figure);
  }
  for (const [index, { clause, words, negatedAt }] of passages.entries()) {
    const figure = valued.get(index);
    const phrases = clause.question ? [] : findClaims(words);
    if (!figure && phrases.length === 0) continue;
    const kinds = new Set(phrases.filter(({ from }) => negatedAt < 0 || negatedAt >= from).map(({ tag }) => tag));
    if (figure && !clause.question) kinds.add(figure.stance === "limit" ? "limit" : "rival");
    for (const kind of kinds) {
      const { start, end } = clause;
      const named =
        kind === "priority"
          ? vocabulary.terms.find(({ labels }) => words.some((word) => (labels.get(stemOf(word)) ?? 0) > 0.5))
          : undefined;
      const about =
        figure?.stance === kind && figure.value !== undefined
          ? { term: figure.term.name, value: figure.value }
          : named && { term: named.name };
      claims.push({ kind, ...about, start, end });
    }
  }
  return claims;
}

/** Words that make a question no more than "what do you say?". */
const ASKS_FOR_ANSWER: ReadonlySet<string> = new Set(
  "deal work works sound sounds think say ok fair thoughts right acceptable middle difference".split(" "),
);

/** What the speaker wants to know or have done. A question that only puts an offer is not among them. */
export function topicsOf(passages: readonly Passage[]): Topic[] {
  const topics = new Set<Topic>();
  const priced = new Set(passages.filter(({ mentions }) => mentions.length > 0).map(({ clause }) => clause.sentence));
  const open = new Set<number>();
  const answered = new Set<number>();
  for (const passage of passages) {
    const { clause, words, negatedAt } = passage;
    const { question, sentence } = clause;
    if (question && hasSignal(passage, "pleasantry") && words[0] === "how") continue;
    for (const { tag } of findTopics(words)) {
      const isAsked = question
        ? !priced.has(sentence)
        : negatedAt < 0 && (REQUESTED_TOPICS.has(tag) || (tag === "budget" && words.includes("me")));
      if (!isAsked) continue;
      topics.add(tag);
      answered.add(sentence);
    }
    if (question && words.some((word) => ASKS_FOR_ANSWER.has(word))) answered.add(sentence);
    else if (question && !priced.has(sentence)) open.add(sentence);
  }
  for (const sentence of open) if (!answered.has(sentence)) topics.add("other");
  return [...topics];
}
