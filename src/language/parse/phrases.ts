/**
 * Finds phrases among a clause's words. A phrase list is text, with a comma or a line break between phrases:
 *
 *     how|what about, can only? do, let it go|sell_it for, ^ deal $, knock * off, # is fine
 *
 * `a|b` is either word, `a_b` is two words within a choice, `x?` is optional, `*` is up to three words of any kind,
 * `#` is an amount, and `^` and `$` are the clause's start and end.
 */
export interface Phrase<Tag> {
  readonly tag: Tag;
  /** Its words are `from` up to, but not including, `to`. */
  readonly from: number;
  readonly to: number;
}

/** Gives the phrases in order. One that lies within a longer one is left out. */
export type PhraseFinder<Tag> = (words: readonly string[]) => readonly Phrase<Tag>[];

interface State<Tag> {
  readonly byWord: Map<string, State<Tag>[]>;
  /** Phrases that begin alike share their states. */
  readonly byStep: Map<string, State<Tag>>;
  /** One bit for each word of `byWord`. Most look-ups find nothing, and this says so without hashing the word. */
  sieve: number;
  readonly tags: Tag[];
  gap: State<Tag> | undefined;
  atEnd: State<Tag> | undefined;
}

const MAX_GAP_WORDS = 3;
const NONE: readonly never[] = [];

function newState<Tag>(): State<Tag> {
  return { byWord: new Map(), byStep: new Map(), sieve: 0, tags: [], gap: undefined, atEnd: undefined };
}

/**
 * The lists are compiled on first use, so that a program which reads nothing starts no slower.
 * Phrases under a tag in `incidental` hide no shorter phrase, and are hidden by none.
 */
export function phraseFinder<Tag extends string>(
  lists: Readonly<Record<Tag, string>>,
  incidental: readonly NoInfer<Tag>[] = [],
): PhraseFinder<Tag> {
  let compiled: State<Tag> | undefined;
  return (words) => {
    compiled ??= compile(lists);
    const found: Phrase<Tag>[] = [];
    const anchored = compiled.byStep.get("^");
    if (anchored) walk(anchored, words, 0, 0, found);
    for (let from = 0; from < words.length; from++) {
      const states = compiled.byWord.get(words[from] ?? "");
      if (states) for (const state of states) walk(state, words, from, from + 1, found);
    }
    if (found.length < 2) return found.length === 0 ? NONE : found;
    return longest(found, incidental);
  };
}

function compile<Tag extends string>(lists: Readonly<Record<Tag, string>>): State<Tag> {
  const root = newState<Tag>();
  for (const [tag, list] of Object.entries(lists) as [Tag, string][]) {
    for (const phrase of list.split(/[,\n]/)) {
      if (phrase.trim() === "") continue;
      let states = [root];
      for (const step of phrase.trim().split(" ")) {
        const isOptional = step.endsWith("?");
        const advanced = states.map((state) => addStep(state, isOptional ? step.slice(0, -1) : step));
        states = isOptional ? [...states, ...advanced] : advanced;
      }
      for (const state of states) state.tags.push(tag);
    }
  }
  return root;
}

function addStep<Tag>(state: State<Tag>, step: string): State<Tag> {
  const known = state.byStep.get(step);
  if (known) return known;
  const target = newState<Tag>();
  state.byStep.set(step, target);
  if (step === "*") state.gap = target;
  else if (step === "$") state.atEnd = target;
  else if (step !== "^") {
    for (const choice of step.split("|")) {
      const words = choice.split("_");
      const last = words.pop() ?? "";
      const before = words.reduce((from, word) => addStep(from, word), state);
      const others = before.byWord.get(last);
      if (others) others.push(target);
      else before.byWord.set(last, [target]);
      before.sieve |= bitOf(last);
    }
  }
  return target;
}

function bitOf(word: string): number {
  return 1 << ((word.charCodeAt(0) + 7 * word.length) % 30);
}

function walk<Tag>(state: State<Tag>, words: readonly string[], from: number, at: number, found: Phrase<Tag>[]): void {
  if (state.tags.length > 0) for (const tag of state.tags) found.push({ tag, from, to: at });
  if (at === words.length) {
    if (state.atEnd) walk(state.atEnd, words, from, at, found);
    return;
  }
  const word = words[at] ?? "";
  const states = state.sieve & bitOf(word) ? state.byWord.get(word) : undefined;
  if (states) for (const next of states) walk(next, words, from, at + 1, found);
  if (!state.gap) return;
  for (let to = at; to <= at + MAX_GAP_WORDS && to < words.length; to++) walk(state.gap, words, from, to, found);
}

function longest<Tag>(found: Phrase<Tag>[], incidental: readonly Tag[]): Phrase<Tag>[] {
  found.sort((a, b) => a.from - b.from || b.to - a.to);
  let last: Phrase<Tag> | undefined;
  return found.filter((phrase) => {
    if (incidental.includes(phrase.tag)) return true;
    const isTwin = last?.from === phrase.from && last.to === phrase.to && last.tag !== phrase.tag;
    if (last && phrase.to <= last.to && !isTwin) return false;
    last = phrase;
    return true;
  });
}
