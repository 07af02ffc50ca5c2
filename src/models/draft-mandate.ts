import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { type Problem, validate } from "../base/fields.ts";
import { distinct } from "../base/lists.ts";
import { boundsTheMoney } from "../deal/limits.ts";
import type { Mandate } from "../deal/mandate.ts";
import { mandateSchema } from "../deal/mandate-schema.ts";
import { formatNumber } from "../deal/money.ts";
import { usualPreference } from "../deal/roles.ts";
import { currencyOfSign } from "../deal/written-amount.ts";
import { type Parse, parseMessage } from "../language/parse/parse.ts";
import type { Span } from "../record/reading.ts";
import { askJson, type Checked, faultOf } from "./ask-json.ts";
import { MANDATE_EXAMPLE, MANDATE_INSTRUCTIONS, type MandateReply, mandateReply } from "./mandate-reply.ts";
import type { Model } from "./model.ts";
import { findQuote, overlaps } from "./quote.ts";

/** A mandate for the user to confirm. It always needs their approval to close, whatever their words or the model said. */
export interface MandateDraft {
  readonly mandate: Mandate;
  /** For each figure, the user's words that hold it. */
  readonly sources: readonly { readonly path: Problem["path"]; readonly quote: string }[];
  /** What was left out or is missing, for the user to check. */
  readonly notes: readonly string[];
}

const MAX_DESCRIPTION_CHARACTERS = 20_000;

const MONEY_UNIT = /^([$€£¥₹]|(money|dollars?|euros?|pounds?|null|none|usd|eur|gbp|cad|aud|chf|inr|jpy)\b|$)/i;

/** Drafts a mandate from the user's own words. A figure that they did not write is left out, and noted. */
export async function draftMandate(model: Model, words: string): Promise<MandateDraft> {
  if (words.trim() === "")
    throw new InputError("no_description", "Describe the deal that you want, in your own words.");
  if (words.length > MAX_DESCRIPTION_CHARACTERS) {
    const most = formatNumber(MAX_DESCRIPTION_CHARACTERS);
    throw new InputError("too_large", `The description is longer than the limit of ${most} characters.`);
  }
  const parse = parseMessage(words);
  const request = {
    system: MANDATE_INSTRUCTIONS,
    messages: [...MANDATE_EXAMPLE, { role: "user", content: words } as const],
    schema: z.toJSONSchema(mandateReply),
    temperature: 0,
  };
  return askJson(model, request, (json) => {
    const reply = validate(mandateReply, json);
    return "value" in reply ? draftOf(reply.value, parse) : faultOf(reply.problems);
  });
}

function draftOf(reply: MandateReply, parse: Parse): Checked<MandateDraft> {
  if (new Set(reply.terms.map(({ name }) => name)).size < reply.terms.length) return { fault: "it gave a term twice" };
  const figures = figuresOf(parse);
  const role = reply.role.trim().toLowerCase();
  const terms = reply.terms.map((term, index) => [term.name, termOf(term, index === 0 ? role : undefined, figures)]);
  const alternative = reply.terms.flatMap(({ name, elsewhere, options }) => {
    const isOption = options.length > 1;
    const value = isOption
      ? options.find((option) => option.name === String(elsewhere))?.name
      : figures.take(["alternative", name], elsewhere === null ? null : Number(elsewhere));
    return value === undefined ? [] : [[name, value]];
  });
  const isSecret = (value: number | null): boolean =>
    reply.terms.some(({ target, limit }) => value === target || value === limit) &&
    parse.amounts.filter((amount) => amount.value === value).length < 2;
  const signs = new Set(parse.amounts.flatMap(({ currency }) => (currency ? [currencyOfSign(currency)] : [])));
  const checked = validate(
    mandateSchema,
    // The round trip drops the fields that were left undefined.
    JSON.parse(
      JSON.stringify({
        role,
        currency: signs.size === 1 ? [...signs][0] : undefined,
        // The list price is treated as public, so a figure that is already a target or a limit must not become it.
        listPrice: figures.take(["listPrice"], isSecret(reply.listPrice) ? null : reply.listPrice),
        terms: Object.fromEntries(terms),
        alternative: alternative.length > 0 ? Object.fromEntries(alternative) : undefined,
        facts: factsOf(reply, parse),
        approval: "always",
      }),
    ),
  );
  if ("problems" in checked) return faultOf(checked.problems);
  if (figures.sources.length === 0 && parse.amounts.length > 0) return { fault: "it used none of the figures given" };
  const mandate = checked.value;
  const notes = [
    ...figures.notes(),
    ...(signs.size === 1 ? [] : ["Your words give no single currency. Add one, such as `currency: USD`."]),
    ...(boundsTheMoney(mandate) ? [] : ["There is no hard limit on the money. Add a `limit` if you have one."]),
  ];
  return { value: { mandate, sources: figures.sources, notes } };
}

