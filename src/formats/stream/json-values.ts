import { messageOf } from "../../base/errors.ts";
import { type Item, linesOf, Pending } from "./lines.ts";

export function looksLikeJson(head: string): boolean {
  return /^\s*(\{|\[\s*([[{\]]|$))/.test(head) || /^.*\n\{"/.test(head.trimStart());
}

/**
 * The records of a JSON text: one a line, the elements of an array, or whole objects one after another.
 * `head` is the start of the same text.
 */
export async function* jsonValuesOf(text: AsyncIterable<string>, head: string): AsyncGenerator<Item> {
  for await (const item of isOneALine(head) ? linesOf(text) : elementsOf(text)) {
    yield item.error === undefined ? Object.assign(parsed(item.value, item.line), { list: item.list }) : item;
  }
}

/** Either of the first lines may be damaged, so one sign is enough. */
function isOneALine(head: string): boolean {
  const [first = "", second] = head.trimStart().split(/\n+/, 2);
  if (!second?.trim()) return false;
  return parsed(first, 1).error === undefined || (!first.startsWith("[") && /^\{\s*"/.test(second));
}

function parsed(text: string, line: number): Item {
  try {
    return { line, value: JSON.parse(text) };
  } catch (error) {
    const message = messageOf(error);
    const position = Number(/at position (\d+)/.exec(message)?.[1] ?? 0);
    const why = message.replace(/( in JSON)? at position.*|, (\.\.\.)?".*is not valid JSON$/s, "");
    return { line: line + text.slice(0, position).split("\n").length - 1, error: `not valid JSON (${why}).` };
  }
}

/** Finds where each value ends by counting brackets, so that a large array is never held whole. */
async function* elementsOf(text: AsyncIterable<string>): AsyncGenerator<Item<string>> {
  const pending = new Pending();
  let line = 1;
  let firstLine = 1;
  let depth = 0;
  let list = 0;
  let inList = false;
  let inString = false;
  let isEscaped = false;
  for await (const chunk of text) {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const character = chunk[at];
      if (character === "\n") line++;
      if (inString) {
        // No string spans lines, so a missing quote spoils only its own record.
        inString = character !== "\n" && (isEscaped || character !== '"');
        isEscaped = inString && !isEscaped && character === "\\";
      } else if (depth > 0) {
        if (character === '"') inString = true;
        else if (character === "{" || character === "[") depth++;
        else if ((character === "}" || character === "]") && --depth === 0) {
          pending.add(chunk.slice(start, at + 1));
          yield Object.assign(pending.take(firstLine), { list });
        }
      } else if (character === (inList ? "]" : "[")) {
        inList = !inList;
        if (inList) list++;
      } else if (character === "{" || character === "[") [depth, start, firstLine] = [1, at, line];
      else if (!/[\s,]/.test(character ?? "")) {
        yield { line, error: `not valid JSON (found ${JSON.stringify(character)} where a record should start).` };
        return;
      }
    }
    if (depth > 0) pending.add(chunk.slice(start));
  }
  if (depth > 0) yield { line: firstLine, error: "not valid JSON (the file ends before this record does)." };
  else if (inList) yield { line, error: "not valid JSON (the file ends before its list does)." };
}
