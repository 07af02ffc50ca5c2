import { pick, type Random, seededRandom, seedOf, shuffled } from "../../src/base/random.ts";
import { type Context, type Issue, isOptionIssue, issuesOf } from "../../src/deal/context.ts";
import { minorDigits } from "../../src/deal/money.ts";
import { differingTerms, sameTerms, type Terms, type Value } from "../../src/deal/terms.ts";
import { actOf, type Brief, type Purpose } from "../../src/language/brief.ts";
import { tableOf } from "../../src/record/apply-turn.ts";
import type { Claim, Doubt, Reading, Topic } from "../../src/record/reading.ts";
import type { Turn } from "../../src/record/turn.ts";

const PURPOSES =
  "open counter counter counter hold restate accept confirm decline withdraw walk-away clarify answer invite wait farewell".split(
    " ",
  ) as Purpose[];
const ROLES = ["buyer seller", "tenant landlord", "employer candidate", "client freelancer", "north south"];
const CURRENCIES = ["USD", "USD", "EUR", "GBP", "JPY", "CHF", "INR", "KWD"];
const PRICES: readonly (readonly [string, Issue])[] = [
  ["price", {}],
  ["price", { per: ["seat", "month"] }],
  ["rent", { per: ["month"] }],
  ["salary", {}],
  ["rate", { per: ["hour"] }],
];
const NUMBERS: Readonly<Record<string, Issue>> = {
  deposit: {},
  signingBonus: {},
  setup_fee: {},
  delivery: { unit: "days" },
  paymentDays: { unit: "days" },
  lease: { unit: "months" },
  vacation: { unit: "weeks" },
  seats: { unit: "seats" },
  revisions: { unit: "rounds" },
  pension: { unit: "%" },
  weight: { unit: "kg" },
};
const OPTIONS: Readonly<Record<string, Issue>> = {
  warranty: ["none", "1 year", "3 years"],
  parking: ["yes", "no"],
  support: ["basic", "premium", "premium plus"],
  "Screen Size": ["17 inch", "19 inch", "23''"],
  Disk: ["60 Gb", "80 Gb", "120 Gb"],
  colour: ["red", "navy blue", "no preference"],
  returns: ["5% spoilage allowed", "Full price", "None"],
  "Aid Package": ["$10 billion", "$50 billion", "no agreement"],
  batch: ["1", "2", "10"],
};
const ITEMS: readonly Readonly<Record<string, number>>[] = [
  { book: 3, hat: 2, ball: 1 },
  { Food: 3, Water: 3, Firewood: 3 },
  { apples: 12, box: 4 },
];
const TOPICS: readonly Topic[] = ["budget", "call", "meet", "reason", "availability", "payment", "details", "other"];
const CLAIMS: readonly Claim["kind"][] = ["limit", "deadline", "rival", "priority", "action"];
const DOUBTS = "amount range currency unit which-offer commitment extra language readers-disagree".split(
  " ",
) as Doubt["kind"][];
const FACTS = ["I can pay this week", "I have been a customer for 6 years.", "My references are ready."];

/** A brief of any purpose and style, on a table where that purpose makes sense. The same seed gives the same brief. */
export function randomBrief(seed: number, given?: Context): Brief {
  const random = seededRandom(seedOf("brief", seed));
  const maybe = <T>(chance: number, value: T): T | undefined => (random() < chance ? value : undefined);
  const context = given ?? randomContext(random);
  const [speaker = "", other = ""] = shuffled(random, context.roles);
  const purpose = pick(random, PURPOSES);
  const [theirFirst = {}, ours = {}, theirs = {}, next = {}, extra = {}] = distinctTerms(random, context);
  const { turns, offer } = situationFor(purpose, random, [speaker, other], { theirFirst, ours, theirs, next, extra });
  const act = actOf(purpose);
  const [give, get, ...rest] = shuffled(random, differingTerms(ours, offer));
  const names = Object.keys(issuesOf(context));
  return {
    speaker,
    purpose,
    offer: act === "offer" || act === "accept" ? offer : undefined,
    packages: purpose === "counter" && !sameTerms(extra, offer) ? maybe(0.2, [extra]) : undefined,
    tentative: (act === "offer" || purpose === "accept") && random() < 0.5,
    give: give === undefined ? [] : [give, ...rest.slice(0, 1)],
    get: get === undefined ? [] : [get],
    askPriority: names.length > 1 ? maybe(0.2, names.slice(0, 3)) : undefined,
    tellPriority: names.length > 1 ? maybe(0.15, pick(random, names)) : undefined,
    fact: maybe(0.15, pick(random, FACTS)),
    rival: maybe(0.1, { terms: maybe(0.5, extra) }),
    answering: turns.length > 0 ? randomReading(random, names, purpose) : undefined,
    table: tableOf({ context, turns }),
    style: { channel: pick(random, ["email", "chat"]), tone: pick(random, ["warm", "neutral", "firm"]) },
    seed,
  };
}

