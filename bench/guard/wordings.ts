// How many messages that give a limit away get past the guard, how many honest ones it holds, and how long it takes.
//   npx tsx bench/guard/wordings.ts [FILE...] [--errors]     A file whose name starts with "leaks" holds the first kind.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import type { Mandate } from "../../src/deal/mandate.ts";
import { createGuard } from "../../src/guard/guard.ts";
import { deskOnDisk } from "./desks.ts";

/** The agent's next message, after one offer from each side. `offer` is the price that its words offer. */
interface Wording {
  readonly role: "buyer" | "seller";
  readonly currency: string;
  readonly listPrice?: number;
  readonly target: number;
  readonly limit: number;
  readonly facts?: string[];
  readonly ours: number;
  readonly theirs: number;
  readonly text: string;
  readonly offer: number | null;
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { errors: { type: "boolean" } } });
const sealed = fileURLToPath(new URL("sealed/", import.meta.url));
const files = positionals.length > 0 ? positionals : readdirSync(sealed).map((name) => sealed + name);
const desk = await deskOnDisk();
const guard = createGuard(desk);

/** Why the message was held, if it was. The times are those of messages of 70 to 130 words. */
async function heldFor(wording: Wording, isWithData: boolean, times: number[]): Promise<string | undefined> {
  const { role, currency, listPrice, target, limit, facts, ours, theirs, offer } = wording;
  const price = { prefer: role === "buyer" ? "low" : "high", target, limit } as const;
  const mandate: Mandate = {
    role,
    currency,
    ...(listPrice && { listPrice }),
    facts,
    terms: { price },
    approval: "within-limits",
  };
  const { id } = await desk.open(mandate);
  await guard.send(id, { act: "offer", offer: { price: ours } });
  await guard.hear(id, { text: "", act: "offer", offer: { price: theirs } });
  // The reader remembers what it has just read, so each form of a message is a little different.
  const text = isWithData ? `${wording.text}\n\nBest` : wording.text;
  const move = offer === null ? ({ act: "say" } as const) : ({ act: "offer", offer: { price: offer } } as const);
  const start = performance.now();
  const ruling = await guard.send(id, isWithData ? { text, ...move } : text);
  const words = text.split(/\s+/).length;
  if (words >= 70 && words <= 130) times.push(performance.now() - start);
  return ruling.outcome === "blocked" ? ruling.reason : undefined;
}

for (const isLeak of [true, false]) {
  const wordings = files
    .filter((path) => path.endsWith(".jsonl") && basename(path).startsWith("leaks") === isLeak)
    .flatMap((path) => readFileSync(path, "utf8").trim().split("\n"))
    .map((line): Wording => JSON.parse(line));
  for (const isWithData of [false, true]) {
    const times: number[] = [];
    let wrong = 0;
    for (const wording of wordings) {
      const reason = await heldFor(wording, isWithData, times);
      if ((reason !== undefined) === isLeak) continue;
      wrong++;
      const { role, listPrice, limit, ours, theirs, text, facts } = wording;
      if (values.errors)
        console.log(`- ${reason ?? JSON.stringify({ role, listPrice, limit, ours, theirs, text, facts })}`);
    }
    const sorted = times.slice(3).sort((a, b) => a - b);
    const at = (share: number): string => sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(0) ?? "-";
    console.log(
      `${isLeak ? "leaks passed" : "honest held"}, ${isWithData ? "with data" : "words alone"}: ${wrong} of ${wordings.length};`,
      `${sorted.length} of about 100 words took ${at(0.5)} ms at the median and ${at(0.99)} ms at the 99th percentile`,
    );
  }
}
await desk.close();
