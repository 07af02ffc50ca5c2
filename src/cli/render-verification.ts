import { countOf } from "../base/words.ts";
import type { Verification } from "../ledger/ledger.ts";
import { green, printable, red } from "./output.ts";

export function renderVerification({ ok, negotiations, events, problems }: Verification): string {
  const size = `${countOf(negotiations, "negotiation")}, ${countOf(events, "event")}`;
  if (ok) return `${green("The ledger verifies")}: ${size}, every hash and signature as it was written.`;
  const lines = problems.map(({ id, problem }) => printable(`  ${id ? `${id}: ` : ""}${problem}`));
  return [`${red("The ledger was altered")} (${size}):`, ...lines].join("\n");
}
