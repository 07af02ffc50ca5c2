import { InputError } from "../base/errors.ts";
import { isRecord } from "../base/is-record.ts";
import { type Context, formatTerms, type Issue, isOptionIssue, issuesOf } from "../deal/context.ts";
import { formatDuration, formatRate } from "../deal/quote/show.ts";
import { ownText } from "../language/parse/body.ts";
import { parseReadingForm, readingFormJsonSchema } from "../reading/form-schema.ts";
import { type OutsideReading, ownReadingOf, readByForm } from "../reading/outside.ts";
import { pageOf, type Reader } from "../reading/reader.ts";
import type { Setting, Standpoint } from "../reading/standpoint.ts";
import { choicesOf } from "../record/table.ts";
import { askJson, type Checked } from "./ask-json.ts";
import { type Model, ModelError } from "./model.ts";

/** About 5,000 tokens of the sender's own words. A longer message is left to the built-in reader. */
const MAX_CHARACTERS = 20_000;
/** A profile can have thousands of options, and a prompt cannot. */
const MAX_OPTIONS_SHOWN = 60;

/**
 * Has the user's model fill in the reading form, which is checked like any other. A refusal is quoted back to it once.
 * If it fails, the desk's own reading is used, with a warning.
 */
export async function readWithModel(
  model: Model,
  text: string,
  setting: Setting,
  reader: Reader,
): Promise<OutsideReading> {
  const own = ownReadingOf(text, setting, reader);
  const words = ownText(text)
    .replace(/ {2,}/g, " ")
    .replace(/\s*\n\s*/g, "\n")
    .trim();
  if (words === "" || setting.table.context.items) return { reading: own.reading };
  const alone = (why: string): OutsideReading => ({
    reading: own.reading,
    warning: `${why} The built-in reader was used alone.`,
  });
  if (words.length > MAX_CHARACTERS) return alone(`The message is too long to send to ${model.name}.`);

  const page = pageOf(text, setting);
  const check = (json: Record<string, unknown>): Checked<OutsideReading> => {
    try {
      return { value: readByForm(page, { ...parseReadingForm({ ...json, reader: null }), reader: model.name }, own) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { fault: error.message.replace(/^The reading cannot be used\.\n|\.$/g, "").replaceAll("\n", " ") };
    }
  };
  const schema = readingFormJsonSchema();
  const request = {
    system: `You read one message from a negotiation. Reply with only a JSON object that fits this schema.\n${JSON.stringify(schema)}`,
    messages: [
      {
        role: "user",
        content: `${describeStandpoint(page.standpoint)}\nThe message, from the ${setting.speaker}: ${JSON.stringify(words)}`,
      } as const,
    ],
    schema: withoutDescriptions(schema),
    temperature: 0,
  };
  try {
    return await askJson(model, request, check);
  } catch (error) {
    if (error instanceof ModelError) return alone(error.message);
    throw error;
  }
}

/** Built by naming what may be seen. `typical` and `sizes` come from the mandate's limits, so they are held back. */
function describeStandpoint({ table, speaker, basis, quotes, theirs }: Standpoint): string {
  const { context, turns } = table;
  const terms = Object.entries(issuesOf(context)).map(
    ([name, issue]) => `${name}${name === basis.term ? ", the price" : ""} (${describeIssue(context, issue)})`,
  );
  const counts = Object.entries(context.quantities ?? {}).map(([name, count]) => `${count} ${name}`);
  const standing = quotes.flatMap((quote, index) => {
    const rows = [
      ...quote.lines.map(
        (line) => `- id ${line.id}, ${line.kind} ${JSON.stringify(line.label)}: ${formatRate(quote, line, basis)}`,
      ),
      ...quote.clauses.map(({ id, label }) => `- id ${id}, clause ${JSON.stringify(label)}`),
      ...(quote.length ? [`- length: ${formatDuration(quote.length)}`] : []),
      ...(quote.quantity
        ? [`- quantity: ${quote.quantity.count}${quote.quantity.every ? ` a ${quote.quantity.every}` : ""}`]
        : []),
    ];
    return rows.length === 0
      ? []
      : [`The sender's lines so far${quotes.length > 1 ? `, in option ${index + 1}` : ""}:`, ...rows];
  });
  const last = turns?.last.speaker === speaker ? undefined : turns?.last;
  return [
    `Terms: ${terms.join("; ")}`,
    ...(counts.length > 0 ? [`Unless the sender states others, the counts are: ${counts.join(", ")}`] : []),
    ...standing,
    ...(theirs?.state === "standing"
      ? [
          `The other side offers: ${choicesOf(theirs)
            .map((some) => formatTerms(context, some))
            .join("; or ")}`,
        ]
      : []),
    ...(last?.text ? [`It answers the ${last.speaker}: ${JSON.stringify(last.text.slice(0, MAX_CHARACTERS))}`] : []),
  ].join("\n");
}

function describeIssue({ currency }: Context, issue: Issue): string {
  if (isOptionIssue(issue)) return `one of ${JSON.stringify(issue.slice(0, MAX_OPTIONS_SHOWN))}`;
  return issue.unit ?? [currency ?? "money", ...(issue.per ?? [])].join(" per ");
}

/** The prompt has the descriptions already, and a provider would charge for them twice. */
function withoutDescriptions(schema: Record<string, unknown>): Record<string, unknown> {
  const kept = Object.entries(schema).filter(([key]) => key !== "description");
  return Object.fromEntries(kept.map(([key, value]) => [key, isRecord(value) ? withoutDescriptions(value) : value]));
}
