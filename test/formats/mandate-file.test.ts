import { writeFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { loadMandate, parseMandateText } from "../../src/formats/mandate-file.ts";
import { scratchFolder } from "../support/cli.ts";
import { CAR_YAML, car } from "../support/mandates.ts";

const edited = (from, to) => parseMandateText(CAR_YAML.replace(from, to), "car.yaml");

describe("a mandate as people type it", () => {
  it("reads YAML and JSON alike", () => {
    expect(parseMandateText(CAR_YAML)).toEqual(car);
    expect(parseMandateText(JSON.stringify(car))).toEqual(car);
  });

  it.each([
    ["in a code fence", `\`\`\`yaml\n${CAR_YAML}\n\`\`\`\n`],
    ["with old Mac line ends", CAR_YAML.replaceAll("\n", "\r")],
    ["with no-break spaces after its keys", CAR_YAML.replaceAll(": ", ":\u00a0")],
    ["with a full stop after the role", CAR_YAML.replace("role: buyer", "role: buyer.")],
  ])("reads it %s", (_, text) => expect(parseMandateText(text)).toEqual(car));

  it.each(["23,500", "$23.5k", "23 500", "23'500", "USD 23,500.00", "23.500,00", "23500,00", "23.5K"])(
    "reads the limit %s",
    (written) => expect(edited("23500", written)).toEqual(car),
  );

  it.each([
    ["price: 23000,", "price: 23,000,"],
    ["3 years: 1100", "3 years: $1,100"],
    ["limit: 45", "limit: 45 days"],
    ["prefer: low", "Prefer: LOW"],
    ["maxTurns", "max_turns"],
    ["currency: USD", "currency: usd"],
    ["warranty: none }", "Warranty: None }"],
  ])("reads %s written as %s", (from, to) => expect(edited(from, to)).toEqual(car));

  it("reads euros in the continental way, and takes the currency from the sign", () => {
    const mandate = parseMandateText("role: buyer\nterms:\n  price:\n    prefer: low\n    limit: 23.500,00 €\n");
    expect(mandate).toMatchObject({ currency: "EUR", terms: { price: { limit: 23500 } } });
  });

  it("reads a research profile's worths as plain numbers", () => {
    const mandate = parseMandateText("role: a\nwalkAway: 1.125\nterms:\n  disk: { options: { small: 0, big: 2.500 } }");
    expect(mandate).toMatchObject({ walkAway: 1.125, terms: { disk: { options: { big: 2.5 } } } });
  });

  it.each(["2027-01-15", "15 January 2027", "Jan 15, 2027", "15/01/2027", "1/15/2027", "2027/1/15"])(
    "reads the deadline %s",
    (date) => expect(edited("maxTurns: 16", `deadline: ${date}`).deadline).toBe("2027-01-15"),
  );

  it.each([
    ["utf8", true],
    ["utf16-le", true],
    ["utf16-be", true],
    ["windows-1252", false],
  ])("reads a file saved as %s with CRLF", async (encoding, addBOM) => {
    const path = join(scratchFolder(), "car.yaml");
    const text = CAR_YAML.replace("Used hatchback", "Citroën at 20 €").replaceAll("\n", "\r\n");
    writeFileSync(path, iconv.encode(text, encoding, { addBOM }));
    expect(await loadMandate(path)).toEqual({ ...car, title: "Citroën at 20 €" });
  });
});

describe("a faulty mandate gets its file, line, field and a fix", () => {
  it.each([
    ["limit: 23500", "limt: 23500", /car.yaml:8: terms.price.limt: .*Did you mean "limit"/],
    ["target: 21000", "target: 24000", /car.yaml:7: terms.price.target: 24,000 is beyond the limit of 23,500.*swap/],
    ["    prefer: low\n", "", /car.yaml:5: terms.price: has no direction. Add `prefer: low`/],
    ["23500", "23.500", /car.yaml:8: terms.price.limit: .*Write 23500 or 23.5000/],
    ["23500", "23.500,00 €", /car.yaml:8: .*not in USD/],
    ["23500", "lots", /car.yaml:8: .*not a number/],
    ["23500", "", /car.yaml:8: terms.price.limit: is missing/],
    ["23500", ".nan", /car.yaml:8: terms.price.limit/],
    ["23500", "23500.005", /car.yaml:8: .*2 decimal places/],
    ["warranty: none }", "warranty: 1 yr }", /car.yaml:17: alternative.warranty: .*Did you mean "1 year"/],
    ["maxTurns: 16", "deadline: 01/02/2027", /car.yaml:20: deadline: .*YYYY-MM-DD/],
    ["maxTurns: 16", "deadline: 2027-02-30", /not a clear date/],
    ["maxTurns: 16", "floor: 100", /car.yaml:20: floor: .*Use `cap`/],
    ["maxTurns: 16", "role: seller", /car.yaml:20: "role" is given twice/],
    ["    limit: 23500", "    per: seats", /car.yaml:8: terms.price.per: .*quantities/],
    ["facts:", "facts: [", /car.yaml:\d+: this is not valid YAML/],
  ])("%s as %s", (from, to, message) => expect(() => edited(from, to)).toThrow(message));

  it("refuses a bomb of aliases", () => {
    const levels = Array.from({ length: 30 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}, *a${i}]`);
    expect(() => parseMandateText(["a0: &a0 [x]", ...levels].join("\n"))).toThrow(/aliases/);
  });
});
