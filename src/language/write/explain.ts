import { listOf } from "../../base/words.ts";
import { differingTerms } from "../../deal/terms.ts";
import { latestOfferBy, latestOfferTo } from "../../record/table.ts";
import type { Brief } from "../brief.ts";
import { INTRODUCTIONS, REASONS, SUBJECTS } from "./phrases/reasons.ts";
import { nameOf, spokenTerms } from "./terms-text.ts";
import type { Voice } from "./voice.ts";

/** The first words of a negotiation that we open. */
export function introduce({ table, speaker }: Brief, say: Voice): string[] {
  if (table.turns) return [];
  const [subject] = Object.entries(SUBJECTS).find(([, roles]) => roles.includes(speaker.toLowerCase())) ?? [];
  return [subject ? say(INTRODUCTIONS.subject, { subject }) : say(INTRODUCTIONS.general)];
}

/** Names what we gave and what we ask for it. A concession is claimed only where the record shows that we moved. */
export function nameTrade({ table, speaker, offer = {}, give = [], get = [] }: Brief, say: Voice): string[] {
  const moved = differingTerms(latestOfferBy(table, speaker)?.terms ?? {}, offer);
  const contested = differingTerms(latestOfferTo(table, speaker)?.terms ?? {}, offer);
  const given = give.filter((term) => moved.includes(term));
  const asked = get.filter((term) => contested.includes(term) && !given.includes(term));
  if (given.length === 0) return [];
  const names = (terms: readonly string[]): string =>
    terms.length > 3 ? "several points" : listOf(terms.map((term) => nameOf(table.context, term)));
  if (asked.length > 0) return [say(REASONS.trade, { give: names(given), get: names(asked) })];
  return [Object.keys(offer).length === 1 ? say(REASONS.step) : say(REASONS.give, { give: names(given) })];
}

export function tellFact({ fact }: Brief): string[] {
  const sentence = fact?.trim();
  return sentence ? [/[.!?]["')]?$/.test(sentence) ? sentence : `${sentence}.`] : [];
}

export function tellRival({ rival, table: { context } }: Brief, say: Voice, withTerms: boolean): string[] {
  if (!rival) return [];
  if (!rival.terms || !withTerms || context.items) return [say(REASONS.rival)];
  return [say(REASONS.citedRival, { terms: spokenTerms(context, rival.terms) })];
}

export function tellPriority({ tellPriority: term, table }: Brief, say: Voice): string[] {
  return term === undefined ? [] : [say(REASONS.tellPriority, { term: nameOf(table.context, term) })];
}

export function askPriority({ askPriority: terms = [], table }: Brief, say: Voice): string[] {
  if (terms.length === 0) return [];
  const choices = listOf(
    terms.map((term) => nameOf(table.context, term)),
    "or",
  );
  return [say(terms.length === 1 ? REASONS.askAboutOne : REASONS.askPriority, { choices })];
}
