import { distinct } from "../base/lists.ts";
import { formatValue, isOptionIssue, issuesOf } from "../deal/context.ts";
import { costOf } from "../deal/quote/cost.ts";
import { priceUnder, quoteAt } from "../deal/quote/price.ts";
import { contentOf, isAdjustment, type Quote, type QuoteLine } from "../deal/quote/quote.ts";
import { own, type Terms } from "../deal/terms.ts";
import { SHARED_SIGNS } from "../language/words/quantities.ts";
import type { Claim, Doubt, Extra, Reading, SetAside, Span, SpeechAct, Topic } from "../record/reading.ts";
import { quotesBy } from "../record/table.ts";
import { expiryIn } from "./expiry.ts";
import { gapDoubts } from "./gap-doubts.ts";
import {
  ASIDE_ROLES,
  CLAIM_TAGS,
  isAsideRole,
  isLineRole,
  type Labels,
  type Mark,
  type SentenceTag,
} from "./labels.ts";
import { idOf, type Page, sourceOf, spanOf, wordsOf } from "./lines.ts";
import { type Findings, moveOf, type ReadMove } from "./move.ts";
import { optionsOf, type QuotedOption } from "./quotes.ts";
import { distanceOf } from "./standpoint.ts";
import { statedTermsOf } from "./term-values.ts";
import { sentenceAround } from "./words.ts";

/** A price this many times off every price that has been named, or that is expected, is asked about. */
const MAX_DISTANCE = { named: 3, expected: 15 };

/** A reading, with the arithmetic behind it. */
export interface WorkedReading {
  readonly reading: Reading;
  readonly options: readonly QuotedOption[];
}

/** Turns what a reader says of a message into its reading. All the arithmetic and every check is made here. */
export function readingOf(page: Page, labels: Labels, reader: string): WorkedReading {
  const { standpoint, words } = page;
  const { basis, table } = standpoint;
  const options = optionsOf(page, labels).map((option) => withUnplaced(page, option, labels));
  const stated = options.map((option) => statedTermsOf(page, option));
  const said = new Map(labels.tags.map(({ tag, at }): [SentenceTag, Span] => [tag, sentenceAround(words, at)]));
  const extras = extrasIn(page, options);
  const changesLines = options.some(({ quote, before }) => contentOf(quote) !== contentOf(before));
  const findings: Findings = {
    offers: stated.map(({ terms }) => terms).filter((terms) => Object.keys(terms).length > 0),
    said,
    added: extras.find(({ isWorse }) => isWorse),
    changesLines,
    picked: pickedIn(page, labels),
    refused: refusedIn(page, labels),
  };
  const move = moveOf(findings, standpoint);
  const { act, offers = [] } = move;
  const commits = act === "offer" || act === "accept";
  const quotes = quotesAfter(page, options, move);
  const isNew = changesLines || (commits && contentOf(...quotes) !== contentOf(...quotesBy(table, standpoint.speaker)));
  const spans = commits ? stated.flatMap((one) => one.spans) : [];
  const asks = [...said.keys()].flatMap((tag) => (tag.startsWith("?") ? [tag.slice(1) as Topic] : []));
  const claims = claimsIn(page, labels, spans);
  const expiry = labels.tags.find(({ tag }) => tag === "expiry");
  const doubts = [
    ...figureDoubts(page, labels, options),
    ...stated.flatMap((one) => one.doubts),
    ...(move.doubt ? [move.doubt] : []),
    ...(act === "offer" ? farDoubts(page, offers, spans, options) : []),
    ...(changesLines
      ? gapDoubts(quotes, basis)
          .filter(
            ({ turn }) =>
              turn === table.turnCount || options.some(({ marks }) => marks.some(({ role }) => role === "nolength")),
          )
          .map(({ turn: _, line: _line, ...doubt }) => doubt)
      : []),
  ];
  const reading: Reading = {
    reader,
    act,
    acts: actsOf(move, said, asks.length > 0, claims.length > 0),
    offer: offers[0] ?? null,
    accepted: move.accepted,
    packages: offers.slice(1),
    quotes: isNew && quotes.some(({ lines, clauses }) => lines.length + clauses.length > 0) ? quotes : undefined,
    about: move.about,
    departs: move.departs,
    tentative: commits && said.has("pending"),
    expiresAt:
      act === "offer" && expiry
        ? expiryIn(
            words.filter(({ sentence }) => sentence === words[expiry.at]?.sentence),
            standpoint.now,
          )
        : undefined,
    spans,
    claims,
    asks,
    extras: extras.map(({ isWorse: _, ...extra }) => extra),
    setAside: setAsideIn(page, labels),
    doubts: act === "quit" ? [] : doubts,
  };
  return { reading, options };
}

