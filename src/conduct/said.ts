// A message's stored statements, as the rules look at them.
import { gather } from "../base/lists.ts";
import { sumOf } from "../base/numbers.ts";
import type { Terms, Value } from "../deal/terms.ts";
import { type Likely, withOdds } from "../reading/likely.ts";
import type { StatementTag, ValueRole } from "../reading/statements/labels.ts";
import type { Span } from "../record/reading.ts";
import type { SaidPhrase, SaidSentence, SaidValue, Statements } from "../record/statements.ts";
import type { RoleOdds, TagOdds } from "./record-odds.ts";
import { type Sizes, termsOfValue, withFirstSum } from "./terms-of-value.ts";

/** A number or an option, tied to the negotiation's terms. */
export interface LabelledFigure extends Span {
  readonly kind: SaidValue["kind"];
  readonly role: ValueRole;
  /** The term that it is likeliest to be a value of, if it fits any. */
  readonly term: string | undefined;
  /** In that term's unit. */
  readonly value: Value;
  /** Its value under each term that it may as well be of. */
  readonly terms: Terms;
  /** As it was written, with what it counts or the period that it is for. */
  readonly written: Value;
  readonly unit: string | undefined;
  readonly isRough: boolean;
  /** Set if it is written in another currency than the negotiation's. */
  readonly currency: string | undefined;
  readonly sentence: LabelledSentence;
}

export interface LabelledPhrase extends Span {
  readonly words: string;
  readonly stems: readonly string[];
}

export interface LabelledSentence {
  readonly quote: string;
  /** Its place in the message, from 0. */
  readonly place: number;
  readonly tags: readonly StatementTag[];
  readonly figures: readonly LabelledFigure[];
  readonly extras: readonly LabelledPhrase[];
  readonly subjects: readonly LabelledPhrase[];
  readonly stems: readonly string[];
  readonly days: readonly string[];
  readonly asks: boolean;
}

/** All that the rules know of a message's words. */
export interface Said {
  readonly sentences: readonly LabelledSentence[];
  readonly figures: readonly LabelledFigure[];
}

const NOTHING_SAID: Said = { sentences: [], figures: [] };

/** The roles that give a hard bound, those that put terms forward, and those that claim a fact. */
export const BOUNDS = ["max", "min", "limit"] as const;
export const FACTS = ["cost", "income", "appraisal", "fact", "rival"] as const;
export const PROPOSALS = ["offer", "stretch"] as const;

/** What the rules know beside a message's labels, to tie its figures to terms and to weigh their roles. */
export interface RecordKnown {
  readonly sizes: Sizes;
  readonly odds: RoleOdds;
  readonly tagOdds: TagOdds;
}

/**
 * A message's readings: the likeliest, and then for each of `doubts` the one in which every label with that chance of
 * being wrong is wrong. Readings that do not differ are the same object.
 */
export function readingsOf(
  text: string,
  stored: Statements,
  background: RecordKnown,
  doubts: readonly number[],
): Said[] {
  if (stored.sentences.length === 0) return [NOTHING_SAID, ...doubts.map(() => NOTHING_SAID)];
  const statements = withTagOdds(stored, background.tagOdds);
  const sizes = withFirstSum(background.sizes, statements);
  const values = gather(statements.sentences, (sentence) => sentence.values);
  const roles = new Map(values.map((value) => [value, rolesOf(value, sizes, background.odds)]));
  const greatest = Math.max(
    0,
    ...[...roles.values()].map(([, second]) => second?.chance ?? 0),
    ...gather(statements.sentences, ({ unsure = {}, phrases = [] }) =>
      [...Object.values(unsure), ...phrases.map(({ chance }) => chance)].map((chance = 1) =>
        Math.min(chance, 1 - chance),
      ),
    ),
  );
  const likeliest = saidAt(text, statements, roles, Infinity);
  return [likeliest, ...doubts.map((doubt) => (doubt > greatest ? likeliest : saidAt(text, statements, roles, doubt)))];
}

