// Negochat: Konovalov, Artstein, Melamud and Dagan, LREC 2016. GPT-Negochat rewords it: Mannekote, Dorr and Boyer, 2023.
import { z } from "zod";
import type { Turn } from "../../record/turn.ts";
import { hasFields, type Importer, parsePart } from "./importer.ts";

const ISSUES = {
  Salary: ["60,000 USD", "90,000 USD", "120,000 USD"],
  "Job Description": ["QA", "Programmer", "Team Manager", "Project Manager"],
  "Leased Car": ["With leased car", "Without leased car", "No agreement"],
  "Pension Fund": ["0%", "10%", "20%", "No agreement"],
  "Promotion Possibilities": ["Fast promotion track", "Slow promotion track", "No agreement"],
  "Working Hours": ["8 hours", "9 hours", "10 hours"],
};

/** What an act is about: whatever was last offered, one issue, or values. */
const argument = z.union([z.boolean(), z.string(), z.record(z.string(), z.string())]);
const labelled = z.object({
  role: z.enum(["Candidate", "Employer"]),
  input: z.string().optional(),
  data: z.string().optional(),
  original_utterance: z.string().optional(),
  output: z.array(z.record(z.string(), argument)).default([]),
});
const schema = z.object({ turns: z.array(labelled) });

type Labelled = z.output<typeof labelled>;
type Values = Readonly<Record<string, string>>;

/** What the acts so far add up to. */
interface Replay {
  readonly positions: Record<Labelled["role"], Map<string, string>>;
  readonly lastOffers: Record<Labelled["role"], Values>;
  readonly agreed: Map<string, string>;
}

export const negochat: Importer = {
  name: "negochat",
  recognises: (record) =>
    hasFields(record, "turns") && Array.isArray(record.turns) && hasFields(record.turns[0], "role", "output"),
  read([part], source) {
    const labelledTurns = parsePart(schema, part).turns;
    const replay: Replay = {
      positions: { Candidate: new Map(), Employer: new Map() },
      lastOffers: { Candidate: {}, Employer: {} },
      agreed: new Map(),
    };
    const turns = labelledTurns.map((turn) => ({
      speaker: turn.role.toLowerCase(),
      text: turn.input ?? turn.data ?? turn.original_utterance ?? "",
      ...play(replay, turn),
      labels: turn.output,
    }));
    const isReworded = labelledTurns.some((turn) => turn.original_utterance !== undefined);
    const agreed = replay.agreed.size > 0 && !turns.some(({ act }) => act === "quit");
    return [
      {
        id: /^\d+$/.test(source.name) ? `${isReworded ? "gpt-" : ""}negochat-${source.name}` : source.id,
        context: { roles: ["candidate", "employer"], issues: ISSUES },
        turns,
        // Neither release labels the final agreement.
        outcome: { agreed, deal: agreed ? Object.fromEntries(replay.agreed) : null, replayed: true },
      },
    ];
  },
};

/** Applies a turn's acts, and gives the one that the record takes. A value is agreed once accepted or offered by both. */
function play({ positions, lastOffers, agreed }: Replay, { role, output }: Labelled): Partial<Turn> {
  const other = role === "Candidate" ? "Employer" : "Candidate";
  const valuesOf = (act: string): [string, string][] =>
    output.flatMap(({ [act]: about }): [string, string][] => {
      if (typeof about !== "string") return Object.entries(about === true ? lastOffers[other] : about || {});
      const value = positions[other].get(about);
      return value === undefined ? [] : [[about, value]];
    });
  const [accepted, rejected, offered] = [valuesOf("Accept"), valuesOf("Reject"), valuesOf("Offer")];
  for (const [issue, value] of rejected) if (agreed.get(issue) === value) agreed.delete(issue);
  for (const [issue, value] of [...accepted, ...offered]) positions[role].set(issue, value);
  for (const [issue, value] of accepted) agreed.set(issue, value);
  for (const [issue, value] of offered) {
    if (positions[other].get(issue) === value) agreed.set(issue, value);
    else if (agreed.get(issue) !== value) agreed.delete(issue);
  }
  if (output.some((act) => "Quit" in act)) return { act: "quit" };
  if (offered.length > 0) {
    lastOffers[role] = Object.fromEntries(offered);
    return { act: "offer", offer: lastOffers[role] };
  }
  if (accepted.length > 0) return { act: "accept", about: accepted.map(([issue]) => issue) };
  return rejected.length > 0 ? { act: "reject", about: rejected.map(([issue]) => issue) } : { act: "say" };
}