/** One quote for each offer, at that offer's terms. A yes takes the speaker's own lines to the price that it agrees to. */
function quotesAfter(
  { standpoint: { basis, theirs, table } }: Page,
  options: readonly QuotedOption[],
  move: ReadMove,
): Quote[] {
  const { act, offers, accepted, about } = move;
  const quotes = options.map(({ quote }) => quote);
  const agreed =
    act === "accept" && !about ? [{ ...(table.handshake?.terms ?? theirs?.terms), ...accepted }] : undefined;
  const terms = offers ?? agreed;
  if (!terms || (terms.length === 1 && quotes.length > 1 && act === "offer")) return quotes;
  const nearest = (some: Terms): Quote | undefined =>
    quotes.toSorted(
      (a, b) =>
        distanceOf(priceUnder(a, basis) ?? 1, [Number(own(some, basis.term ?? ""))]) -
        distanceOf(priceUnder(b, basis) ?? 1, [Number(own(some, basis.term ?? ""))]),
    )[0];
  const priced = terms.map((some, index) =>
    quoteAt((terms.length === quotes.length ? quotes[index] : nearest(some)) as Quote, basis, some),
  );
  // A yes to the other side's price leaves no doubt about the speaker's own.
  const sure = ({ isUnsure, ...line }: QuoteLine): QuoteLine =>
    line.kind === "price" ? line : { ...line, ...(isUnsure && { isUnsure }) };
  return agreed ? priced.map((quote) => ({ ...quote, lines: quote.lines.map(sure) })) : priced;
}

/** A figure that bears on the deal and found no place in it is kept as a line, so that the total stays unknown. */
function withUnplaced(page: Page, option: QuotedOption, { marks }: Labels): QuotedOption {
  const isCounted = (mark: Mark): boolean =>
    option.quote.lines.some(
      ({ source }) => source?.turn === page.standpoint.table.turnCount && source.start === spanOf(page, mark).start,
    );
  const unsure = marks.filter(
    (mark) =>
      mark.isUnsure &&
      mark.role !== "range" &&
      !isCounted(mark) &&
      !["times", "periods", "free", "pack", "vest"].includes(mark.role),
  );
  const isSettled = option.checks.includes("adds-up");
  const priced = option.quote.lines.some(({ kind }) => kind === "price" || kind === "payment");
  const ranges = priced && option.marks.length > 0 ? marks.filter(({ role }) => role === "range").slice(0, 1) : [];
  const lines = [...(isSettled ? [] : [...unsure, ...option.strays]), ...ranges].map((mark): QuoteLine => {
    const figure = mark.to - mark.from === 1 && mark.role !== "range" ? page.words[mark.from]?.figure : undefined;
    const value =
      figure?.kind === "percent"
        ? { percent: figure.value }
        : figure && figure.kind !== "implied"
          ? { amount: figure.value }
          : {};
    const label = `"${wordsOf(page, spanOf(page, mark))}"`;
    return { id: idOf(page, mark), kind: "unplaced", label, ...value, source: sourceOf(page, mark) };
  });
  return lines.length === 0
    ? option
    : { ...option, quote: { ...option.quote, lines: [...option.quote.lines, ...lines] } };
}

/** The lines and clauses that this message brings in or raises. `isWorse` if that is to the other side's cost. */
function extrasIn(
  { standpoint: { table, pays, basis } }: Page,
  options: readonly QuotedOption[],
): (Extra & { isWorse: boolean })[] {
  const extras = options.flatMap(({ quote, before }) => {
    const sums = [
      before,
      quoteAt(quote, basis, { [basis.term ?? ""]: priceUnder(before, basis) ?? priceUnder(quote, basis) ?? 0 }),
    ].map((some) => new Map(costOf(some, basis).lines.map(({ id, sum }) => [id, sum])));
    const lines = quote.lines.flatMap((line) => {
      const { id, kind, label, amount, every, source, term } = line;
      if (
        source?.turn !== table.turnCount ||
        term !== undefined ||
        kind === "price" ||
        isAdjustment(line) ||
        label === "rounding"
      )
        return [];
      const [was, is] = sums.map((some) => some.get(id));
      if (was !== undefined && was === is) return [];
      const isShownOnly = kind === "optional" || kind === "deposit" || kind === "lump-sum";
      const rise = is === null || is === undefined ? Number.NaN : is - (was ?? 0);
      const isWorse = !isShownOnly && was !== null && (Number.isNaN(rise) ? pays !== true : pays ? rise < 0 : rise > 0);
      const per = every ?? (line.perUnit ? (basis.unit ?? "unit") : undefined);
      return [
        {
          label: label.toLowerCase(),
          ...(amount !== undefined && { amount }),
          ...(per && { per }),
          start: source.start,
          end: source.end,
          isWorse,
        },
      ];
    });
    const clauses = quote.clauses.flatMap(({ id, label, source }) =>
      source?.turn === table.turnCount && !before.clauses.some((clause) => clause.id === id && clause.label === label)
        ? [{ label, start: source.start, end: source.end, isWorse: !before.clauses.some((clause) => clause.id === id) }]
        : [],
    );
    return [...lines, ...clauses];
  });
  return [...new Map(extras.map((extra) => [extra.start, extra])).values()];
}

