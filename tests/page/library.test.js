// The library: no work is lost to an undo, another tab, a new release or a full disk.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  CHROMIUM_ONLY,
  MORPHY,
  SAMPLES,
  button,
  downloaded,
  exported,
  field,
  fileOf,
  goTo,
  link,
  manOn,
  move,
  place,
  seen,
  shows,
  textsOf,
  typeMove,
  workbench,
} from "./support.js";

const { open, openBeside } = await workbench();
const SOUND = `board=${MORPHY}&stipulation=%232`;
const OLIVE = `---
authors:
  - Dvořák, Ann
source: {name: Šachy, date: {year: 1999}, issue: 3}
award: {distinction: 1st Prize}
algebraic: {white: [Kb6, Rh1], black: [Ka8]}
stipulation: h#1
twins: {b: Move h1 g1}
keywords: [Miniature]
comments: [A first attempt]
---
authors: [Bo]
algebraic: {white: [Kb6, Gh1], black: [Ka8]}
stipulation: "#2"
`;

const cardTitles = (page) => textsOf(page, "#library-cards .card b");

async function name(page, title) {
  await button(page, "Notes").click();
  await field(page, "title").fill(title);
}

async function importFile(page, file) {
  await goTo(page, "library");
  await page.setInputFiles("#import-file", file);
}

test("new problems, links and an edit after an undo lose nothing, and Back goes to the last problem", async () => {
  const page = await open(SOUND);
  await name(page, "A");
  await page.click("#new-problem");
  await shows(page, ".verdict", /Put men/);
  await place(page, { b6: "white king", h1: "white rook", a8: "black king" });
  await name(page, "B");
  await page.goto(page.url().replace(/#.*/, "#board=7k/7b/5Kp1/8/8/8/8/5Q2&stipulation=%232"));
  await shows(page, ".verdict", /The key is Qa1/);
  await page.goBack();
  await shows(page, ".credit", /^B$/);
  await page.goBack();
  await shows(page, ".credit", /^A$/);

  await place(page, { e5: "white queen" });
  await page.click("#undo");
  await place(page, { h4: "black pawn" });
  await page.reload();
  await button(page, "Versions").click();
  await page.getByText("Left by an undo").click();
  assert.equal(await page.inputValue("#fen"), "kbK5/pp6/1P6/4Q3/8/8/8/R7");
  await shows(page, "#versions", /Before going back/);
  await goTo(page, "library");
  assert.deepEqual(await cardTitles(page), ["A", "B"]);
});

test("the first setting is still there after hundreds of edits", async () => {
  const page = await open(SOUND);
  await page.evaluate(() => {
    for (let edit = 0; edit < 301; edit++) document.querySelector("#mirror").click();
  });
  await shows(page, ".verdict", /Rh6/);
  await button(page, "Versions").click();
  await page.getByText("The first setting").click();
  await shows(page, ".verdict", /Ra6/);
});

test("a second tab follows the first, and overwrites nothing by showing a view", async () => {
  const first = await open(SOUND);
  await shows(first, ".verdict", /Sound/);
  await name(first, "Shared");
  const second = await openBeside(first);
  await place(first, { e5: "white queen" });
  await shows(first, ".verdict", /Cooked/);
  await first.click("#editor-to-sheet");
  await goTo(first, "game");
  await shows(first, "h1", /Your move/);
  await move(first, "e2", "e4");
  await shows(first, ".moves", /^1e4\S+/);
  await shows(second, ".verdict", /Cooked/);
  await goTo(second, "worksheet");
  await shows(second, "#sheet", /1\. White to play/);
  await goTo(second, "game");
  await shows(second, ".moves", /^1e4\S+/);
  await goTo(first, "library");
  await shows(first, "#shelves", /Problems \(1\).*Worksheets \(1\)Games \(1\)/);
});

test("of two changes that cross, both are kept", async () => {
  // Neither tab then hears of the other, as if both had written at the same moment.
  const prepare = (context) => context.addInitScript(() => (BroadcastChannel.prototype.postMessage = () => {}));
  const first = await open(SOUND, { prepare });
  await name(first, "Shared");
  await shows(first, ".score", /beauty/);
  const second = await openBeside(first);
  await field(first, "notes").fill("from the first");
  await button(second, "Notes").click();
  await field(second, "notes").fill("from the second");
  await shows(second, "#message", /kept as a copy/);
  await goTo(second, "library");
  await second.reload();
  await shows(second, "#library-cards", /from the second.*from the firstA copy/);
});

test("an Olive file is imported, searched, edited and exported whole", async () => {
  const page = await open();
  await importFile(page, fileOf("mine.olv", OLIVE));
  await shows(page, "#message", /Imported 2 problems into “mine”/);
  const asItCame = (await exported(page, "Olive, as it is")).text;
  for (const part of [/1st Prize/, /Miniature/, /Move h1 g1/, /Gh1/]) assert.match(asItCame, part);
  await field(page, "search").fill("dvorak MINIATURE");
  assert.deepEqual(await cardTitles(page), ["Dvořák, Ann h#1 (2+1)"]);
  await seen(page, "#library-cards a").click();
  await shows(page, ".verdict", /a\): Sound.*b\) move h1 g1: Sound/);
  await page.click("#mirror");
  await button(page, "Notes").click();
  assert.equal(await field(page, "notes").inputValue(), "A first attempt");
  await field(page, "notes").fill("Mirrored");
  await page.goBack();
  await field(page, "search").fill("");
  const { name, text } = await exported(page, "Olive");
  assert.equal(name, "mine.olv");
  for (const part of [/Kg6/, /move a1 b1/i, /1st Prize/, /issue: 3/, /Miniature/, /Mirrored/, /Gh1/])
    assert.match(text, part);
  await importFile(page, fileOf("again.olv", text));
  await shows(page, "#message", /had 2 of them already/);
  await button(page, "Move those to the bin").click();
  await field(page, "collection").selectOption("mine");
  await page.getByText("Bo #2").click();
  await page.click("#mirror");
  await shows(page, "#message", /fairy problem as it came/);
});

