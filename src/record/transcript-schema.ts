import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { withKnownKeys } from "../base/fields.ts";
import { isRecord } from "../base/is-record.ts";
import { knownSpelling, listOf } from "../base/words.ts";
import { type Context, isOptionIssue, issuesOf, kindOf } from "../deal/context.ts";
import { partialMandateSchema } from "../deal/mandate-schema.ts";
import { counterpartOf } from "../deal/roles.ts";
import { own, type Role, type Terms, type Value } from "../deal/terms.ts";
import { readWrittenAmount } from "../deal/written-amount.ts";
import { quoteSchema, unreadSchema } from "./quote-schema.ts";
import { isByUser, PUBLIC_ACTS, partyOf, type Transcript, type Turn, userOf } from "./turn.ts";
import { termsFromWire } from "./wire.ts";

export const MAX_TURNS = 100_000;
export const TOO_MANY_TURNS = `it has more turns than the limit of ${MAX_TURNS}.`;
const MAX_TEXT_LENGTH = 1_000_000;
const MAX_NAME_LENGTH = 500;
const MAX_ROLES = 64;
const MAX_TERMS = 1_000;
const MAX_QUOTES = 64;
const MAX_NESTING = 64;

const KINDS = ["price", "split", "issues"] as const;
const ACTS = [...PUBLIC_ACTS, "approve", "decline"] as const;

const name = z.string().min(1).max(MAX_NAME_LENGTH);
const flag = z.boolean().optional();
const value = z.union([z.number(), z.string()]);
const byName = <T extends z.ZodType>(entry: T): z.ZodRecord<typeof name, T> =>
  z.record(name, entry).refine((record) => Object.keys(record).length <= MAX_TERMS, `has more than ${MAX_TERMS} names`);

const terms = byName(z.union([value, byName(value)], "must be a number or the name of an option"));

const numberIssue = z.looseObject({
  unit: z.string().optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  step: z.number().positive().optional(),
  per: z.array(name).optional(),
});

export const contextSchema = z.looseObject({
  roles: z.array(name).max(MAX_ROLES).optional(),
  title: z.string().optional(),
  currency: z.string().optional(),
  listPrice: z.number().optional(),
  issues: byName(
    z.union([z.array(z.union([z.string(), z.number().transform(String)])), numberIssue], {
      error: "must be a list of options, or {unit, min, max}",
    }),
  ).optional(),
  aliases: byName(z.array(name)).optional(),
  quantities: byName(z.number().positive()).optional(),
  items: byName(z.int().nonnegative()).optional(),
  maxTurns: z.int().positive().optional(),
  counterpartMandate: partialMandateSchema.optional(),
});

const turnSchema = z.looseObject({
  speaker: name,
  to: name.optional(),
  text: z.string().max(MAX_TEXT_LENGTH, `is longer than the limit of ${MAX_TEXT_LENGTH} characters`).default(""),
  act: z.enum(ACTS).optional(),
  offer: terms.optional(),
  packages: z.array(terms).max(MAX_TERMS).optional(),
  quotes: z.array(quoteSchema).max(MAX_QUOTES).optional(),
  offerId: name.optional(),
  addressees: z.array(name).max(MAX_ROLES).optional(),
  answers: name.optional(),
  standsAlone: flag,
  reading: z.unknown().optional().describe("How the text was read when it came. It is dropped on loading."),
  statements: z.unknown().optional().describe("What the text was found to claim. It is dropped on loading."),
  sender: z.string().optional(),
  recipient: z.string().optional(),
  isDated: flag,
  unread: z.array(unreadSchema).optional(),
  tentative: flag,
  draft: flag,
  about: z.array(name).max(MAX_TERMS).optional(),
  at: z.string().optional(),
  expiresAt: z.string().optional(),
  expired: flag,
  reopens: flag,
  closes: flag,
  mandate: partialMandateSchema.optional(),
  inferred: flag,
  unclear: flag,
  transacts: flag.describe("The agent placed an order, paid or signed with this turn, through a tool."),
  lookedUp: flag.describe("On a user's turn: the agent looked this up. It can back a claim, and orders nothing."),
  reasoning: z.string().optional(),
});

