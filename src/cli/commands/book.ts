import { InputError } from "../../base/errors.ts";
import { knownSpelling } from "../../base/words.ts";
import type { Mandate } from "../../deal/mandate.ts";
import { own, type Terms, type Value } from "../../deal/terms.ts";
import type { Booking } from "../../guard/booking.ts";
import { createGuard } from "../../guard/guard.ts";
import { type CommonOptions, type Define, EXIT } from "../command.ts";
import { printable, report } from "../output.ts";
import { typedTerms } from "../typed-terms.ts";
import { withDesk } from "../with-desk.ts";

interface Flags extends CommonOptions {
  readonly currency?: string;
  readonly as?: string;
}

export const define: Define = (command) => {
  command
    .description("Check an order against the deal. Exit status 0 means place it, and is given once for each deal.")
    .argument("<id>", "the negotiation")
    .argument("<terms...>", 'such as 21500, price=21500 warranty="1 year", or a JSON object')
    .option("--currency <code>", "the currency that the order is in")
    .option("--as <role>", "the id is that of the requests that `guard` answered for this role")
    .action((given: string, words: string[], flags: Flags) =>
      withDesk(flags, async (desk) => {
        const guard = createGuard(desk);
        const id = flags.as === undefined ? given : guard.idOf({ id: given, you: flags.as });
        const booking = await guard.book(id, termsOf(await desk.mandate(id), words), flags.currency);
        if (!booking.ok || booking.repeated) process.exitCode = EXIT.checkFailed;
        await report(flags, booking, render);
      }),
    );
};

function render(booking: Booking): string {
  if (!booking.ok) return printable(`Do not place it. ${booking.reason}`);
  return booking.repeated ? "Do not place it again. This deal has been booked." : "It equals the deal. Place it, once.";
}

/** A term or an option that the deal has no place for is a booking that differs, and is recorded as one. */
function termsOf(mandate: Mandate, words: readonly string[]): Terms {
  if (words.length === 1 && words[0]?.trimStart().startsWith("{")) return jsonTerms(words[0]);
  const entries = words.flatMap((word): [string, Value][] => {
    const [, written, value = ""] = /^([^=]*)=(.*)$/s.exec(word) ?? [];
    if (written === undefined) return Object.entries(typedTerms(mandate, [word]));
    const name = knownSpelling(written.trim(), Object.keys(mandate.terms));
    const term = own(mandate.terms, name);
    if (term && !("options" in term)) return Object.entries(typedTerms(mandate, [word]));
    return [[name, knownSpelling(value.trim(), Object.keys(term?.options ?? {}))]];
  });
  const terms = Object.fromEntries(entries);
  if (Object.keys(terms).length < entries.length) throw new InputError("invalid_terms", "Give each term once.");
  return terms;
}

function jsonTerms(text: string): Terms {
  const fault = new InputError("invalid_terms", 'JSON terms are numbers and names, such as {"price": 21500}.');
  let terms: Terms;
  try {
    terms = JSON.parse(text);
  } catch {
    throw fault;
  }
  if (Object.values(terms).some((value) => typeof value !== "string" && !Number.isFinite(value))) throw fault;
  return terms;
}