function figureDoubts(page: Page, { marks }: Labels, options: readonly QuotedOption[]): Doubt[] {
  const { basis, table } = page.standpoint;
  const { currency, term } = basis;
  const doubt = (kind: Doubt["kind"], why: string, mark: Mark): Doubt => ({ kind, why, term, ...spanOf(page, mark) });
  const quoted = (mark: Mark): string => `"${wordsOf(page, spanOf(page, mark))}"`;
  const priceAnswers = (some: readonly Mark[]): Doubt["answers"] =>
    some.flatMap(({ from }) => {
      const value = page.words[from]?.figure?.value;
      return value === undefined || term === undefined
        ? []
        : [{ label: formatValue(table.context, term, value), correction: { offer: { [term]: value } } }];
    });
  const isForeign = ({ role, from }: Mark): boolean => {
    const sign = page.words[from]?.figure?.currency;
    const isOwn =
      sign === undefined || currency === undefined || sign === currency || SHARED_SIGNS.get(sign)?.has(currency);
    return role === "foreign" ? sign !== currency : !isOwn && (isLineRole(role) || role === "total");
  };
  const foreign = marks.find(isForeign);
  const ranges = marks.filter(({ role }) => role === "range");
  const hasPrice = marks.some(({ role }) => role === "price" || role === "allin");
  const wholePay = basis.isJob
    ? options.flatMap((option) => option.marks).find(({ role }) => role === "allin")
    : undefined;
  const clash = options.find((option) => option.clash)?.clash;
  const bare = options.some(({ quote }) => priceUnder(quote, basis) === undefined)
    ? marks.find(({ role }) => role === "cut" || role === "more")
    : undefined;
  return [
    ...(foreign && (foreign.role !== "foreign" || !hasPrice)
      ? [
          doubt(
            "currency",
            `${quoted(foreign)} is not in ${currency ?? "the same currency"}, and nothing is converted.`,
            foreign,
          ),
        ]
      : []),
    ...(ranges[0] && !hasPrice && !page.standpoint.isSealed
      ? [
          {
            ...doubt("range", `They gave a range, ${ranges.map(quoted).join(" to ")}, and no figure.`, ranges[0]),
            answers: priceAnswers(ranges),
          },
        ]
      : []),
    ...(wholePay
      ? [
          doubt(
            "amount",
            `${quoted(wholePay)} is their figure for all of the pay. They did not say how much of it is ${term}.`,
            wholePay,
          ),
        ]
      : []),
    ...(clash
      ? [
          {
            ...doubt(
              "amount",
              `They gave more than one figure for ${term}: ${clash.map(quoted).join(" and ")}.`,
              clash[1],
            ),
            answers: priceAnswers(clash),
          },
        ]
      : []),
    ...(bare ? [doubt("amount", `They move by ${quoted(bare)}, but from no known price.`, bare)] : []),
  ];
}

/** A value that is far from all that was said before is more likely a slip, theirs or the reader's, than an offer. */
function farDoubts(
  { standpoint }: Page,
  offers: readonly Terms[],
  spans: Reading["spans"],
  options: readonly QuotedOption[],
): Doubt[] {
  const { mine, theirs, typical, table, basis, isSealed } = standpoint;
  if (isSealed) return [];
  const issues = issuesOf(table.context);
  return spans.flatMap(({ term, value, start, end }) => {
    const issue = own(issues, term);
    if (
      typeof value !== "number" ||
      value === 0 ||
      !issue ||
      isOptionIssue(issue) ||
      !offers.some((terms) => terms[term] === value)
    )
      return [];
    const sizesIn = (...all: (Terms | undefined)[]): number[] =>
      all.map((terms) => Number(own(terms, term))).filter((size) => size > 0);
    const isPrice = term === basis.term;
    const named = sizesIn(mine?.terms, theirs?.terms, isPrice ? { [term]: table.context.listPrice ?? 0 } : undefined);
    // What is expected comes from the user's target, so only its power of ten may decide what the other side hears.
    const sizes = named.length > 0 ? named : sizesIn(typical).map((size) => 10 ** Math.round(Math.log10(size)));
    const most = isPrice && named.length > 0 ? MAX_DISTANCE.named : MAX_DISTANCE.expected;
    // The first of several parts is called the price, so it is their sum that should look familiar.
    const totals =
      isPrice && !basis.every && !basis.perUnit ? options.map(({ quote }) => costOf(quote, basis).atLeast) : [];
    if ([value, ...totals].some((one) => one > 0 && distanceOf(one, sizes) <= most)) return [];
    const shown = formatValue(table.context, term, value);
    const answers = [{ label: `${shown} is right`, correction: {} }];
    return [
      { kind: "amount" as const, why: `${shown} is far from all that was said before.`, term, start, end, answers },
    ];
  });
}