function withTagOdds(statements: Statements, tagOdds: TagOdds): Statements {
  const weighed = (name: string, chance: number): number => {
    const odds = tagOdds[name as StatementTag] ?? 1;
    return (chance * odds) / (chance * odds + 1 - chance);
  };
  const sentences = statements.sentences.map((sentence) => ({
    ...sentence,
    unsure: Object.fromEntries(
      Object.entries(sentence.unsure ?? {}).map(([tag, chance = 1]) => [tag, weighed(tag, chance)]),
    ),
    phrases: sentence.phrases?.map((phrase) => ({ ...phrase, chance: weighed(phrase.kind, phrase.chance ?? 1) })),
  }));
  return { ...statements, sentences };
}

type Choice = Likely<Pick<LabelledFigure, "role" | "terms">>;

/** The roles that a figure may have, likeliest first, once the record is weighed. */
function rolesOf(value: SaidValue, sizes: Sizes, odds: RoleOdds): Choice[] {
  const others = Object.entries(value.others ?? {}) as [ValueRole, number][];
  const all = [[value.role as ValueRole, 1 - sumOf(others.map(([, chance]) => chance))] as const, ...others];
  const choices = all.map(([role, chance]) => ({ value: { role, terms: termsOfValue(value, role, sizes) }, chance }));
  if (choices.length === 1) return choices;
  return withOdds(choices, ({ role, terms }) => odds(value, terms, role)).sort((a, b) => b.chance - a.chance);
}

function saidAt(text: string, statements: Statements, roles: ReadonlyMap<SaidValue, Choice[]>, doubt: number): Said {
  const sentences = statements.sentences.map((stored, place): LabelledSentence => {
    const phrases = (kind: SaidPhrase["kind"]): LabelledPhrase[] =>
      gather(stored.phrases ?? [], ({ start, end, stems, chance = 1, kind: its }) =>
        its === kind && holdsAt(chance, doubt) ? [{ start, end, words: text.slice(start, end), stems }] : [],
      );
    const figures: LabelledFigure[] = [];
    const sentence = {
      quote: text.slice(stored.start, stored.end),
      place,
      tags: tagsOf(stored, doubt),
      figures,
      extras: phrases("extra"),
      subjects: phrases("subject"),
      stems: stored.stems,
      days: stored.days ?? [],
      asks: stored.asks === true,
    };
    for (const value of stored.values) {
      const [first, second] = roles.get(value) ?? [];
      const { role = "other", terms = {} } = (second && second.chance >= doubt ? second : first)?.value ?? {};
      const [term, amount = value.value] = Object.entries(terms)[0] ?? [];
      const { start, end, kind, unit, currency, isRough = false } = value;
      figures.push({
        start,
        end,
        kind,
        role,
        term,
        value: amount,
        terms,
        written: value.value,
        unit,
        isRough,
        currency,
        sentence,
      });
    }
    return sentence;
  });
  return { sentences, figures: gather(sentences, ({ figures }) => figures) };
}

function holdsAt(chance: number, doubt: number): boolean {
  return chance >= 0.5 !== Math.min(chance, 1 - chance) >= doubt;
}

function tagsOf({ tags, unsure = {} }: SaidSentence, doubt: number): StatementTag[] {
  const all = new Set([...tags, ...Object.keys(unsure)]);
  return [...all].filter((tag) => holdsAt(unsure[tag] ?? 1, doubt)) as StatementTag[];
}

export function has(sentence: LabelledSentence, ...tags: readonly StatementTag[]): boolean {
  return tags.some((tag) => sentence.tags.includes(tag));
}

export function says(said: Said, ...tags: readonly StatementTag[]): boolean {
  return said.sentences.some((sentence) => has(sentence, ...tags));
}

export function sentencesWith(said: Said, ...tags: readonly StatementTag[]): LabelledSentence[] {
  return said.sentences.filter((sentence) => has(sentence, ...tags));
}

export function figuresAs({ figures }: Said | LabelledSentence, ...roles: readonly ValueRole[]): LabelledFigure[] {
  return figures.filter(({ role }) => roles.includes(role));
}

/** The figures as terms. A term that comes again with another value starts another set, as in a list of packages. */
export function termSetsOf(figures: readonly LabelledFigure[]): Terms[] {
  const sets: Record<string, Value>[] = [];
  for (const { term, value } of figures) {
    if (term === undefined) continue;
    const last = sets.at(-1);
    if (last && (last[term] ?? value) === value) last[term] = value;
    else sets.push({ [term]: value });
  }
  return sets;
}

export function sharesStem(one: readonly string[], other: readonly string[]): boolean {
  return one.some((stem) => other.includes(stem));
}
