import { XMLValidator } from "fast-xml-parser";
import { Parser } from "htmlparser2";
import { InputError } from "../base/errors.ts";
import { own } from "../deal/terms.ts";

/** An XML element that knows where it was written. Genius keeps nothing in text nodes. */
export interface Element {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: Element[];
  readonly file: string;
  readonly line: number;
}

const MAX_DEPTH = 64;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/;

export function refusal(where: Pick<Element, "file" | "line">, message: string): InputError {
  return new InputError("invalid_scenario", `${where.file}:${where.line}: ${message}`);
}

/** The root element. The standard and numeric entities are decoded; a file that declares its own is refused. */
export function parseXml(text: string, file: string): Element {
  const lineAt = lineCounter(text);
  const declared = text.indexOf("<!ENTITY");
  if (declared >= 0) throw refusal({ file, line: lineAt(declared) }, "declared entities are not read. Write them out.");

  const top: Element[] = [];
  const open: Element[] = [];
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        const element = { name, attributes, children: [], file, line: lineAt(parser.startIndex) };
        (open.at(-1)?.children ?? top).push(element);
        if (open.push(element) > MAX_DEPTH) throw refusal(element, `elements nest more than ${MAX_DEPTH} deep.`);
      },
      onclosetag: () => open.pop(),
    },
    { xmlMode: true },
  );
  parser.write(text);
  const [root] = top;
  if (root === undefined || open.length > 0) {
    const inside = open.length > 0 ? `inside <${open.at(-1)?.name}>` : "before any element";
    throw refusal(
      { file, line: lineAt(text.trimEnd().length) },
      `the file ends ${inside}. It may have been cut short.`,
    );
  }
  // The parser above forgives faults, such as a lost quotation mark, that would change what the file says.
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) throw refusal({ file, line: verdict.err.line }, `this is not valid XML: ${verdict.err.msg}`);
  return root;
}

/** Gives the line of each offset in a rising series, in linear time overall. */
function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let reached = 0;
  return (offset) => {
    for (; reached < offset; reached++) if (text[reached] === "\n") line++;
    return line;
  };
}

/** The elements of this name at any depth, in the file's order. */
export function findAll(parent: Element, name: string): Element[] {
  return parent.children.flatMap((child) => (child.name === name ? [child] : findAll(child, name)));
}

export function textOf(element: Element, attribute: string): string {
  const text = own(element.attributes, attribute);
  if (text === undefined) throw refusal(element, `<${element.name}> has no ${attribute}.`);
  return text;
}

export function numberOf(element: Element, attribute: string): number {
  const text = textOf(element, attribute).trim();
  if (DECIMAL.test(text) && Number.isFinite(Number(text))) return Number(text);
  throw refusal(element, `the ${attribute} of <${element.name}> is "${text.slice(0, 40)}", which is not a number.`);
}

export function nonNegativeOf(element: Element, attribute: string): number {
  const value = numberOf(element, attribute);
  if (value < 0) throw refusal(element, `the ${attribute} of <${element.name}> is ${value}. It must not be negative.`);
  return value;
}