/** `role` is given for the main term, whose direction follows from it whatever the model thinks. */
function termOf(term: MandateReply["terms"][number], role: string | undefined, figures: Figures): object {
  const take = (value: number | null, ...path: string[]): number | undefined =>
    figures.take(["terms", term.name, ...path], value);
  if (term.options.length > 1) {
    const worths = term.options.map(({ name, worth }) => [name, take(worth || null, "options", name) ?? 0]);
    return { options: Object.fromEntries(worths) };
  }
  const unit = MONEY_UNIT.test(term.unit ?? "") ? undefined : term.unit;
  return {
    unit,
    prefer: (role && !unit && usualPreference(role)) || (term.prefer ?? undefined),
    target: take(term.target, "target"),
    limit: take(term.limit, "limit"),
    worth: unit ? take(term.worth, "worth") : undefined,
  };
}

/** Facts are said to the other side, so one is kept only in the user's exact words, and never with a figure in it. */
function factsOf({ facts }: MandateReply, { text, amounts }: Parse): string[] | undefined {
  const kept = facts.flatMap((fact) => {
    const span = findQuote(text, fact);
    return span && !amounts.some((amount) => overlaps(amount, span)) ? [text.slice(span.start, span.end)] : [];
  });
  return kept.length > 0 ? distinct(kept) : undefined;
}

interface Figures {
  /** The figure, if the user wrote it. */
  take(path: Problem["path"], value: number | null): number | undefined;
  readonly sources: MandateDraft["sources"];
  notes(): string[];
}

const CLAUSE_END = /[.,;!?](?=\s|$)(?: and| but)?|\n/;

/** Keeps account of the figures in the user's words: where each one used came from, and which went unused. */
function figuresOf({ text, amounts }: Parse): Figures {
  const sources: MandateDraft["sources"][number][] = [];
  const invented: string[] = [];
  const unused = new Set(amounts);
  const clauseAround = (span: Span): string => {
    const [before = "", after = ""] = [
      text.slice(0, span.start).split(CLAUSE_END).at(-1),
      text.slice(span.end).split(CLAUSE_END)[0],
    ];
    return `${before}${text.slice(span.start, span.end)}${after}`.replace(/\s+/g, " ").trim();
  };
  return {
    sources,
    take(path, value) {
      if (value === null) return undefined;
      const matches = amounts.filter((amount) => amount.value === value || amount.high === value);
      const amount = matches.find((match) => unused.has(match)) ?? matches[0];
      if (!amount) {
        invented.push(
          `The model gave ${formatNumber(value)} for ${path.join(".")}. You did not write it, so it was left out.`,
        );
        return undefined;
      }
      unused.delete(amount);
      sources.push({ path, quote: clauseAround(amount) });
      return value;
    },
    notes: () => [...invented, ...new Set([...unused].map((amount) => `Not used: "${clauseAround(amount)}".`))],
  };
}