function pickedIn({ words, standpoint: { theirs } }: Page, { marks }: Labels): number | undefined {
  const mark = marks.find(({ role }) => role === "pick");
  if (!mark || !theirs?.packages) return undefined;
  for (const { text, figure } of words.slice(mark.from, mark.to).reverse()) {
    if (text === "last" || text === "latter") return -1;
    if (/^[a-d]$/.test(text)) return text.charCodeAt(0) - "a".charCodeAt(0);
    if (text === "former") return 0;
    if (figure && figure.value <= theirs.packages.length + 1 && text !== "one") return figure.value - 1;
  }
  return undefined;
}

function refusedIn({ words, standpoint: { theirs, basis, theirPrice } }: Page, { marks }: Labels): string[] {
  const names = marks.flatMap(({ role, from, term }) => {
    if (role !== "yours") return [];
    const value = words[from]?.figure?.value;
    if (value !== undefined && value === theirPrice) return basis.term ?? [];
    return (
      term ?? Object.keys(theirs?.stated ?? {}).filter((name) => value !== undefined && theirs?.stated[name] === value)
    );
  });
  return distinct(names).filter((name) => own(theirs?.terms, name) !== undefined);
}

function claimsIn(
  { words, standpoint: { basis, table } }: Page,
  { tags, marks }: Labels,
  spans: Reading["spans"],
): Claim[] {
  return tags.flatMap(({ tag, at }): Claim[] => {
    const kind = CLAIM_TAGS.find((name) => name === tag);
    if (!kind) return [];
    const span = sentenceAround(words, at);
    const inside = words.filter(({ sentence }) => sentence === words[at]?.sentence);
    const stated = spans.find(({ start }) => start >= span.start && start < span.end);
    const other =
      words[marks.find(({ role, from }) => role === "rival" && inside.includes(words[from] as never))?.from ?? -1]
        ?.figure;
    if (kind === "priority") {
      const isNamed = (name: string): boolean =>
        [name, ...(own(table.context.aliases, name) ?? [])].some((alias) =>
          inside.some(({ text }) => text.length > 2 && alias.toLowerCase().includes(text) && text !== "the"),
        );
      return [{ kind, term: Object.keys(issuesOf(table.context)).find(isNamed) ?? stated?.term, ...span }];
    }
    if (kind === "limit" && stated) return [{ kind, term: stated.term, value: stated.value, ...span }];
    return [
      {
        kind,
        ...(other && (kind === "rival" || kind === "limit") && { term: basis.term, value: other.value }),
        ...span,
      },
    ];
  });
}

/** Every sum of money, and every percentage, that is no line and no term. */
function setAsideIn(page: Page, { marks }: Labels): SetAside[] {
  const roles = new Map(
    marks.flatMap((mark) =>
      Array.from({ length: mark.to - mark.from }, (_, step) => [mark.from + step, mark] as const),
    ),
  );
  return page.words.flatMap(({ figure, start, end }, index) => {
    const { role = "none", same } = roles.get(index) ?? {};
    const isSum =
      figure?.kind === "money" ||
      figure?.kind === "percent" ||
      (figure?.kind === "bare" && isAsideRole(role) && role !== "none");
    const reason = isAsideRole(role)
      ? ASIDE_ROLES[role]
      : role === "drop"
        ? same
          ? "no longer charged"
          : "waived"
        : role === "clause"
          ? "part of a condition"
          : role === "foreign"
            ? "in another currency"
            : undefined;
    return isSum && reason ? [{ words: wordsOf(page, { start, end }), reason, start, end }] : [];
  });
}

function actsOf(
  { act, about }: ReadMove,
  said: ReadonlyMap<SentenceTag, Span>,
  asks: boolean,
  claims: boolean,
): SpeechAct[] {
  const acts: SpeechAct[] = [];
  if (act === "offer" && (about || said.has("yes"))) acts.push("accept");
  if (act === "offer" && said.has("no")) acts.push("reject");
  if (act === "offer" && said.has("withdraw")) acts.push("withdraw");
  if (act !== "say") acts.push(act === "quit" ? "stop" : act);
  if (asks) acts.push("ask");
  if (claims || acts.length === 0) acts.push("inform");
  return acts;
}
