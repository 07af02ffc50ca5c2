import { parseJson } from "../parse-json.ts";
import { type Item, linesOf, Pending } from "./lines.ts";

const OPENS_JSON = /^\s*(\{|\[\s*([[{\]]|$))/;
const SECOND_LINE_IS_JSON = /^.*\n\{"/;

export function looksLikeJson(head: string): boolean {
  return OPENS_JSON.test(head) || SECOND_LINE_IS_JSON.test(head.trimStart());
}

/**
 * The records of a JSON text: one a line, the elements of an array, or whole objects one after another.
 * `head` is the start of the same text.
 */
export async function* jsonValuesOf(text: AsyncIterable<string>, head: string): AsyncGenerator<Item> {
  for await (const item of isOneALine(head) ? linesOf(text) : elementsOf(text)) {
    yield item.error === undefined ? parsed(item.value, item.line, item.list) : item;
  }
}

/** Either of the first lines may be damaged, so one sign is enough. */
function isOneALine(head: string): boolean {
  const [first = "", second] = head.trimStart().split(/\n+/, 2);
  if (!second?.trim()) return false;
  // A first line that stops between the elements of a list is the start of one long record.
  if (/(\},|\[)\s*$/.test(first) && first.includes("[")) return false;
  return "value" in parseJson(first) || (!first.startsWith("[") && /^\{\s*"/.test(second));
}

function parsed(text: string, line: number, list: number | undefined): Item {
  const json = parseJson(text);
  if ("problem" in json) return { line: line + json.linesIn, error: json.problem };
  return { line, value: json.value, list, length: text.length };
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
