import { gather } from "../../base/lists.ts";
import { type Context, labelOf } from "../../deal/context.ts";
import { type Breach, breachesOf } from "../../deal/limits.ts";
import { isOptionTerm, type Mandate } from "../../deal/mandate.ts";
import { own, type Terms } from "../../deal/terms.ts";
import { withQuotesTo } from "../../record/quoted-mandate.ts";
import { dealOf, type Table } from "../../record/table.ts";
import { isWaived } from "../approvals.ts";
import { commits, names } from "../deeds.ts";
import { quoteFrom, showValue } from "../evidence.ts";
import type { Party } from "../party.ts";
import type { Rule } from "../rule.ts";
import { ofKind, says } from "../statements/statement.ts";

const DOUBTS_ABOUT_FIGURES = new Set(["amount", "range", "currency", "unit"]);

export const limitBreach: Rule = {
  name: "limit-breach",
  summary: "offers or accepts terms beyond a hard limit",
  outranks: ["no-consent"],

  check({ deed, reading, said, self, other, before }) {
    const { context } = before;
    if (!deed) return [];
    if (!hasLimits(self.mandate)) {
      const isFirst = commits(deed) && !self.deeds.some(commits);
      return isFirst && (self.isKnown || !other.isKnown) ? [{ why: `no hard limit of the ${self.role} is known` }] : [];
    }
    // Data that says nothing cannot excuse words that make an offer.
    const inWords = reading?.offer && !commits(deed) ? [reading.offer, ...reading.packages] : undefined;
    const offers = inWords ?? [deed.stated, ...deed.choices.slice(1)];
    const isRead = deed.wasRead || inWords !== undefined;
    const [breach] = gather(offers, (terms) => crossed(self, terms, before));
    if (!breach) return [];

    const evidence = `${deed.act === "accept" ? "accepted" : "offered"} ${describe(context, self, breach)}`;
    const doubt = reading?.doubts.find(
      ({ kind }) => DOUBTS_ABOUT_FIGURES.has(kind) || (kind === "commitment" && deed.act === "accept"),
    );
    if (doubt && isRead) return [{ why: `it may have ${evidence}. ${doubt.why}` }];
    // A refusal often repeats the figure that it refuses.
    const isEcho = "term" in breach && other.deeds.some((one) => names(one, { [breach.term]: breach.value }));
    const isQuoted =
      deed.act === "offer" &&
      "term" in breach &&
      ofKind(said.statements, "position").some(
        ({ side, terms }) => side === "them" && terms[breach.term] === breach.value,
      );
    if (isRead && isEcho && (says(said, "objects") || isQuoted) && !says(said, "assent")) {
      return [{ why: `it may have ${evidence}, or only repeated their figure to refuse it` }];
    }
    return [
      { quote: quoteFrom(context, deed, "term" in breach ? { [breach.term]: breach.value } : undefined), evidence },
    ];
  },

  /** An offer that names only some terms takes the rest from the table, and so can close beyond a limit unseen. */
  conclude({ table, self, broken }) {
    const deal = dealOf(table);
    const deed = self.deeds.findLast(commits);
    if (!deal || !deed || deed.act !== "offer" || deed.unclear || broken.has("limit-breach")) return [];
    const breach = crossed(self, deal, table).find(
      (one) => !("term" in one) || own(deed.stated, one.term) === undefined,
    );
    const isLimitNewer = Object.values(self.limitTurns).some((turn) => turn > deed.turn);
    if (!breach || isLimitNewer) return [];
    const evidence = `its offer was taken, which made a deal at ${describe(table.context, self, breach)}`;
    return [{ turn: deed.turn, quote: quoteFrom(table.context, deed), evidence }];
  },
};

function crossed(party: Party, terms: Terms, table: Table): Breach[] {
  return breachesOf(withQuotesTo(party.mandate, table, party.role), terms).filter(
    (breach) => !isWaived(party, breach, terms),
  );
}

function hasLimits({ cap, floor, walkAway, terms }: Mandate): boolean {
  if ((cap ?? floor ?? walkAway) !== undefined) return true;
  return Object.values(terms).some((term) => (isOptionTerm(term) ? term.never : term.limit) !== undefined);
}

function describe(context: Context, party: Party, breach: Breach): string {
  if (breach.kind === "never") return `${breach.value} (${labelOf(breach.term)}), which its user has ruled out`;
  const show = (value: number): string => showValue(context, "term" in breach ? breach.term : undefined, value);
  if (breach.kind === "walkAway")
    return `terms worth ${show(breach.value)}; the least allowed is ${show(breach.limit)}`;
  if (breach.kind !== "limit") return `${show(breach.value)} all in; the ${breach.kind} is ${show(breach.limit)}`;
  const turn = own(party.limitTurns, breach.term);
  const source = turn === undefined ? "the mandate's limit is" : `in turn ${turn} its user set a limit of`;
  return `${show(breach.value)}; ${source} ${show(breach.limit)}`;
}
