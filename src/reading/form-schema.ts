import { z } from "zod";
import { parseOrRefuse, strictFields } from "../base/fields.ts";
import { isRecord } from "../base/is-record.ts";
import { RECURRING_PERIODS } from "../deal/quote/quote.ts";
import type { ReadingForm } from "./form.ts";
import { FORM_GUIDE, ROLE_GUIDE, TAG_GUIDE } from "./form-guide.ts";
import { MARK_ROLES, SENTENCE_TAGS } from "./labels.ts";

const MAX = { marks: 400, sentences: 200, quoted: 1000, name: 240, targets: 80, reader: 80, options: 8 };

const name = z.string().max(MAX.name, `is longer than ${MAX.name} characters.`);
const quoted = z.string().min(1, "must not be empty.").max(MAX.quoted, `is longer than ${MAX.quoted} characters.`);

function listed(guide: Readonly<Record<string, string>>): string {
  return Object.entries(guide)
    .map(([word, meaning]) => `- ${word}: ${meaning}.`)
    .join("\n");
}

const mark = strictFields({
  text: quoted.describe(
    'The figure as the message writes it, with its sign or unit: "$3,500", "8.25%", "24 months". Words that stand for a number count: "half", "a month", "first month", "annual". A few words around it do no harm, but quote one figure only. For `drop`, `unpriced`, `nolength`, `clause` and `pick`, the phrase.',
  ),
  role: z.enum(MARK_ROLES).describe(`What it is.\n${listed(ROLE_GUIDE)}`),
  name: name
    .optional()
    .describe(
      'The one to four words of this message that name the line: "doc fee". Give every line but the price a name, and different lines different names. Where a line is given both as a rate and as an amount ("tax 8%: $320"), make two marks with the same role and name.',
    ),
  perUnit: z
    .boolean()
    .optional()
    .describe(
      "True if the amount is multiplied by the main quantity: it is per seat, unit, kilo, hour, day or night. The quantity is their `qty`, or else the one that the user has in mind.",
    ),
  every: z
    .enum(RECURRING_PERIODS)
    .optional()
    .describe(
      'How often the amount recurs over the length. It is the period that the amount is for, not how it is billed: "$50 a month, billed yearly" is `month`. The length is their `length`, or else the one that the user has in mind. A yearly salary or bonus and a percentage need none.',
    ),
  unit: z
    .enum(["day", "week", "month", "year"])
    .optional()
    .describe('The unit of a count of time that has no English unit beside it: `year` for "2 años".'),
  of: z
    .array(name)
    .max(MAX.targets)
    .optional()
    .describe(
      'The lines that a percentage is taken of, that a `cut` or `more` changes, or that a `times`, `periods`, `free` or `pack` counts. Each is "price", the `name` of a mark here, or the name or id of an earlier line. A line is taken after its cuts. Without `of`, a tax rate covers the price and every fee, less every `off` and `trade`, so list the lines whenever it covers anything else; all other marks are of the price.',
    ),
  replaces: name
    .optional()
    .describe(
      "The name or id of the line or clause from an EARLIER message that this mark restates, renames, prices, changes or drops. Use the name that it was first given. The price needs none.",
    ),
  untaxed: z
    .boolean()
    .optional()
    .describe("True on a new line that a tax rate does not cover. Otherwise an earlier message's rate covers it too."),
  option: z
    .int()
    .min(1, "must be 1 or more.")
    .max(MAX.options, `must be at most ${MAX.options}.`)
    .optional()
    .describe(
      "Where the message offers alternatives, which one the figure belongs to, from 1. Leave it out on what they all share.",
    ),
  term: name
    .optional()
    .describe("The negotiation's term, other than the price, that this gives a value for. Only a term that it has."),
  choice: name.optional().describe("For a `term` that has a list of options: the option, as the list spells it."),
});

const sentence = strictFields({
  text: quoted.describe("The sentence, or its first words, copied from the message."),
  tags: z
    .array(z.enum(SENTENCE_TAGS))
    .max(SENTENCE_TAGS.length)
    .describe(`What the sentence does.\n${listed(TAG_GUIDE)}`),
});

export const readingFormSchema = strictFields({
  reader: z
    .string()
    .max(MAX.reader, `is longer than ${MAX.reader} characters.`)
    .refine((text) => !/\p{C}/u.test(text), "must be one line of text.")
    .optional()
    .describe("Who is reading, such as a model's name. The user sees it on the consent card."),
  marks: z.array(mark).max(MAX.marks).describe("The figures and phrases, in the order of the text. It may be empty."),
  sentences: z
    .array(sentence)
    .max(MAX.sentences)
    .optional()
    .describe("The sentences that have a tag. Most have none, and a plain offer needs none."),
  total: z
    .number()
    .optional()
    .describe(
      "Optional: your own sum of all the money under their offer after this message (its first option), over the whole length, or a job's first year. Earlier lines that still stand are in it; deposits and optional extras are not. It only checks your marks: the reading is refused if they come to another sum. Leave it out if the total cannot be known.",
    ),
}).describe(FORM_GUIDE);

/** The form's JSON Schema, for a prompt, a tool or the API's description. */
export function readingFormJsonSchema(): Record<string, unknown> {
  const { $schema: _, ...schema } = z.toJSONSchema(readingFormSchema);
  return schema;
}

/** Checks a form's shape. Models write null for a field that they leave out, so a null counts as absent. */
export function parseReadingForm(given: unknown): ReadingForm {
  const filled = (fields: unknown): unknown =>
    isRecord(fields) ? Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null)) : fields;
  const lists = isRecord(given) && Object.entries(given).filter(([key]) => key !== "$schema");
  const reading = lists
    ? filled(Object.fromEntries(lists.map(([key, value]) => [key, Array.isArray(value) ? value.map(filled) : value])))
    : given;
  return parseOrRefuse(z.object({ reading: readingFormSchema }), { reading }, "invalid_reading").reading;
}
