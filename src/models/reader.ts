import { formatTerms, isMoneyIssue, issuesOf } from "../deal/context.ts";
import { differingTerms, includesTerms, own, sameTerms, type Terms } from "../deal/terms.ts";
import { readWrittenAmount } from "../deal/written-amount.ts";
import type { Amount } from "../language/parse/amount.ts";
import { type Parse, parseMessage } from "../language/parse/parse.ts";
import { builtInReader } from "../reading/reader.ts";
import { type Doubt, type Reading, type Setting, type SpeechAct, turnOfReading } from "../record/reading.ts";
import { ACT_NAMES } from "../reading/read-back.ts";
import { applyTurn } from "../record/apply-turn.ts";
import { standingOfferTo } from "../record/table.ts";
import type { PublicAct, Turn } from "../record/turn.ts";
import type { GroundedReading } from "./grounded-reading.ts";
import { type Model, ModelError } from "./model.ts";
import { overlaps } from "./quote.ts";

export interface ModelReading {
  readonly reading: Reading;
  /** For the user: the model failed and was done without, or it alone could read the message. */
  readonly warning?: string;
}

/** About 5,000 tokens of the sender's own words. A longer message is left to the built-in reader. */
const MAX_CHARACTERS = 20_000;

const SPEECH_ACTS: Readonly<Record<PublicAct, SpeechAct>> = {
  offer: "offer",
  accept: "accept",
  reject: "reject",
  withdraw: "withdraw",
  quit: "stop",
  say: "inform",
};

/**
 * Reads a message with both readers. Where they differ the reading gains a doubt, so a model can raise a question and
 * never settle one. Only a message in another language is left to the model alone. A model's failure is a warning.
 */
export async function readWithModel(model: Model, text: string, setting: Setting): Promise<ModelReading> {
  const builtIn = builtInReader(text, setting);
  const parse = parseMessage(text, setting.table.context.currency);
  const length = parse.text.replace(/\s+/g, " ").trim().length;
  if (length === 0) return { reading: builtIn };
  const alone = (why: string): ModelReading => ({
    reading: builtIn,
    warning: `${why} The built-in reader was used alone.`,
  });
  if (length > MAX_CHARACTERS) return alone(`The message is too long to send to ${model.name}.`);

  const { askForReading } = await import("./grounded-reading.ts");
  let second: GroundedReading;
  try {
    second = await askForReading(model, parse, setting, builtIn);
  } catch (error) {
    if (error instanceof ModelError) return alone(error.message);
    throw error;
  }
  if (builtIn.doubts.some(({ kind }) => kind === "language")) {
    const warning = `The message is not in English, so only ${model.name} has read it. Check what it understood.`;
    return { reading: modelsOwnReading(second, parse, setting), warning };
  }
  return { reading: { ...builtIn, doubts: [...builtIn.doubts, ...disagreement(text, setting, builtIn, second)] } };
}

function termsIn({ spans }: GroundedReading): Terms {
  return Object.fromEntries(spans.map(({ term, value }) => [term, value]));
}

/** The readings are compared by what each would do to the table, so that two ways of saying one thing agree. */
function disagreement(text: string, { speaker, table }: Setting, builtIn: Reading, second: GroundedReading): Doubt[] {
  const effectOf = (turn: Turn) => {
    const { act = "say", offer = {}, packages = [] } = applyTurn(table, turn).turns?.last ?? {};
    // Whether "hmm, that's steep" rejects or only talks is not worth a question.
    return { act: act === "reject" ? "say" : act, offer, packages } as const;
  };
  const ours = effectOf(turnOfReading(speaker, text, builtIn));
  const offer = second.spans.length > 0 ? termsIn(second) : undefined;
  const theirs = effectOf({ speaker, text, act: second.act, offer, about: builtIn.about });
  const sameOffer = [ours.offer, ...ours.packages].some((terms) => sameTerms(terms, theirs.offer));
  const closesTooSoon = ours.act === "accept" && second.tentative && !builtIn.tentative;
  if (ours.act === theirs.act && sameOffer && !closesTooSoon) return [];

  const describe = ({ act, offer }: typeof ours): string =>
    Object.keys(offer).length > 0 ? `${ACT_NAMES[act]} of ${formatTerms(table.context, offer)}` : ACT_NAMES[act];
  const why = `The built-in reader takes this as ${describe(ours)}, and the model as ${describe(theirs)}${closesTooSoon ? " that awaits approval" : ""}.`;
  const [term] = differingTerms(ours.offer, theirs.offer);
  const { start, end } = second.spans.find((span) => span.term === term) ?? { start: 0, end: text.length };
  return [{ kind: "readers-disagree", why, start, end, ...(term !== undefined && { term }) }];
}

/** With no second opinion, only an offer whose figures are all accounted for is acted on. */
function modelsOwnReading(second: GroundedReading, parse: Parse, setting: Setting): Reading {
  const { act, tentative, spans } = second;
  const doubts = parse.amounts.flatMap((amount) => doubtsAbout(amount, second, setting));
  // An offer of our own terms would close the deal, and may be only our figure quoted back with a no.
  const isOurs = includesTerms(standingOfferTo(setting.table, setting.speaker)?.terms ?? {}, termsIn(second));
  const isSafe = act === "offer" ? !isOurs && !setting.table.context.items : act === "say" || act === "reject";
  if (!isSafe) {
    const why = `Only the model could read this, and it takes it as ${ACT_NAMES[act]}.`;
    doubts.push({ kind: "commitment", why, start: 0, end: parse.text.length });
  }
  return {
    act,
    acts: [SPEECH_ACTS[act]],
    offer: act === "offer" ? termsIn(second) : null,
    ...(act === "accept" && spans.length > 0 && { accepted: termsIn(second) }),
    packages: [],
    tentative,
    spans,
    claims: [],
    asks: [],
    extras: [],
    doubts,
  };
}

function doubtsAbout(amount: Amount, { spans }: GroundedReading, { table: { context } }: Setting): Doubt[] {
  const values = [amount.value, amount.alternative, amount.high];
  const term = spans.find((span) => overlaps(span, amount) && values.includes(Number(span.value)))?.term;
  const doubt = (kind: Doubt["kind"], why: string): Doubt[] => [
    { kind, why, start: amount.start, end: amount.end, ...(term !== undefined && { term }) },
  ];
  const issue = own(issuesOf(context), term ?? "");
  if (!issue) return amount.kind === "money" ? doubt("amount", "It holds a sum that the model gave to no term.") : [];
  if (amount.high !== undefined) return doubt("range", "It gives a range, and not one figure.");
  const isMoney = isMoneyIssue(issue);
  const isForeign = "problem" in readWrittenAmount(`${amount.currency ?? ""}1`, { currency: context.currency });
  return isMoney && isForeign ? doubt("currency", `The amount is not in ${context.currency}.`) : [];
}