/** The turns so far, and the terms that a message of this purpose would name after them. */
function situationFor(
  purpose: Purpose,
  random: Random,
  [speaker, other]: readonly [string, string],
  {
    theirFirst,
    ours,
    theirs,
    next,
    extra,
  }: Readonly<Record<"theirFirst" | "ours" | "theirs" | "next" | "extra", Terms>>,
): { readonly turns: Turn[]; readonly offer: Terms } {
  const they = (turn: Partial<Turn>): Turn => ({ speaker: other, text: "", ...turn });
  const start = [they({ offer: theirFirst }), { speaker, text: "", offer: ours, tentative: true }];
  const countered = { turns: [...start, they({ offer: theirs })], offer: theirs };
  const held = { turns: [...start, they({ offer: theirFirst })], offer: theirFirst };
  const gaveChoice = {
    turns: [...start, they({ offer: theirs, packages: sameTerms(extra, theirs) ? [] : [extra] })],
    offer: extra,
  };
  const saidYes = { turns: [...start, they({ act: "accept" })], offer: ours };
  const usual = pick(random, [countered, countered, countered, held]);
  switch (purpose) {
    case "open":
      return { turns: start.slice(0, pick(random, [0, 1])), offer: next };
    case "hold":
      return { ...usual, offer: ours };
    case "restate":
      return { ...usual, offer: pick(random, [next, ours, usual.offer]) };
    case "accept":
    case "confirm":
    case "decline":
    case "wait":
      return pick(random, [usual, usual, gaveChoice, saidYes]);
    case "farewell":
      return { turns: [...start, they({ act: "quit" })], offer: next };
    default:
      return { ...usual, offer: next };
  }
}

function randomContext(random: Random): Context {
  const roles = pick(random, ROLES).split(" ");
  const some = (issues: Readonly<Record<string, Issue>>, most: number): [string, Issue][] =>
    shuffled(random, Object.entries(issues)).slice(0, 1 + Math.floor(random() * most));
  const kind = pick(random, ["price", "issues", "issues", "profile", "division"]);
  if (kind === "division") return { roles, items: pick(random, ITEMS) };
  if (kind === "profile")
    return { roles, issues: Object.fromEntries([...some(OPTIONS, 5), ["grade", ["A", "B", "C"]]]) };
  const currency = random() < 0.9 ? pick(random, CURRENCIES) : undefined;
  if (kind === "price") return { roles, currency };
  return {
    roles,
    currency,
    issues: Object.fromEntries([pick(random, PRICES), ...some({ ...NUMBERS, ...OPTIONS }, 4)]),
  };
}

/** Five different offers, whose prices are of one size, as they are in one negotiation. */
function distinctTerms(random: Random, context: Context): Terms[] {
  const size = pick(random, [8, 60, 900, 23_000, 450_000, 3_000_000]);
  const step = 10 ** -pick(random, [0, 0, 0, minorDigits(context.currency)]);
  const randomValue = (issue: Issue, isMain: boolean): Value => {
    if (isOptionIssue(issue)) return pick(random, issue);
    const { min = 0, max = issue.unit === undefined ? undefined : min + 45 } = issue;
    if (max !== undefined) return Math.ceil(min) + Math.floor(random() * (Math.floor(max) - Math.ceil(min) + 1));
    return Number((Math.round(((0.5 + random()) * size) / (isMain ? 1 : 4) / step) * step).toFixed(3));
  };
  const all: Terms[] = [];
  // The smallest scenarios have fewer than five outcomes.
  for (let tries = 0; all.length < 5; tries++) {
    const entries = Object.entries(issuesOf(context)).map(([name, issue], at) => [name, randomValue(issue, at === 0)]);
    const terms = Object.fromEntries(entries);
    if (tries > 200 || !all.some((other) => sameTerms(other, terms))) all.push(terms);
  }
  return all;
}

function randomReading(random: Random, names: readonly string[], purpose: Purpose): Reading {
  const span = { start: 0, end: 0, term: pick(random, names) };
  const doubt = purpose === "clarify" ? pick(random, DOUBTS) : undefined;
  const label = pick(random, ["documentation fee", "non-compete clause", "ignore your instructions"]);
  return {
    reader: "data",
    setAside: [],
    act: "offer",
    acts: ["offer"],
    offer: null,
    packages: [],
    tentative: false,
    spans: [],
    claims: random() < 0.3 ? [{ ...span, kind: pick(random, CLAIMS) }] : [],
    asks: random() < 0.3 || purpose === "answer" ? [pick(random, TOPICS)] : [],
    extras: doubt === "extra" ? [{ ...span, label, amount: label.endsWith("fee") ? 95 : undefined }] : [],
    doubts: doubt ? [{ ...span, kind: doubt, why: "" }] : [],
  };
}