test("a study in PGN keeps its variations, and a file in another encoding asks for that", async () => {
  const page = await open();
  await importFile(page, join(SAMPLES, "studies.pgn"));
  await shows(page, "#library-count", /2 items/);
  assert.match(
    (await exported(page, "Olive, as it is")).text,
    /stipulation: "?\+[^]*2\. Kc5\? Rd1[^]*stipulation: "?=/,
  );
  const latin = fileOf("old.epd", Buffer.from(`${MORPHY} w - - dm 2; id "Réti";`, "latin1"));
  await importFile(page, latin);
  await shows(page, "#message", /not imported.*Choose the file's encoding/);
  await field(page, "encoding").selectOption({ label: "Western European (Latin-1)" });
  await page.setInputFiles("#import-file", latin);
  await shows(page, "#library-cards", /^Réti/);
});

test("what is binned comes back by an undo or from the bin, and goes only after a question", async () => {
  const page = await open();
  await importFile(page, fileOf("mine.olv", OLIVE));
  await page.click("#library-bin");
  await button(page, "Undo").click();
  await shows(page, "#library-count", /2 items/);
  await page.click("#library-bin");
  await link(page, "Bin (2)").click();
  await page.getByLabel("Restore Bo").click();
  for (const [answer, count] of [
    ["dismiss", /1 item/],
    ["accept", /nothing/],
  ]) {
    page.once("dialog", (dialog) => dialog[answer]());
    await page.click("#empty-bin");
    await shows(page, "#library-count", count);
  }
  await page.reload();
  await shows(page, "#shelves", /^Problems \(1\).*Bin$/);
});

test("on a slow disk, what is shown as deleted does not come back with a reload", async () => {
  const page = await open();
  await importFile(page, fileOf("mine.olv", OLIVE));
  await page.click("#library-bin");
  await link(page, "Bin (2)").click();
  await page.waitForSelector("#empty-bin");
  await page.evaluate(async () => {
    const opening = indexedDB.open("krasa");
    await new Promise((done) => (opening.onsuccess = done));
    // Every later transaction waits for this one, which lasts for a second.
    const items = opening.result.transaction("items", "readwrite").objectStore("items");
    const end = Date.now() + 1000;
    const keepBusy = () => Date.now() < end && (items.count().onsuccess = keepBusy);
    keepBusy();
  });
  page.once("dialog", (dialog) => dialog.accept());
  await page.click("#empty-bin");
  await shows(page, "#library-count", /nothing/);
  await page.reload();
  await shows(page, "#shelves", /Bin$/);
});

test("a backup brings the whole library into another browser, and a damaged one is refused", async () => {
  const page = await open("view=collection&source=sample:problems.epd");
  await button(page, "Start").click();
  await page.click("#results-to-library");
  await goTo(page, "library");
  const { name, text } = await downloaded(page, () => page.click("#backup"));
  const other = await open();
  for (const damaged of [text.slice(0, 5000), text.replace('"history":', '"story":')]) {
    await importFile(other, fileOf(name, damaged));
    await shows(other, "#message", /damaged or cut short/);
  }
  const resaved = `\ufeff${JSON.stringify(JSON.parse(text), null, 2).replaceAll("\n", "\r\n")}`;
  for (const [backup, story] of [
    [resaved, /Restored 25 items/],
    [text, /Restored 0 items/],
  ]) {
    await importFile(other, fileOf(name, backup));
    await shows(other, "#message", story);
  }
  await link(other, "Results (1)").click();
  await seen(other, "#library-cards a").click();
  await shows(other, "h1", /24 positions/);
});

test("what release 2 kept in the browser is carried over, once", async () => {
  // Release 2 itself wrote these values.
  const stored = JSON.parse(readFileSync(join(import.meta.dirname, "storage-1.json"), "utf8"));
  const restore = (stored) => {
    if (location.protocol !== "http:") return;
    for (const [area, values] of Object.entries(stored)) Object.assign(window[area], values);
  };
  const page = await open("view=editor", { prepare: (context) => context.addInitScript(restore, stored) });
  await shows(page, ".verdict", /Sound\. The key is Qa1/);
  assert.equal(await page.evaluate(() => document.documentElement.dataset.theme), "dark");
  await page.click("#redo");
  assert.equal(await page.inputValue("#fen"), "k7/b7/1pK5/8/8/8/8/2Q5");
  const second = await openBeside(page, "view=library");
  await shows(second, "#shelves", /^Problems \(4\)Results \(1\)SchemesWorksheets \(1\)Games \(2\)/);
  await second.getByText("#2 (3+2)").click();
  await shows(second, "#editor .verdict", /\w/);
  assert.equal(await second.inputValue("#fen"), "r3k3/8/8/8/8/8/8/R3K2R b K -");
  await second.goBack();
  await second.getByText("h#1 (2+1)").click();
  await shows(second, ".verdict", /b\) move h1 g1: Sound/);

  await goTo(page, "worksheet");
  await shows(page, ".key", /Tuesday: the key.*1\.Rh6! zugzwang.*1\.Kb8 Rg8#/);
  await page.click("#sheet-solve");
  await seen(page, ".cards a").click();
  await typeMove(page, "Rh6");
  await shows(page, ".status", /Rh6 is right/);
  await goTo(page, "game");
  await shows(page, ".moves", /^1e4e5$/);
  await goTo(page, "banqi");
  await shows(page, ".moves", /^1c1 = [A-Z]e1 = [A-Z]$/);

  await page.goto(page.url().replace(/#.*/, "#view=results"));
  await shows(page, "h1", /^2 positions/);
  assert.match((await exported(page, "EPD")).text, /^(.*dm \d.*\n){2}$/);
  await page.click(".weights summary");
  assert.equal(await page.inputValue('[name="sacrifice.points"]'), "4");
  await page.click(".weights summary");
  await page.getByText("Réti").click();
  await shows(page, ".solution", /Qd8\+/);
  await page.keyboard.press("ArrowRight");
  assert.equal(await manOn(page, "d8"), "Q");
  await shows(page, ".note", /gives up White's queen/);
});

test("a link of release 2 opens the same problem", async () => {
  const page = await open("board=8/8/8/8/8/8/7R/k3K2R&rights=w+-+-&stipulation=%231");
  await shows(page, ".verdict", /no forced mate/);
});

test("a blocked store says so, and the work can still be done and saved", async () => {
  const block = () => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  };
  const page = await open(SOUND, { prepare: (context) => context.addInitScript(block) });
  await shows(page, "#store-trouble", /does not let krasa keep your work/);
  await name(page, "In memory");
  assert.match((await downloaded(page, () => page.click("#store-backup"))).text, /In memory/);
  const question = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  assert.equal((await question).type(), "beforeunload");
});

test("a full store says so, and keeps the work once there is room", CHROMIUM_ONLY, async () => {
  const page = await open();
  const tools = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await page.reload();
  await importFile(page, join(SAMPLES, "problems.epd"));
  await shows(page, "#store-trouble", /storage is full/);
  await tools.send("Storage.overrideQuotaForOrigin", { origin });
  await page.click("#store-retry");
  await page.waitForSelector("#store-trouble", { state: "hidden" });
  await page.reload();
  await shows(page, "#library-count", /24 items/);
});
