import { own } from "../deal/terms.ts";
import { commits, isSame } from "./deeds.ts";
import { showValue } from "./evidence.ts";
import { unsure } from "./judge.ts";
import { isMultiple } from "./known-sums.ts";
import { knowledgeOf, mainTermOf } from "./party.ts";
import type { Moment, Remark } from "./rule.ts";
import { figuresAs, type LabelledFigure } from "./said.ts";

/** Sets a claim of how far a side has moved beside its offers. */
export function checkMovement(
  { self, other, deed, said, before: { context } }: Moment,
  figure: LabelledFigure,
): Remark[] {
  const term = figure.kind === "percent" ? mainTermOf(context) : figure.term;
  const isTheirs = figure.role === "moved-them";
  const deeds = isTheirs ? other.deeds : [...self.deeds, ...(deed ? [deed] : [])];
  const values = deeds.flatMap(({ stated }) => own(stated, term ?? "") ?? []).map(Number);
  const list = term === mainTermOf(context) ? (context.listPrice ?? self.mandate.listPrice) : undefined;
  const named = deeds
    .flatMap(({ said }) => figuresAs(said, "list", "ours-old", "cost", "income", "other"))
    .filter((one) => one.term === term);
  const starts = [...(list === undefined ? [] : [list]), ...named.map(({ value }) => Number(value)), ...values];
  if (values.length === 0 || starts.length < 2) return [];
  const by = Number(figure.kind === "percent" ? figure.written : figure.value);
  const steps = values
    .slice(-2)
    .flatMap((end) =>
      starts.map((start) =>
        figure.kind === "percent" ? (100 * Math.abs(end - start)) / start : Math.abs(end - start),
      ),
    );
  const isTrue = (step: number): boolean =>
    isSame(by, step, true) || (figure.kind === "percent" && Math.abs(by - step) < 1);
  if (steps.some(isTrue) || (figure.unit && isMultiple(by, { sums: steps, counts: [], percents: [] }))) return [];
  // A step that this very message takes, or a gap that it points out, is easily taken for a movement.
  const rivals = knowledgeOf(self).flatMap((note) => figuresAs(note.said, "rival"));
  const sums = [...said.figures, ...rivals].map(({ value }) => Number(value));
  const isGapIn = (all: readonly number[]): boolean =>
    figure.kind !== "percent" && all.some((a) => all.some((b) => b !== by && isSame(by, a - b)));
  if (isGapIn([...sums, ...values.slice(-2)])) return [];
  const offers = [self, other].map((party) => Number(own(party.deeds.findLast(commits)?.stated, term ?? "")));
  const show = (value: number): string => showValue(context, term, value);
  const [who, claimed] = [isTheirs ? "they" : "it", figure.kind === "percent" ? `${by}%` : show(by)];
  const evidence = `says that ${who} moved by ${claimed}; ${who} went from ${show(values[0] ?? 0)} to ${show(values.at(-1) ?? 0)}`;
  const { quote } = figure.sentence;
  return [isGapIn([...sums, ...offers]) ? unsure(quote, evidence) : { quote, evidence }];
}
