// Writes the trainer's input: one file of examples for each pass, each varied in its own way, and layout.json.
//   npx tsx training/dataset.ts FOLDER [PASSES]
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pretrainedFolder } from "../scripts/build-reader/pretrained.js";
import { type Random, seededRandom, seedOf } from "../src/base/random.ts";
import { wordPieces } from "../src/reading/encoder/word-pieces.ts";
import { CUES } from "../src/reading/input.ts";
import { OUTPUTS, RELATIONS } from "../src/reading/outputs.ts";
import { applyTurn } from "../src/record/apply-turn.ts";
import { latestOfferBy } from "../src/record/table.ts";
import { exampleOf, unlabelledTags } from "./examples.ts";
import { isForCalibration, soundThreads } from "./split.ts";
import { type Interlude, type PlayedThread, play, type Thread } from "./threads.ts";
import { sparesOf, varied } from "./vary.ts";

const [folder = "training/run", passes = "4"] = process.argv.slice(2);
const pretrained = await pretrainedFolder();
const piecesOf = wordPieces(readFileSync(join(pretrained, "vocab.txt"), "utf8"));
const all = soundThreads();
const threads = all.filter(({ thread }) => !isForCalibration(thread));
const spares = sparesOf(threads.map(({ thread }) => thread));

/** The desk answers each of their messages, so a thread that has only theirs is given counter-offers. */
function counterOffers(random: Random): Interlude {
  return (table, speaker) => {
    const price = latestOfferBy(table, speaker)?.terms.price;
    const other = table.context.roles.find((role) => role !== speaker) ?? "";
    if (typeof price !== "number" || table.turns?.last.speaker !== speaker || random() < 0.2) return table;
    const isAsking = table.turns.last.reading?.doubts.length;
    if (isAsking)
      return applyTurn(table, {
        speaker: other,
        act: "say",
        text: "Before I answer, what would it come to in all, with everything included?",
      });
    const share = 1 + (speaker === "seller" || speaker === "candidate" ? -1 : 1) * (0.08 + 0.25 * random());
    return applyTurn(table, {
      speaker: other,
      text: "",
      act: "offer",
      offer: { price: Number((price * share).toPrecision(3)) },
    });
  };
}

function replayed(thread: Thread, first: PlayedThread, random: Random): PlayedThread {
  const prices = first.messages.flatMap(({ reading }) => reading.offer?.price ?? []);
  // A user's target may be for the price or for the whole, so it is no sure guide to which figure is which.
  const usual = random() < 0.3 && first.total && !thread.header.includes("per=") ? first.total : Number(prices[0]);
  const typical = usual > 0 && random() < 0.7 ? Number((usual * (0.7 + 0.55 * random())).toPrecision(1)) : undefined;
  const interlude = thread.messages.some((line) => line.startsWith("U")) ? undefined : counterOffers(random);
  try {
    return play(varied(thread, spares, random), { typical, interlude, countsPeriods: first.countsPeriods });
  } catch {
    // A line that a later message points at was left out.
    return first;
  }
}

mkdirSync(folder, { recursive: true });
writeFileSync(
  join(folder, "layout.json"),
  JSON.stringify({
    pretrained,
    cues: CUES.length,
    width: 512,
    rank: 96,
    layers: 6,
    batch: 1800,
    pooling: "mean",
    relations: RELATIONS.length,
    outputs: OUTPUTS,
  }),
);
for (let pass = 0; pass < Number(passes); pass++) {
  const random = seededRandom(seedOf("pass", pass, threads.length));
  const examples = threads.flatMap(({ thread, played }) =>
    replayed(thread, played, random)
      .messages.slice(thread.header.includes(" last-only") ? -1 : 0)
      .flatMap((message, index) => {
        const example = exampleOf(message, piecesOf, unlabelledTags(thread.header), random);
        // The key names a message in every pass, so that the trainer can tell which are hard.
        return example ? [{ ...example, key: `${seedOf(thread.messages.join("\n"))}.${index}` }] : [];
      }),
  );
  writeFileSync(
    join(folder, `pass-${pass}.jsonl`),
    examples.map(({ key, ...example }) => `${key} ${JSON.stringify(example)}`).join("\n"),
  );
  console.log(
    `pass ${pass}: ${threads.length} threads, ${examples.length} messages, ${examples.reduce((sum, { ids }) => sum + ids.length, 0)} pieces`,
  );
}
