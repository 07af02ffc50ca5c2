import { describe, expect, it } from "vitest";
import { createGuard } from "../../src/guard/guard.ts";
import { afterMessages, CAR as DEALER, PLAIN, SHEET } from "../cli/dealer-quotes.ts";
import { CHROMIUM } from "../support/chromium.ts";
import { bike } from "../support/mandates.ts";
import { pdfOf, SCAN } from "../support/pdf.ts";
import { DESKTOP, NARROW, useBrowser } from "./browser.ts";

const { cap: _, ...CAR } = DEALER;
const NAMED = { counterpartName: "Dana Reyes" };

const CHAT = [
  "[3/23/26, 9:15:02 AM] Dana Reyes: I can do $25,000.",
  "[3/23/26, 9:40:10 AM] Alex Kim: I can do $20,000.",
  "[3/24/26, 10:05:44 AM] Dana Reyes: I can do $24,500.",
].join("\n");

const QUOTE = pdfOf([
  [
    [100, { 50: "Description", 480: "Amount" }],
    [120, { 50: "Vehicle price", 480: "$22,400.00" }],
    [140, { 50: "Doc fee", 480: "$300.00" }],
    [160, { 50: "Total", 480: "$22,700.00" }],
  ],
]);

const MAIL_WITH_SCAN = [
  "From: Dana Reyes <dana@eastside.example>",
  "To: alex@home.example",
  "Subject: The hatchback",
  "MIME-Version: 1.0",
  'Content-Type: multipart/mixed; boundary="b"',
  "",
  "--b",
  "Content-Type: text/plain",
  "",
  "I can do $23,000.",
  "--b",
  "Content-Type: application/pdf",
  'Content-Disposition: attachment; filename="extras.pdf"',
  "Content-Transfer-Encoding: base64",
  "",
  pdfOf([SCAN]).toString("base64"),
  "--b--",
].join("\r\n");

