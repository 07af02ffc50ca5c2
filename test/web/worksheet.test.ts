import { describe, expect, it } from "vitest";
import { editOfForm, formOfLine } from "../../src/web/worksheet/line-form.ts";
import { afterMessages, OPTIONS, SHEET, WAIVED } from "../cli/dealer-quotes.ts";
import { CHROMIUM } from "../support/chromium.ts";
import { DESKTOP, PHONE, useBrowser } from "./browser.ts";

describe("the form for a line", () => {
  const line = {
    id: "p",
    kind: "fee",
    label: "parking",
    amount: 1.125,
    every: "month",
    lasts: { count: 6, unit: "week" },
  };
  const edited = (change) => editOfForm({ ...formOfLine(line), ...change }, line, "USD");

  it("names only what was changed", () => {
    expect(edited({})).toEqual({ edit: { id: "p" } });
    expect(edited({ size: "1,200", every: "", months: "" })).toEqual({
      edit: { id: "p", amount: 1200, every: null, months: null },
    });
  });

  it("refuses a negative amount or count", () => {
    expect(Object.keys(edited({ size: "-5", times: "-1" }).problems)).toEqual(["size", "times"]);
  });
});

describe.skipIf(!CHROMIUM)("the worksheet in Chromium", { timeout: 180_000 }, () => {
  const visit = useBrowser();
  const rowIn = (part, name) => part.getByRole("listitem").filter({ hasText: name }).first();

  it.each([
    ["a desktop", DESKTOP],
    ["a phone", PHONE],
  ])("is put right line by line, and reaches the card and the receipt, on %s", async (_, device) => {
    const { page, home, show, press, fill, section, expectAccessible } = await visit(device);
    const { id } = await afterMessages([SHEET, WAIVED], { home });
    await show(id);
    const theirs = section("The dealer wrote");
    const expectTotal = (total) =>
      rowIn(theirs, /^Total/)
        .getByText(total, { exact: true })
        .waitFor();
    await expectTotal("not known, at least $24,804");
    expect(await rowIn(theirs, /^Price/).textContent()).toMatch(/was \$24,200.*\$23,400.*I can do \$23,400/);
    await theirs.getByText("Doc fee; Floor mats").waitFor();
    await theirs.getByText("a list or former price").waitFor();
    await expectAccessible();

    await press("It is no part of the total");
    await expectTotal("$24,804");
    await press("Add a line");
    await fill("Name", "Tracker");
    await fill("Amount", "-10");
    await press("Save the line");
    await page.getByText("cannot be negative").waitFor();
    await expectAccessible();
    await fill("Amount", "10");
    await page.getByLabel("How often").selectOption("month");
    await press("Save the line");
    await expectTotal("not known, at least $24,804");
    await press("Set the length or quantity");
    await page.getByRole("textbox", { name: "Length" }).fill("30");
    await press(/^Save$/);
    await expectTotal("$25,104");
    await press("Change Sales tax");
    await fill("Amount", "5");
    await press("Save the line");
    await expectTotal("$24,870");
    await press("Drop You must finance");
    await theirs.getByText("Clause:").waitFor({ state: "detached" });

    await press("Accept their offer");
    const sums = ["$23,400", "$1,170", "$300", "$24,870"];
    await section("Your decision").getByText("read by: test reader").waitFor();
    expect(await page.locator(".consent .line-sum").allTextContents()).toEqual(sums);
    await expectAccessible();
    await press("Yes, approve these terms");
    await page.getByText("You approved it").waitFor();
    expect(await page.locator(".receipt .line-sum").allTextContents()).toEqual(sums);
    await expectAccessible();
  });

  it("sets options and suppliers side by side, and takes an option", async () => {
    const { page, home, show, press, follow, see, expectAccessible } = await visit(PHONE);
    await afterMessages([SHEET], { home, group: "cars", counterpartName: "Eastside" });
    await show((await afterMessages([OPTIONS], { home, group: "cars", counterpartName: "Harbour" })).id);
    await page.getByRole("row", { name: "Total $23,700 $23,200" }).waitFor();
    await expectAccessible();
    await press("Take option 1");
    await see("You would pay $23,700 in all.");
    await follow("Side by side");
    await page.getByRole("row", { name: "Doc fee – $499" }).waitFor();
    await page.getByRole("row", { name: "All in, with fees $23,700 $26,151" }).waitFor();
    await expectAccessible();
  });
});
