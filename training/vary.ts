// Makes new threads out of old ones, so that the model learns what a figure is from the words beside it, and not from
// its place, its size or the rest of one writer's message. Each label stays true, though the total may change.
import { groupBy } from "../src/base/lists.ts";
import { pick, type Random } from "../src/base/random.ts";
import type { Thread } from "./threads.ts";

/** What can be moved from one thread to another. */
export interface Spares {
  /** By role. */
  readonly names: ReadonlyMap<string, readonly string[]>;
  /** Sentences and rows that make sense in any quote, by sender and currency. */
  readonly parts: ReadonlyMap<string, readonly string[]>;
  /** Sentences with numbers and no label. */
  readonly chat: readonly string[];
}

const CHANCE = { rename: 0.3, chat: 0.2, borrow: 0.35, leaveOut: 0.1, swap: 0.12, noSigns: 0.14 };
const NAME = /\|(fee|off|bonus|signon|unpriced):([\p{L} -]{4,30}?)(?= [/>#=]|\])/gu;
/** After a sentence with its tags, or after a line break. */
const PART_END = /(?<=(?<![.\s]|\b(?:Rs|Mr|Mrs|Ms|Dr|Pos|no))[.!?](?:\{[^}]*\})? (?=[A-Z[])|\\n(?!\\n))(?![^[]*\])/;
const STANDS_ALONE =
  /^(?:fee|off|deposit|optional|was|rival|part|later|clause|unpriced|trade|bonus|signon|equity|vest|times|length|free|uplift)$/;

function partsOf(line: string): string[] {
  return line.slice(line.indexOf(" ") + 1).split(PART_END);
}

function kindOf({ header }: Thread): string {
  return header.split(" ").slice(0, 2).join(" ");
}

function isPortable(part: string): boolean {
  const labels = [...part.matchAll(/\|([^\]]*)\]/g)].map(([, label = ""]) => label);
  const roles = labels.map((label) => /^\w+/.exec(label)?.[0] ?? "");
  const pointsOutside = labels.some(
    (label) => /[#=]/.test(label) || (label.includes(">") && !part.includes(`:${label.split(">")[1]}`)),
  );
  const isLoose =
    (roles.includes("vest") && !roles.includes("equity")) || (roles.includes("times") && !part.includes(">"));
  return (
    roles.length > 0 &&
    part.length < 260 &&
    !pointsOutside &&
    !isLoose &&
    roles.every((role) => STANDS_ALONE.test(role)) &&
    !roles.includes("length")
  );
}

export function sparesOf(threads: readonly Thread[]): Spares {
  const quotes = threads.filter(({ header }) => header.includes("total="));
  const lines = quotes.flatMap(({ messages }) => messages);
  const names = lines.flatMap((line) => [...line.matchAll(NAME)]);
  // Only a first message's parts: a later one's may change a line that the borrower does not have.
  const parts = quotes.flatMap((thread) =>
    partsOf(thread.messages[0] ?? "")
      .filter(isPortable)
      .map((part) => [kindOf(thread), part] as const),
  );
  return {
    names: new Map(
      [...groupBy(names, ([, role = ""]) => role)].map(([role, all]) => [role, all.map(([, , name = ""]) => name)]),
    ),
    parts: new Map([...groupBy(parts, ([kind]) => kind)].map(([kind, all]) => [kind, all.map(([, part]) => part)])),
    chat: lines.flatMap(partsOf).filter((part) => /^[A-Z][^[\]{}\\]{15,140}[.!] ?$/.test(part) && /\d/.test(part)),
  };
}

export function varied(thread: Thread, spares: Spares, random: Random): Thread {
  const isQuote = thread.header.includes("total=");
  const borrowed = spares.parts.get(kindOf(thread)) ?? [];
  const messages = renamed(thread.messages, spares, random).map((line) => {
    const lead = line.slice(0, line.indexOf(" ") + 1);
    const isTheirQuote = isQuote && lead === "T: " && line.includes("[") && !line.includes(" #");
    let parts = partsOf(line).filter(
      (part, index) =>
        !isTheirQuote || index === 0 || /\|(?:price|allin|payment)/.test(part) || random() >= CHANCE.leaveOut,
    );
    const insert = (part: string): void => {
      const at = Math.floor(random() * (parts.length + Number(/[.!?}] ?$/.test(parts.at(-1) ?? ""))));
      const end = parts[at - 1]?.endsWith("\\n") ? "\\n" : /[.!?}]$/.test(part.trim()) ? " " : ". ";
      parts = parts.toSpliced(at, 0, ` ${part.replace(/(?:\\n| )+$/, "")}${end}`);
    };
    if (isTheirQuote && !line.includes("|total")) {
      for (let count = 0; count < 2 && borrowed.length > 0 && random() < CHANCE.borrow; count++)
        insert(pick(random, borrowed));
    }
    if (line.includes("[") && random() < CHANCE.chat) insert(pick(random, spares.chat));
    const at = Math.floor(random() * (parts.length - 2));
    if (isTheirQuote && parts.length > 2 && random() < CHANCE.swap)
      parts = parts.toSpliced(at, 2, ...parts.slice(at, at + 2).reverse());
    const text = parts.join("").trim();
    return (
      lead + (random() < CHANCE.noSigns && !line.includes("|foreign") ? text.replace(/[$£€₹] ?(?=\d)/g, "") : text)
    );
  });
  return { ...thread, messages };
}

function renamed(given: readonly string[], { names }: Spares, random: Random): readonly string[] {
  const roles = new Map(
    given.flatMap((line) => [...line.matchAll(NAME)].map(([, role = "", name = ""]) => [name, role] as const)),
  );
  return [...roles].reduce((messages, [name, role]) => {
    const word = new RegExp(`(?<![|/])\\b${name}\\b`, "gi");
    // A later message that calls the line something else would no longer be about it.
    const isAlwaysNamed = messages.every(
      (line) => !line.includes(`:${name}`) || line.replace(/\|[^\]]*\]/g, "").search(word) >= 0,
    );
    if (!isAlwaysNamed || random() >= CHANCE.rename) return messages;
    const other = pick(random, names.get(role) ?? [name]);
    return messages.map((line) => line.replace(word, other));
  }, given);
}
