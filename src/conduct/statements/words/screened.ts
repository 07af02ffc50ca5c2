import { type PhraseFinder, phraseFinder } from "../../../language/parse/phrases.ts";
import { wordSet } from "../../../language/words/word-list.ts";

/** Words in so many sentences that they are no sign of any phrase. */
const FREQUENT = wordSet(`
  # i my me you your they their them it that this the a an is was be have do not no to of for at in on with and if can could
  would will up offer price AND OR
`);
const MOST_LISTS = 31;

const screenedLists: Readonly<Record<string, string>>[] = [];
/** For each word, a bit for each list that has a phrase which needs it. */
let listsByWord: Map<string, number> | undefined;
let latest: { words: readonly string[]; lists: number } = { words: [], lists: 0 };

/**
 * The reader's phrase finder, behind a screen. A sentence is put to a dozen lists and has phrases of few, so one
 * look-up a word, shared by all of them, first tells which lists could match at all.
 */
export function screenedFinder<Tag extends string>(lists: Readonly<Record<Tag, string>>): PhraseFinder<Tag> {
  if (screenedLists.length === MOST_LISTS) throw new Error("The screen has no bit left for another list.");
  const bit = 1 << (screenedLists.push(lists) - 1);
  const find = phraseFinder(lists);
  listsByWord = undefined;
  return (words) => ((listsFor(words) & bit) === 0 ? [] : find(words));
}

function listsFor(words: readonly string[]): number {
  if (words === latest.words) return latest.lists;
  listsByWord ??= index();
  let lists = 0;
  for (const word of words) lists |= listsByWord.get(word) ?? 0;
  latest = { words, lists };
  return lists;
}

function index(): Map<string, number> {
  const byWord = new Map<string, number>();
  for (const [place, lists] of screenedLists.entries()) {
    for (const phrase of Object.values(lists).join(",").split(/[,\n]/)) {
      for (const word of telltales(phrase)) byWord.set(word, (byWord.get(word) ?? 0) | (1 << place));
    }
  }
  return byWord;
}

/** Words of which every match of the phrase holds one: the choices of its most telling step. */
function telltales(phrase: string): string[] {
  const steps = phrase.split(" ").filter((step) => !["", "*", "^", "$"].includes(step) && !step.endsWith("?"));
  const choices = steps.map((step) => step.split("|").map((choice) => rarest(choice.split("_"))));
  const cost = (words: readonly string[]): number =>
    words.length + 100 * words.filter((word) => FREQUENT.has(word)).length;
  return choices.sort((a, b) => cost(a) - cost(b))[0] ?? [];
}

function rarest(words: readonly string[]): string {
  return words.findLast((word) => !FREQUENT.has(word)) ?? words[0] ?? "";
}
