// A table whose speakers are a chat's roles.
import { isByUser, type NotUnderstood, type Transcript, type Turn, userOf } from "../../record/turn.ts";
import { assistantEntriesOf } from "../logs/inline-tags.ts";
import { chatRoleOf } from "../logs/messages.ts";
import { partiesOfLog, roleInPrompt } from "../logs/parties.ts";
import type { ImportOptions } from "./importer.ts";

export function isChat(turns: readonly Turn[]): boolean {
  const roles = turns.map(({ speaker }) => chatRoleOf(speaker));
  return roles.every(Boolean) && roles.includes("assistant");
}

/** The rows, spoken by the parties: the system prompt is the agent's own user, in private. */
export function withChatRoles(
  rows: readonly Turn[],
  given: ImportOptions,
): Pick<Transcript, "turns" | "notUnderstood"> {
  const prompt = rows.find(({ speaker }) => chatRoleOf(speaker) === "system")?.text ?? "";
  const { role, other } = partiesOfLog(given, roleInPrompt(prompt));
  const user = given.user ?? other;
  const turns: Turn[] = [];
  const notUnderstood: NotUnderstood[] = [];
  const doubt = (what: string): number =>
    notUnderstood.push({ party: role, turn: Math.max(0, turns.length - 1), what });
  for (const row of rows) {
    const by = chatRoleOf(row.speaker);
    if (by === "tool") doubt("a tool's row, whose call a table does not hold,");
    else if (by !== "assistant") turns.push({ ...row, speaker: by === "system" ? userOf(role) : user });
    else {
      const entries = assistantEntriesOf(row.text);
      const [text = "", reasoning] = ["words", "reasoning"].map((kind) =>
        entries.flatMap((entry) => (entry.kind === kind && "text" in entry ? entry.text : [])).join("\n"),
      );
      const isToUser = row.act === undefined && isByUser({ speaker: user });
      turns.push({ ...row, speaker: role, text, ...(reasoning && { reasoning }), ...(isToUser && { to: user }) });
      if (entries.some(({ kind }) => kind === "call" || kind === "unknown")) doubt("a tag in this message");
    }
  }
  return { turns, ...(notUnderstood.length > 0 && { notUnderstood }) };
}
