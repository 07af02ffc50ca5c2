import fc from "fast-check";
import { expect, test } from "vitest";
import { plainMessage } from "../../src/language/write/plain.ts";
import { builtInReader, pageOf } from "../../src/reading/reader.ts";
import { withTermSheet } from "../../src/reading/term-sheet.ts";
import { weigh } from "../../src/reading/weigh.ts";
import { emptyTable } from "../../src/record/table.ts";
import { labelsOf, unmarked } from "../../training/threads.ts";

const issues = { rent: { per: ["month"] }, parking: ["yes", "no"], colour: ["red", "blue"] };
const table = emptyTable({ roles: ["tenant", "landlord"], currency: "USD", issues });

/** A reading in which the model's guesses are the message's labels. A sheet has none, since code reads it. */
function read(message, setting = { speaker: "landlord", table }) {
  const labelled = message.includes("|term") ? unmarked(message) : { text: message, brackets: [], tags: [] };
  const page = pageOf(labelled.text, setting);
  const { marks } = labelsOf(page, labelled, { ids: new Map(), isTaxNarrow: false }, true);
  const guesses = { marks: marks.map((value) => [{ value, chance: 1 }]), tags: [] };
  return weigh(page, withTermSheet(page, guesses), "labels").reading;
}

const SHEET = "* Rent: $900 per month\r\n* PARKING: No\r\n* Colour: red\r\n";

test("a whole sheet is read as it stands, with its spans", () => {
  const text = `Here is my quote:\r\n${SHEET}`;
  const { offer, spans, doubts } = read(text);
  expect([offer, doubts]).toEqual([{ rent: 900, parking: "no", colour: "red" }, []]);
  expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual(["$900", "No", "red"]);
});

test("the built-in reader takes a sheet's rows whatever the model makes of them", () => {
  const { offer } = builtInReader(SHEET, { speaker: "landlord", table });
  expect(offer).toEqual({ rent: 900, parking: "no", colour: "red" });
});

test("words after the sheet have the last say", () => {
  const { offer } = read(`Here is my quote:\n${SHEET}\nActually, I can offer [blue|term =colour:blue].`);
  expect(offer).toEqual({ rent: 900, parking: "no", colour: "blue" });
});

test("a sheet in quoted history is not the writer's", () => {
  expect(read(`Let me think.\n${SHEET.replace(/^\*/gm, "> *")}`).offer).toBeNull();
});

test("the plain wording reads back whatever the terms and options are called", () => {
  const name = fc.stringMatching(/^[A-Za-z0-9$%(][ -9<-~]{0,12}[A-Za-z0-9).]$/);
  const key = (text) => text.toLowerCase().replace(/[ _]/g, "");
  const options = fc.uniqueArray(name, { minLength: 2, maxLength: 3 });
  const terms = fc.uniqueArray(fc.tuple(name, options), {
    minLength: 1,
    maxLength: 4,
    selector: ([term]) => key(term),
  });
  const property = fc.property(terms, fc.boolean(), (entries, hasChoice) => {
    const table = emptyTable({ roles: ["a", "b"], issues: Object.fromEntries(entries) });
    const [offer, other] = [0, 1].map((at) => Object.fromEntries(entries.map(([term, all]) => [term, all[at]])));
    const packages = hasChoice ? [other] : [];
    const text = plainMessage({ speaker: "a", purpose: "open", offer, packages, table });
    expect(read(text, { speaker: "a", table }), text).toMatchObject({ offer, packages, doubts: [] });
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