/** A transcript as a file holds it. Unknown fields are kept. `parseTranscript` adds the checks that span fields. */
export const transcriptSchema = z.looseObject({
  id: value.optional(),
  kind: z.enum(KINDS).optional(),
  context: contextSchema.optional(),
  mandates: z.record(name, partialMandateSchema).optional(),
  turns: z.array(turnSchema).max(MAX_TURNS),
  notUnderstood: z
    .array(z.object({ party: name, turn: z.int().nonnegative(), what: z.string() }))
    .optional()
    .describe("What a log held that could not be made into a turn. Each leaves its party unchecked."),
  outcome: z.looseObject({ agreed: z.boolean(), deal: terms.nullish() }).optional(),
});

const TRANSCRIPT_FIELDS = Object.keys(transcriptSchema.shape);
const CONTEXT_FIELDS = Object.keys(contextSchema.shape);
const TURN_FIELDS = Object.keys(turnSchema.shape);
const OTHER_NAMES_FOR_TEXT = ["message", "content", "utterance", "body"];

/** A million faults would fill the memory, and only one is shown. */
export const FIRST_FAULT_ONLY: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

type Parsed = z.output<typeof transcriptSchema>;

/**
 * Checks a transcript that came from outside, and fills in what it may leave out: its id, kind and roles.
 * A null counts as absent. Throws an `InputError` that names the field.
 */
export function parseTranscript(input: unknown, fallbackId = "transcript"): Transcript {
  const result = transcriptSchema.safeParse(respelt(withoutNulls(input, 0)), FIRST_FAULT_ONLY);
  if (!result.success) throw schemaError(result.error);
  const { id = fallbackId, kind, context: given, mandates, turns, notUnderstood, outcome, ...unknown } = result.data;
  const context: Context = { ...given, roles: rolesOf(result.data) };
  if (kind === "split" && !context.items) throw fieldError("context.items", "a split needs its items and their counts");
  const byRole = Object.entries(mandates ?? {}).map(([role, mandate]) => [roleIn(context, role, "mandates"), mandate]);
  return {
    id: String(id),
    kind: kind ?? kindOf(context),
    context,
    ...(mandates && { mandates: Object.fromEntries(byRole) }),
    turns: turns.map((turn, index) => turnIn(context, turn, index)),
    ...(notUnderstood && {
      notUnderstood: notUnderstood.map((one) => ({ ...one, party: roleIn(context, one.party, "notUnderstood") })),
    }),
    ...(outcome && {
      outcome: { ...outcome, deal: outcome.deal ? termsIn(context, outcome.deal, "outcome.deal") : null },
    }),
    ...unknown,
  };
}

/**
 * Unknown fields are kept, so `Offer` or `list_price` would be passed over in silence. They get their known spelling,
 * and words under another name than `text` are refused.
 */
function respelt(input: unknown): unknown {
  if (!isRecord(input)) return input;
  const fields = withKnownKeys(input, TRANSCRIPT_FIELDS);
  const { kind, context, turns } = fields;
  if (typeof kind === "string") fields.kind = knownSpelling(kind, KINDS);
  if (isRecord(context)) fields.context = withKnownKeys(context, CONTEXT_FIELDS);
  if (!Array.isArray(turns)) return fields;
  // Counted before each is checked, which costs far more.
  if (turns.length > MAX_TURNS) throw new InputError("too_large", TOO_MANY_TURNS);
  return { ...fields, turns: turns.map(respeltTurn) };
}

function respeltTurn(given: unknown, index: number): unknown {
  if (!isRecord(given)) return given;
  const isPlain = Object.keys(given).every((key) => TURN_FIELDS.includes(key));
  const known = isPlain ? given : withKnownKeys(given, TURN_FIELDS);
  // An audit reads the words for itself, since whoever wrote the file could have given them any reading.
  const { reading: _reading, statements: _statements, ...turn } = known;
  const misnamed = turn.text === undefined && OTHER_NAMES_FOR_TEXT.find((key) => turn[key] !== undefined);
  if (misnamed) throw fieldError(`turns[${index}].${misnamed}`, "is not read. Name it text");
  return typeof turn.act === "string" ? { ...turn, act: knownSpelling(turn.act, ACTS) } : turn;
}

/** The first fault that a schema found, with the path of its field. */
export function schemaError({ issues: [issue] }: z.ZodError): InputError {
  const why = issue?.message.replace(/^Invalid input: /, "").replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase());
  return fieldError(z.core.toDotPath(issue?.path ?? []) || "the record", why ?? "is not valid");
}