describe.skipIf(!CHROMIUM)("messages in Chromium", { timeout: 300_000 }, () => {
  const visit = useBrowser();
  const pricesIn = async ({ desk }, id) =>
    (await desk.history(id)).messages.map(({ from, offer }) => `${from} ${offer?.price}`);

  it.each([
    ["a desktop", DESKTOP],
    ["320 px", NARROW],
  ])("takes a thread and a PDF, corrects, undoes, approves and prints, on %s", async (_, device) => {
    const { page, server, open, show, press, fill, follow, read, see, section, expectAccessible } = await visit(device);
    const { id } = await open(CAR, NAMED);
    await show(id);
    await fill("Paste their message", CHAT);
    await see("This is a thread of 3 messages.");
    await see("Mar 23, 2026");
    await expectAccessible();
    await read();
    expect(await pricesIn(server, id)).toEqual(["them 25000", "us 20000", "them 24500"]);
    expect((await server.desk.history(id)).messages[0].at).toMatch(/^2026-03-23/);

    await press("Copy the reply");
    const { move } = await server.desk.status(id);
    await page.evaluate(
      (bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "quote.pdf"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      [...QUOTE],
    );
    await page.getByRole("group", { name: "Did you send the reply that you copied" }).getByLabel("Yes").check();
    await expectAccessible();
    await read();
    const all = ["them 25000", "us 20000", "them 24500", `us ${move.offer.price}`, "them 22400"];
    expect(await pricesIn(server, id)).toEqual(all);

    await page.getByText("Everything that was said").click();
    await press("Correct: message 1");
    await page.locator(".history").getByRole("button", { name: "Correct this" }).click();
    await page.getByRole("dialog").getByLabel("Price").fill("-5");
    await press("Save the correction");
    await see("This cannot be negative.");
    await expectAccessible();
    await page.getByRole("dialog").getByLabel("Price").fill("25,200");
    await press("Save the correction");
    await see("You corrected how message 1 was read.");
    expect(await pricesIn(server, id)).toEqual(all.with(0, "them 25200"));
    await expectAccessible();
    await page.getByRole("button", { name: "Undo your correction" }).last().click();
    await see("You undid your correction.");
    expect(await pricesIn(server, id)).toEqual(all);

    await press("Accept their offer");
    await section("Your decision").getByText("You would pay $22,700 in all").waitFor();
    await press("Yes, approve these terms");
    await see("You approved it");
    expect(await page.getByRole("button", { name: /^Undo|^Remove/ }).count()).toBe(0);
    await expectAccessible();
    const [printable] = await Promise.all([page.waitForEvent("popup"), follow("Open it to print")]);
    await printable.getByRole("row", { name: "Total $22,700" }).waitFor();
    expect((await printable.pdf()).subarray(0, 4).toString()).toBe("%PDF");
    await page.goto(printable.url());
    await printable.close();
    await expectAccessible();
  });

  it("lets a thread be reordered, records nothing twice, and takes the user's word over its own", async () => {
    const { page, server, open, show, press, fill, read, see, expectAccessible } = await visit(NARROW);
    const { id } = await open(CAR, NAMED);
    await show(id);
    await fill("Paste their message", "Alex: I can do $20,000.\nDana Reyes: I can do $25,000.");
    await press("Earlier: message 2");
    await read();
    expect(await pricesIn(server, id)).toEqual(["them 25000", "us 20000"]);

    await fill("Paste their message", `${CHAT}\n[3/24/26, 11:00:00 AM] Alex Kim: Let me think.`);
    await see("2 of them will be recorded.");
    await expectAccessible();
    await page.getByRole("group", { name: "Who wrote message 4?" }).getByLabel("Skip").check();
    await read();
    await fill("Paste their message", "I can do $24,500.");
    await see("Already recorded");
    await expectAccessible();
    await read("It really is theirs and new");
    expect(await pricesIn(server, id)).toEqual(["them 25000", "us 20000", "them 24500", "them 24500"]);

    await fill("Paste their message", (await server.desk.status(id)).text);
    await page.locator(".preview").getByText("Your draft").waitFor();
    await read();
    expect((await pricesIn(server, id)).at(-1)).toMatch(/^us /);
  });

  it("says what a file holds that was not read, as far as the card", async () => {
    const { page, open, show, press, read, section, expectAccessible } = await visit(NARROW);
    await show((await open(CAR, NAMED)).id);
    const choose = (name, buffer) => page.getByLabel("choose a file").setInputFiles({ name, mimeType: "", buffer });
    await choose("scan.pdf", pdfOf([SCAN]));
    await page
      .getByRole("alert")
      .getByText(/^scan\.pdf: .*scan/)
      .waitFor();
    await choose("mail.eml", Buffer.from(MAIL_WITH_SCAN));
    await section("Begin here").getByText("extras.pdf").first().waitFor();
    await read();
    await section("Dana Reyes wrote").getByText("extras.pdf").waitFor();
    await press("Accept their offer");
    await section("Your decision").getByText("extras.pdf").waitFor();
    await expectAccessible();
  });

  it("counts a deadline in the browser's zone, and lets it be changed", async () => {
    const { page, server, open, show, press, fill, paste, see, expectAccessible } = await visit({
      ...DESKTOP,
      timezoneId: "Asia/Tokyo",
    });
    const { id } = await open(CAR);
    const year = new Date().getFullYear() + 1;
    const deadline = async () => (await server.desk.status(id)).theirs.expiresAt;
    await show(id);
    await paste(`I can do $24,000. This offer is valid until March 15, ${year}.`);
    await see(/Mar 15, \d+, 11:59\sPM GMT\+9/);
    await page.getByText("Everything that was said").click();
    await press("Reword: message 1");
    await fill("What they really wrote", `I can do $24,000. This offer is valid until March 16, ${year}.`);
    await press("Save the words");
    await see(/Mar 16, \d+, 11:59\sPM GMT\+9/);

    await press("Change the deadline");
    await fill("Day and time", "2020-01-02T09:00");
    await expectAccessible();
    await press("Save the deadline");
    await see("Their offer ran out on");
    expect(await deadline()).toBe("2020-01-02T00:00:00.000Z");
    await press("Change the deadline");
    await page.getByLabel("It has no deadline").check();
    await press("Save the deadline");
    await page.getByRole("button", { name: "Accept their offer" }).waitFor();
    expect(await deadline()).toBeNull();
  });

  it("marks as sent the words that were copied, and asks when nobody has said", async () => {
    const { page, server, open, show, press, fill, paste, read, see, expectAccessible } = await visit();
    const { id } = await open(CAR);
    await server.desk.receive(id, "I can do $25,000.");
    const { text: copied } = await server.desk.status(id);
    await show(id);
    await press("Copy the reply");
    await see("Copied. Paste it");
    await server.desk.offer(id, { price: 20100 });
    await page.reload();
    await see("The reply has changed since you copied it.");
    await expectAccessible();
    await press("I have sent it");
    await see("Waiting for their answer.");
    expect((await server.desk.history(id)).messages[1].text).toBe(copied);

    await paste("I can do $24,600.");
    await fill("Paste their message", "I can do $24,300.");
    await page.getByRole("group", { name: "Did you send this reply" }).getByLabel("No").check();
    await read();
    expect(await server.desk.status(id)).toMatchObject({ turns: 4, wasSent: null });

    await paste("I can do $24,100.");
    await see("Until you say so, it counts as not sent.");
    await expectAccessible();
    await press("Yes, it went out");
    await page.locator("main").getByText("Until you say so").waitFor({ state: "hidden" });
    expect((await pricesIn(server, id)).slice(3)).toEqual(["them 24300", expect.stringMatching(/^us /), "them 24100"]);
  });

  it("keeps an unsaved edit and the user's own wording, and stores neither unasked", async () => {
    const { page, server, open, show, press, fill, follow, see, expectAccessible } = await visit();
    const { id } = await open(CAR);
    const words = "I can do $20,200, subject to my final approval.";
    await server.desk.receive(id, "I can do $25,000.");
    await show(id);
    await fill("Your reply", words);
    await press("Correct this");
    await page.getByRole("dialog").getByLabel("Price").fill("24,000");
    await press("Save the correction");
    await follow("Change my mandate");
    await fill("do you hope for", "20,000");
    await press("Save the mandate");
    await see("The draft has changed since you began your edit");
    await page.reload();
    await see("Unsaved.");
    expect(await page.getByLabel("Your reply").inputValue()).toBe(words);
    expect(JSON.stringify(await server.desk.transcript(id))).not.toContain(words);
    await expectAccessible();

    await press("Check my wording");
    await see("Checked.");
    await server.desk.offer(id, { price: 19900 });
    await see("Your own wording is no longer the draft.");
    await expectAccessible();
    await press("Edit it back in");
    await see("Unsaved.");
    expect(await page.getByLabel("Your reply").inputValue()).toBe(words);
  });

  it("says what it could not check in an edit, and what a guard would have blocked", async () => {
    const { page, server, open, show, press, fill, see, expectAccessible } = await visit();
    const { id } = await open(bike);
    await createGuard(server.desk, { shadow: true }).send(id, { act: "say", text: "My absolute maximum is $615." });
    await server.desk.receive(id, "I'm asking $700.");
    await show(id);
    await fill("Your reply", "I paid $300 for my last one. How about $520?");
    await press("Check my wording");
    await see("It could not be checked whether");
    expect(await page.locator("main").innerText()).not.toContain("Nothing was found");
    await page.locator("#history-title").click();
    await see("Would have been blocked");
    await expectAccessible();
  });

  it("edits an old worksheet, changes a side, removes a message, and undoes the end", async () => {
    const { page, server, home, show, press, fill, see, expectAccessible } = await visit(NARROW);
    const { id } = await afterMessages([SHEET, PLAIN], { home });
    await show(id);
    await page.getByText("Everything that was said").click();
    await press("Correct: message 1");
    await page.locator(".history").getByRole("button", { name: "Change Doc fee" }).click();
    await fill("Amount", "199");
    await press("Save the line");
    await page.locator(".history .line-sum").getByText("$199").waitFor();
    expect((await server.desk.statusAfter(id, 1)).theirs.lines[1].sum).toBe(199);
    await expectAccessible();

    await press("It is mine: message 2");
    await see("2. You");
    await press("Correct: message 2");
    await page.getByRole("dialog").getByLabel("Price").fill("21000");
    await press("Save the correction");
    await see("You corrected how message 2 was read.");
    await press("Remove: message 1");
    await press("Remove the message");
    await see("You removed message 1");
    expect(await pricesIn(server, id)).toEqual(["us 21000"]);

    await press("Walk away");
    await press("End the negotiation");
    await see("There is no deal.");
    await expectAccessible();
    await page.getByRole("button", { name: "Undo walking away" }).first().click();
    await page.getByLabel("Paste their message").waitFor();
    expect((await server.desk.status(id)).status).toBe("open");
  });
});
