// Open models write their reasoning, and sometimes their calls, as tags in the text of a message.
import { fieldsIn, firstName, type LogEntry, unknownEntry, unpacked } from "./entry.ts";

const TAG = /<(\/?)(think|thinking|thought|reasoning|scratchpad|tool_call|function_calls)>/gi;

/** An assistant's text, with what its tags hold taken out as reasoning or as calls. */
export function assistantEntriesOf(text: string): LogEntry[] {
  const entries: LogEntry[] = [];
  let words = "";
  let open: string | undefined;
  let start = 0;
  for (const { 0: whole, 1: slash, 2: written = "", index } of text.matchAll(TAG)) {
    const tag = written.toLowerCase();
    // Some chat templates put the opening tag in the prompt, so that only the closing one is logged.
    const closes = slash === "/" && (open === tag || (start === 0 && tag === "think"));
    if (closes) entries.push(entryInTag(tag, text.slice(start, index)));
    else if (slash === "" && open === undefined) words += text.slice(start, index);
    else continue;
    open = closes ? undefined : tag;
    start = index + whole.length;
  }
  const rest = text.slice(start);
  if (open === undefined) words += rest;
  // It may be reasoning that was cut short, or a message that nothing parted from it.
  else entries.push(entryInTag(open, rest), unknownEntry(`a <${open}> tag that is never closed`));
  const said = start === 0 ? words : words.trim();
  return said.trim() === "" ? entries : [...entries, { kind: "words", role: "assistant", text: said }];
}

function entryInTag(tag: string, inner: string): LogEntry {
  if (!tag.includes("call")) return { kind: "reasoning", text: inner.trim() };
  const call = fieldsIn(unpacked(inner));
  const name = firstName(call.name);
  if (name === undefined) return unknownEntry(`the call in a <${tag}> tag`);
  return { kind: "call", name, arguments: call.arguments ?? call.parameters };
}