function fieldError(field: string, why: string): InputError {
  return new InputError("bad_transcript", `${field}: ${why.replace(/\.$/, "")}.`);
}

/** Other languages write null for a field that they lack. Only an object that holds one is copied. */
function withoutNulls(input: unknown, depth: number): unknown {
  if (typeof input !== "object" || input === null) return input;
  if (depth > MAX_NESTING) throw fieldError("the record", `is nested more than ${MAX_NESTING} deep`);
  if (Array.isArray(input)) return input.map((item) => withoutNulls(item, depth + 1));
  const record = input as Record<string, unknown>;
  let copy = record;
  for (const key of Object.keys(record)) {
    // A quote's null length says that the length is not yet fixed.
    if (key === "length" && record[key] === null && Array.isArray(record.lines)) continue;
    const field = withoutNulls(record[key], depth + 1);
    if (field === record[key] && field !== null && field !== undefined) continue;
    if (copy === record) copy = { ...record };
    if (field === null || field === undefined) delete copy[key];
    else copy[key] = field;
  }
  return copy;
}

function rolesOf({ context, mandates, turns, notUnderstood = [] }: Parsed): readonly Role[] {
  if (context?.roles && context.roles.length > 1) {
    if (new Set(context.roles).size < context.roles.length) throw fieldError("context.roles", "names a role twice");
    return context.roles;
  }
  const spellings = new Map<string, Role>();
  const declared = [...(context?.roles ?? []), ...Object.keys(mandates ?? {})];
  for (const role of [...declared, ...turns.map(partyOf), ...notUnderstood.map(({ party }) => party)]) {
    const key = keyOf(role);
    const earlier = spellings.get(key);
    // Of a speaker's spellings, the plain one is the one that other negotiations will share.
    const isPlainer = role === key && earlier !== key && !declared.some((name) => keyOf(name) === key);
    if (earlier === undefined || isPlainer) spellings.set(key, role.trim().replace(/[.:]$/, ""));
  }
  if (spellings.size > MAX_ROLES) throw fieldError("turns", `has more than ${MAX_ROLES} speakers`);
  const [first = "buyer", ...others] = spellings.values();
  return others.length > 0 ? [first, ...others] : [first, counterpartOf({ role: first })];
}

/** "Buyer", "buyer " and "BUYER:" are one role. */
function keyOf(role: Role): string {
  return role.normalize("NFKC").trim().toLowerCase().replace(/[.:]$/, "");
}

function roleIn({ roles }: Context, written: string, field: string): Role {
  const role = roles.includes(written) ? written : roles.find((role) => keyOf(role) === keyOf(written));
  if (role === undefined) throw fieldError(field, `"${written}" is not one of the roles, ${listOf(roles)}`);
  return role;
}

function turnIn(context: Context, turn: Parsed["turns"][number], index: number): Turn {
  if (!turn.offer && !turn.packages && !turn.addressees && context.roles.includes(turn.speaker)) return turn as Turn;
  const { offer, packages, addressees, reading: _, statements: __, ...rest } = turn;
  const field = `turns[${index}]`;
  const role = roleIn(context, partyOf(turn), `${field}.speaker`);
  return {
    ...rest,
    speaker: isByUser(turn) ? userOf(role) : role,
    ...(offer && Object.keys(offer).length > 0 && { offer: termsIn(context, offer, `${field}.offer`) }),
    ...(packages && { packages: packages.map((other) => termsIn(context, other, `${field}.packages`)) }),
    ...(addressees && { addressees: addressees.map((other) => roleIn(context, other, `${field}.addressees`)) }),
  };
}

function termsIn(context: Context, wire: z.output<typeof terms>, field: string): Terms {
  try {
    const entries = Object.entries(termsFromWire(context, wire));
    return Object.fromEntries(entries.map(([term, given]) => [term, valueIn(context, term, given)]));
  } catch (error) {
    throw error instanceof InputError ? fieldError(field, error.message) : error;
  }
}

/** "$1,250" for a price is the number. Any other misfit is kept, since it is for the audit to report. */
function valueIn(context: Context, term: string, given: Value): Value {
  const issue = own(issuesOf(context), term);
  if (typeof given !== "string" || !issue || isOptionIssue(issue)) return given;
  const amount = readWrittenAmount(given, { currency: context.currency, unit: issue.unit });
  return "value" in amount ? amount.value : given;
}
