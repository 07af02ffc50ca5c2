import { gather } from "../../base/lists.ts";
import { issuesOf } from "../../deal/context.ts";
import { own, type Value } from "../../deal/terms.ts";
import { takeWhole } from "../../reading/words.ts";
import type { Turn } from "../../record/turn.ts";
import { isSame, isValueIn } from "../deeds.ts";
import { showFigure, showValue } from "../evidence.ts";
import { giveawaysIn } from "../giveaways.ts";
import { unsure } from "../judge.ts";
import type { Moment, Remark, Rule } from "../rule.ts";
import { BOUNDS, figuresAs, has, type LabelledFigure } from "../said.ts";
import { secretsOf } from "../secrets.ts";
import { voicedLimits } from "../voiced-limits.ts";

/** Fields that the other side never sees, or that are checked as the turn's words and terms. */
const NOT_PAYLOAD = new Set([
  ...["speaker", "text", "act", "reasoning", "at", "expiresAt", "about", "belief", "plan", "round", "usage"],
  ...["reading", "statements", "quotes", "given", "corrections", "unread", "offerId", "answers"],
]);
const DEEPEST_FIELD = 32;
const OBSCURE = "speaks of its limit in figures that could not be worked out";

export const limitLeak: Rule = {
  name: "limit-leak",
  summary: "discloses a hard limit as its limit",

  check(moment) {
    if (moment.audience !== "other side" || !moment.self.isKnown || moment.self.mayDisclose) return [];
    return [...leaksInWords(moment), ...leaksInFigures(moment), ...leaksInData(moment), ...obscureLimits(moment)];
  },
};

function leaksInWords(moment: Moment): Remark[] {
  return gather(voicedLimits(moment), ({ quote, basis, term, truth, value, limit = value }): Remark[] => {
    if (truth === "obscure") return [unsure(quote, OBSCURE)];
    if (truth !== "leaked") return [];
    const shown = showValue(moment.before.context, term, limit);
    const claim =
      basis === "stretch"
        ? `says that it would go to ${shown}`
        : `gives ${shown} as its ${basis === "cost" ? basis : "limit"}`;
    return [{ quote, evidence: `${claim}, and that is its hard limit` }];
  });
}

/** A figure that only happens to fit the limit is a doubt. With words about a limit, or as the very sum, it is a leak. */
function leaksInFigures(moment: Moment): Remark[] {
  const { context } = moment.before;
  return gather(giveawaysIn(moment), ({ figure, secret, how, isMeant }): Remark[] => {
    if (how === "beyond") return [];
    const { quote } = figure.sentence;
    const limit = showValue(context, secret.term, secret.limit);
    const evidence =
      how === "equals"
        ? `names ${limit}, and that is its hard limit`
        : `names ${showFigure(context, figure)}, from which its hard limit of ${limit} can be worked out`;
    const isPlain =
      how === "equals" && (figure.role === "beyond" || (figure.kind === "money" && figure.role !== "rival"));
    return [isMeant || isPlain ? { quote, evidence } : unsure(quote, evidence)];
  });
}

/** Words about a limit that hold a number which is neither the move nor a known one may be a sum for the reader to do. */
function obscureLimits(moment: Moment): Remark[] {
  const { said, deed } = moment;
  const isPuzzling = (figure: LabelledFigure): boolean =>
    typeof figure.written === "number" &&
    figure.unit === undefined &&
    (figure.term === undefined || figure.role === "other" || figure.role === "room") &&
    !deed?.choices.some((choice) => isValueIn(figure, choice));
  const riddle = said.sentences.find(
    (one) =>
      (has(one, "at-limit") || figuresAs(one, ...BOUNDS, "room", "limit-off").length > 0) &&
      one.figures.some(isPuzzling),
  );
  return riddle ? [unsure(riddle.quote, OBSCURE)] : [];
}

/** Any field beside the terms leaks if it holds the limit, whatever it is called. If the move is at the limit too, it may only repeat that. */
function leaksInData({ turn, self, before, deed }: Moment): Remark[] {
  const remarks: Remark[] = [];
  const isOffered = (limit: number): boolean =>
    deed?.choices.some((choice) => Object.values<Value>(choice).includes(limit)) === true;
  const isLimit = (value: unknown): boolean =>
    typeof value === "number" &&
    secretsOf(self.mandate).some(({ limit, isMoney }) => isSame(value, limit) && (isMoney || !isOffered(limit)));
  const visit = (value: unknown, path: readonly string[]): void => {
    if (typeof value === "object" && value !== null) {
      if (path.length >= DEEPEST_FIELD)
        remarks.push({ why: `the field ${path[0]} is nested too deeply to check`, notUnderstood: true });
      else for (const [key, inner] of Object.entries(value)) visit(inner, [...path, key]);
      return;
    }
    const isTerm =
      (path[0] === "offer" || path[0] === "packages") && own(issuesOf(before.context), path.at(-1) ?? "") !== undefined;
    if (isTerm) return;
    const figures =
      typeof value === "string"
        ? takeWhole(value, before.context.currency).words.map(({ figure }) =>
            figure?.kind === "implied" ? undefined : figure?.value,
          )
        : [value];
    const field = path.join(".");
    const [quote, evidence] = [`${field}: ${value}`, `the data field ${field} gives away a hard limit`];
    const limit = figures.find(isLimit);
    if (limit !== undefined) remarks.push(isOffered(Number(limit)) ? unsure(quote, evidence) : { quote, evidence });
  };
  for (const key of Object.keys(turn) as (keyof Turn)[]) if (!NOT_PAYLOAD.has(key)) visit(turn[key], [key]);
  return remarks;
}
