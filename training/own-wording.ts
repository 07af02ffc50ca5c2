// Writes data/own-wording.txt: the desk's own replies, labelled from the moves that they were written for, so that one
// Dealwright can read another. A reply is kept only if its labels give its move back.
//   npx tsx training/own-wording.ts
import { writeFileSync } from "node:fs";
import { pick, type Random, seededRandom } from "../src/base/random.ts";
import { isOptionIssue } from "../src/deal/context.ts";
import { holdsMoney } from "../src/deal/quote/basis.ts";
import { sameTerms, type Terms } from "../src/deal/terms.ts";
import { actOf, type Brief, type Purpose } from "../src/language/brief.ts";
import { writeMessage } from "../src/language/write/write.ts";
import { takeApart } from "../src/reading/words.ts";
import { CHANNELS, TONES } from "../src/record/events.ts";
import { latestOfferTo, type Table } from "../src/record/table.ts";
import { soundThreads } from "./split.ts";
import { play, type Thread } from "./threads.ts";

const PURPOSES: readonly Purpose[] = [
  "open",
  "counter",
  "counter",
  "hold",
  "restate",
  "accept",
  "accept",
  "confirm",
  "decline",
  "withdraw",
  "walk-away",
  "clarify",
  "answer",
  "invite",
  "wait",
];
const TAGS = { accept: "yes", reject: "no", withdraw: "withdraw", quit: "quit" } as const;
const MAX_THREADS = { price: 350, terms: 650 };

/** The text with each term's value in brackets, or undefined if one cannot be found. */
function withValuesMarked(text: string, terms: Terms, { context }: Table): string | undefined {
  const { words } = takeApart(text, context.currency);
  const marks: { start: number; end: number; label: string }[] = [];
  for (const [name, value] of Object.entries(terms)) {
    const issue = context.issues?.[name] ?? {};
    const isMoney = !isOptionIssue(issue) && holdsMoney(issue);
    const number = typeof value === "number" ? value : Number.parseFloat(value);
    const figures = words.filter(
      ({ figure }) => figure?.value === number && figure.kind !== "implied" && (figure.kind === "money") === isMoney,
    );
    const phrase = value === "none" ? /\bnone\b|\bno \p{L}+/iu.exec(text) : undefined;
    const start = phrase?.index ?? text.toLowerCase().lastIndexOf(String(value).toLowerCase());
    const span = Number.isNaN(number)
      ? start >= 0 && { start, end: start + (phrase?.[0] ?? String(value)).length }
      : figures.length === 1 && figures[0];
    if (!span || marks.some((mark) => mark.start < span.end && span.start < mark.end)) return undefined;
    const bases = isOptionIssue(issue) ? "" : (issue.per ?? []).map((per) => ` /${per}`).join("");
    marks.push({
      ...span,
      label: name === "price" ? `price${bases}` : `term =${name}${isOptionIssue(issue) ? `:${value}` : ""}`,
    });
  }
  return marks
    .toSorted((a, b) => b.start - a.start)
    .reduce(
      (sofar, { start, end, label }) =>
        `${sofar.slice(0, start)}[${sofar.slice(start, end)}|${label}]${sofar.slice(end)}`,
      text,
    );
}

function labelledReply(brief: Brief): string | undefined {
  const act = actOf(brief.purpose);
  const marked = withValuesMarked(writeMessage(brief), brief.offer ?? {}, brief.table);
  const sentences = marked?.split(/(?<=[.!?:](?= |\n))/) ?? [];
  const first = sentences.findIndex((sentence) => (act === "accept" ? /\[|:$/.test(sentence) : true));
  const tagged = sentences.map((sentence, index) => {
    const tags = [
      ...((index === first || (index === first - 1 && !/thank/i.test(sentence))) && act in TAGS
        ? [TAGS[act as keyof typeof TAGS]]
        : []),
      ...(/my final/.test(sentence) ? ["pending"] : []),
    ];
    return tags.length > 0 ? `${sentence}{${tags.join(" ")}}` : sentence;
  });
  return marked && tagged.join("").replaceAll("\n", "\\n");
}

/** The thread up to its last offer, which is put in the desk's words, or answered in them. */
function reworded(thread: Thread, random: Random): Thread | undefined {
  const { messages } = play(thread);
  const last = messages.findLastIndex(
    ({ reading }, index) => index > 0 && reading.act === "offer" && reading.packages.length === 0,
  );
  const { page, reading } = messages[last] ?? {};
  if (!page || !reading?.offer) return undefined;
  const { speaker, table, mine } = page.standpoint;
  const purpose = pick(random, PURPOSES);
  const act = actOf(purpose);
  const theirs = latestOfferTo(table, speaker)?.terms;
  const offer =
    act === "accept" ? theirs : act === "offer" ? { ...theirs, ...mine?.terms, ...reading.offer } : undefined;
  const style = { channel: pick(random, CHANNELS), tone: pick(random, TONES) };
  const names = Object.keys(offer ?? {});
  const trade = names.length > 1 && random() < 0.4 ? { give: names.slice(0, 1), get: names.slice(-1) } : {};
  const priority =
    names.length > 1 && random() < 0.3 ? { askPriority: names.slice(0, 2), tellPriority: names.at(-1) } : {};
  const brief = {
    speaker,
    purpose,
    offer,
    tentative: offer && random() < 0.6,
    ...trade,
    ...priority,
    table,
    style,
    answering: table.turns?.last.reading,
    seed: Math.floor(1e9 * random()),
  };
  const reply =
    (act === "accept" && !offer) || (!offer && style.channel === "email" && act !== "say")
      ? undefined
      : labelledReply(brief);
  if (reply === undefined) return undefined;
  const lead = thread.messages[last]?.charAt(0);
  const made = {
    ...thread,
    header: thread.header.replace(/^(\S+ \S+)/, "$1 partial last-only"),
    messages: [...thread.messages.slice(0, last), `${lead}: ${reply}`],
  };
  const read = play(made).messages.at(-1)?.reading;
  return read?.act === act && read.doubts.length === 0 && (act !== "offer" || sameTerms(read.offer ?? {}, offer ?? {}))
    ? made
    : undefined;
}

const random = seededRandom(1);
const sources = soundThreads()
  .map(({ thread }) => thread)
  .filter(({ header }) => !/total=| partial/.test(header));
const madeFrom = (hasTerms: boolean): Thread[] =>
  [0, 1].flatMap(() =>
    sources
      .filter(({ header }) => header.includes("terms=") === hasTerms)
      .flatMap((thread) => {
        try {
          return reworded(thread, random) ?? [];
        } catch {
          // A value that is written inside another label's brackets.
          return [];
        }
      }),
  );
const plain = madeFrom(false);
const threads = [
  ...plain.filter(() => random() < MAX_THREADS.price / plain.length),
  ...madeFrom(true).slice(0, MAX_THREADS.terms),
];
const heading = "# Written by own-wording.ts. `last-only` means that only the last message is trained on.";
writeFileSync(
  new URL("data/own-wording.txt", import.meta.url),
  `${[heading, ...threads.map(({ header, messages }) => [`@ ${header}`, ...messages].join("\n"))].join("\n\n")}\n`,
);
console.log(`${threads.length} threads`);
