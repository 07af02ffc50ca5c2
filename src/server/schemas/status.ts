import { z } from "zod";
import type { ConsentCard } from "../../desk/consent-card.ts";
import { correctionSchema, publicAct, terms, value } from "../../desk/input-schemas.ts";
import type { Status } from "../../desk/status.ts";
import { unreadSchema } from "../../record/quote-schema.ts";
import { orNull } from "./basics.ts";
import { worksheetFields } from "./worksheet.ts";

const names = z.array(z.string());
const money = z.number().nullable();

export const stageName = z.enum(["open", "needs-consent", "agreed", "ended"]);

export const extra = z
  .object({
    label: z.string(),
    amount: z.number().optional(),
    per: z.string().optional().describe("What the amount recurs with, such as month."),
  })
  .meta({ id: "Extra", description: "A fee or clause that they added, for which the mandate has no term." });

const reason = z.object({
  kind: z.enum([
    "opening",
    "trade",
    "concession",
    "hold",
    "last-chance",
    "good-enough",
    "best-available",
    "no-room",
    "learn-more",
  ]),
  give: names.optional(),
  get: names.optional(),
  expectedWorth: z.number().optional(),
  chance: z.number().optional(),
});

const move = z
  .object({
    act: publicAct,
    offer: orNull(terms),
    packages: z.array(terms).optional(),
    tentative: z.boolean().describe("Subject to the user's approval."),
    text: z.string().describe("The message to send. Empty when there is nothing to send."),
    explanation: z.string().describe("Why, in money. For the user only."),
    reason: reason.optional(),
    unchecked: z.array(z.string()).optional().describe("What could not be checked in the user's own wording."),
  })
  .meta({ id: "Move", description: "The draft. It is not sent until it is marked so, or answered." });

const understanding = z
  .object({
    text: z.string(),
    act: publicAct,
    spans: z.array(z.object({ term: z.string(), start: z.int(), end: z.int() })).describe("In UTF-16 code units."),
    questions: names,
    doubts: z
      .array(
        z.object({
          question: z.string(),
          answers: z.array(z.object({ label: z.string(), correction: correctionSchema })),
        }),
      )
      .describe("The same questions, with likely answers. The user can post an answer's `correction` as it is."),
    guess: z
      .object(worksheetFields)
      .nullable()
      .describe(
        "The likeliest lines of a message that a doubt has kept off the table, with no total. `theirs` may then be null or older. An empty correction confirms them.",
      ),
    reader: z.string().nullable().describe("Who read it."),
    carried: terms,
    change: z.string().nullable().describe("What it changes in all-in money."),
  })
  .meta({ id: "Understanding", description: "How their latest message was read." });

const pricedFields = {
  terms,
  ...worksheetFields,
  allIn: money.describe("`total`, with the mandate's own `fees`. Null while it cannot be known."),
  atLeast: money.describe("The part of it that is known."),
};

const position = z
  .object({
    id: z.string(),
    ...pricedFields,
    options: z.array(z.object(pricedFields)).describe("Every option, this one first, when there are several."),
    state: z.enum(["standing", "rejected", "withdrawn", "expired"]),
    expiresAt: z.string().nullable(),
  })
  .meta({ id: "Position", description: "One side's latest offer." });

const consentCard: z.ZodType<ConsentCard> = z
  .object({
    id: z.string(),
    terms,
    termsHash: z.string(),
    expiresAt: z.string(),
    isExpired: z.boolean(),
    theirWords: z.string(),
    lines: z.array(
      z.object({
        term: z.string(),
        label: z.string(),
        shown: z.string(),
        target: z.object({ shown: z.string(), isMet: z.boolean() }).nullable(),
        limit: z.string().nullable(),
        isCarried: z.boolean(),
      }),
    ),
    worksheet: z.object(worksheetFields),
    readers: names.describe("Who read their messages."),
    allIn: money,
    allInLimit: money,
    extras: z.array(extra),
    alternatives: z.array(z.object({ label: z.string(), terms, allIn: money, advantage: z.number() })),
    cautions: names,
  })
  .meta({ id: "ConsentCard", description: "All that the user needs for a yes or a no." });

export const status: z.ZodType<Status> = z
  .object({
    id: z.string(),
    title: z.string(),
    role: z.string(),
    counterpart: z.string(),
    currency: z.string().nullable(),
    group: z.string().nullable(),
    practice: z.boolean(),
    status: stageName,
    summary: z.string(),
    deal: orNull(terms),
    read: orNull(terms),
    understood: orNull(understanding),
    move,
    text: z.string().describe("The same as `move.text`."),
    consent: orNull(consentCard),
    ours: orNull(position),
    theirs: orNull(position),
    terms: z.array(
      z.object({
        term: z.string(),
        positions: z.record(z.string(), value),
        state: z.enum(["untouched", "proposed", "disputed", "aligned", "tentative", "agreed"]),
        value: value.nullable(),
      }),
    ),
    extras: z.array(extra),
    wasSent: z
      .object({
        question: z.string(),
        drafts: z.array(z.object({ text: z.string(), offer: orNull(terms), before: z.int() })),
      })
      .nullable()
      .describe("Set while it is not known whether a draft went out before they wrote. Answer at `was-sent`."),
    unread: z
      .array(z.intersection(unreadSchema, z.object({ message: z.int() })))
      .describe("What came with their messages and was not read."),
    ownWords: z.string().nullable().describe("The user's own wording, where another draft has had to replace it."),
    undo: z.string().nullable().describe("What an undo would take back, in words."),
    turns: z.int().describe("Public turns so far."),
    sequence: z.int().describe("Events in the ledger."),
    warnings: names,
    damaged: z.boolean().optional().describe("The record fails its check, so nothing here can be trusted."),
  })
  .meta({ id: "Status", description: "Where a negotiation stands. It is for the user's side only." });
