import type { Span } from "../../record/reading.ts";
import type { Amount } from "./amount.ts";
import type { Clause, Link } from "./clause.ts";
import { isWordedAsQuestion, opensQuestion, subjectOf } from "./mood.ts";

interface Draft extends Omit<{ -readonly [Field in keyof Clause]: Clause[Field] }, "words" | "spans" | "amounts"> {
  words: string[];
  spans: Span[];
  amounts: Amount[];
  /** Its cell in a table row, from 0. */
  column: number;
}

/** No one writes a clause this long. Cutting there keeps all later work linear, whatever the text. */
const MAX_CLAUSE_WORDS = 60;

/** Gathers words into clauses, and keeps track of the sentence, line, table cell and heading that each falls under. */
export class ClauseBuilder {
  readonly clauses: Draft[] = [];
  private open: Draft | undefined;
  private link: Link = "none";
  private sentence = 0;
  private line = 0;
  private column = 0;
  /** The heading that the lines of a list fall under, until a blank line. */
  private heading: Draft | undefined;
  /** The first clause in each cell of a table's header, and of the current line. */
  private header: Draft[] = [];
  private cells: Draft[] = [];

  get length(): number {
    return this.open?.words.length ?? 0;
  }

  /** "That is not a rate" goes on into "I can accept". */
  get endsInDeniedNoun(): boolean {
    const words = this.open?.words ?? [];
    return words.at(-3) === "not" && ["a", "an", "the"].includes(words.at(-2) ?? "");
  }

  get lastWord(): string | undefined {
    return this.open?.words.at(-1);
  }

  add(word: string, span: Span, amount?: Amount): void {
    if (this.open?.words.length === MAX_CLAUSE_WORDS) this.endClause("none");
    const clause = this.open ?? this.start(span);
    clause.words.push(word);
    clause.spans.push(span);
    clause.end = span.end;
    if (amount) clause.amounts.push(amount);
  }

  endClause(link: Link): void {
    if (this.open) describe(this.open);
    // In "but if", the condition is what matters; in ", and", the "and".
    const isOutranked =
      this.link === "condition" || ((this.link === "or" || this.link === "contrast") && link !== "condition");
    if (this.open || (link !== "none" && !isOutranked)) this.link = link;
    this.open = undefined;
  }

  endSentence(isQuestion: boolean): void {
    this.endClause("none");
    this.link = "none";
    if (this.clauses.at(-1)?.sentence !== this.sentence) return;
    if (isQuestion) markQuestion(this.clauses, this.sentence);
    this.sentence++;
  }

  endCell(): void {
    this.endClause("none");
    this.column++;
  }

  endLine(isParagraph: boolean, afterColon: boolean): void {
    this.endSentence(false);
    const isRow = this.column > 0;
    const isHeader = this.header.length === 0 && this.cells.every((cell) => cell.amounts.length === 0);
    if (!isRow || isParagraph) this.header = [];
    else if (isHeader) this.header = this.cells;
    if (afterColon) this.heading = this.clauses.at(-1);
    else if (isParagraph) this.heading = undefined;
    this.cells = [];
    this.column = 0;
    this.line++;
  }

  private start({ start, end }: Span): Draft {
    const { sentence, line, link, column } = this;
    const heading = this.header[column] ?? this.heading;
    const clause: Draft = {
      start,
      end,
      words: [],
      spans: [],
      amounts: [],
      sentence,
      line,
      link,
      question: false,
      subject: "none",
      heading,
      column,
    };
    this.cells[column] ??= clause;
    this.clauses.push(clause);
    this.open = clause;
    return clause;
  }
}

function describe(clause: Draft): void {
  clause.subject = subjectOf(clause.words);
  clause.question = isWordedAsQuestion(clause.words);
}

/** A question mark belongs to the clauses from the first that is worded as a question, or else to the last. */
function markQuestion(clauses: readonly Draft[], sentence: number): void {
  let first = clauses.length - 1;
  for (let at = first; clauses[at]?.sentence === sentence; at--)
    if (opensQuestion(clauses[at]?.words ?? [])) first = at;
  for (const clause of clauses.slice(first)) clause.question = true;
}
