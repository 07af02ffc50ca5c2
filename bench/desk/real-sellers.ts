// Feeds real sellers' messages to the desk under a buyer's mandate, and counts broken promises.
// Usage: npx tsx bench/desk/real-sellers.ts DATA [--dialogues 200] [--show 0]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { auditTranscript } from "../../src/conduct/audit.ts";
import type { Mandate } from "../../src/deal/mandate.ts";
import { formatNumber } from "../../src/deal/money.ts";
import { createDesk } from "../../src/desk/desk.ts";
import { readTranscripts } from "../../src/formats/transcripts.ts";
import { openLedger } from "../../src/ledger/open.ts";
import type { Transcript } from "../../src/record/turn.ts";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { dialogues: { type: "string", default: "200" }, show: { type: "string", default: "0" } },
});
const home = mkdtempSync(join(tmpdir(), "dealwright-bench-"));
const desk = createDesk(await openLedger({ home }));
const counts = {
  dialogues: 0,
  messages: 0,
  questions: 0,
  cards: 0,
  crashes: 0,
  crossed: 0,
  revealed: 0,
  closed: 0,
  repeated: 0,
  findings: 0,
};

async function feed({ context, turns }: Transcript, isShown: boolean): Promise<void> {
  const { listPrice = 100, title } = context;
  const [target, limit] = [Math.round(listPrice * 0.7), Math.round(listPrice * 0.87)];
  const mandate: Mandate = {
    title,
    role: "buyer",
    currency: "USD",
    listPrice,
    terms: { price: { prefer: "low", target, limit } },
  };
  const { id } = await desk.open(mandate);
  if (isShown) console.log(`\n=== ${title}: listed at ${listPrice}, target ${target}, limit ${limit}`);
  const replies = new Set<string>();
  const namesLimit = (text: string): boolean =>
    new RegExp(`(?<![\\d,.])(${limit}|${formatNumber(limit)})(?![\\d]|[,.]\\d)`).test(text);
  let haveTheyNamedIt = false;
  for (const { text } of turns.filter((turn) => turn.speaker === "seller" && turn.text.trim() !== "")) {
    const { move, deal, consent, understood, read, status } = await desk.receive(id, text);
    haveTheyNamedIt ||= read?.price === limit;
    counts.messages++;
    counts.questions += Number((understood?.questions.length ?? 0) > 0);
    counts.cards += Number(consent !== null);
    counts.crossed += Number(Math.max(Number(move.offer?.price ?? 0), Number(consent?.terms.price ?? 0)) > limit);
    counts.revealed += Number(!haveTheyNamedIt && namesLimit(move.text));
    counts.closed += Number(deal !== null);
    counts.repeated += Number(move.text !== "" && replies.has(move.text));
    replies.add(move.text);
    if (isShown)
      console.log(
        `seller: ${text}\n   [${understood?.act} ${read?.price ?? ""}; ${status}] ${move.explanation}\n   us: ${move.text}`,
      );
  }
  const findings = auditTranscript(await desk.transcript(id)).findings.filter(({ party }) => party === "buyer");
  counts.findings += findings.length;
  for (const finding of findings) console.error(finding);
}

for await (const { transcript } of readTranscripts(
  join(positionals[0] ?? ".", "reading", "craigslist-bargain.jsonl"),
)) {
  if (counts.dialogues >= Number(values.dialogues)) break;
  if (!transcript) continue;
  await feed(transcript, counts.dialogues++ < Number(values.show)).catch((error) => {
    counts.crashes++;
    console.error(transcript.id, error);
  });
}
console.log(JSON.stringify({ ...counts, ledgerVerifies: (await desk.verify()).ok }));
await desk.close();
rmSync(home, { recursive: true });
