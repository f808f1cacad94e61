// An evening of work for each kind of user, in both browsers: from an empty profile, with two tabs and a restart.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  BROWSERS,
  MORPHY,
  SAMPLES,
  button,
  downloaded,
  exported,
  field,
  folder,
  goTo,
  launchWithProfile,
  link,
  move,
  openTab,
  place,
  retype,
  runOn,
  seen,
  serve,
  shows,
  textsOf,
  typeMove,
} from "./support.js";

const { url, close } = await serve();
after(close);

/** Runs each part of an evening in a browser that is started anew on the same profile. */
async function evening(browser, profile, ...parts) {
  const faults = [];
  for (const part of parts) {
    const context = await launchWithProfile(browser, `${browser}-${profile}`);
    try {
      await part((hash) => openTab(context, url, hash, faults), context);
    } finally {
      await context.close();
    }
  }
  assert.deepEqual(faults, []);
}

for (const browser of BROWSERS) {
  test(`a composer's evening in ${browser}`, () =>
    evening(
      browser,
      "composer",
      async (open) => {
        const editor = await open("");
        await editor.getByText("Set up a problem").click();
        await shows(editor, ".verdict", /Put men/);
        await place(editor, { a8: "black king", b8: "black bishop", c8: "white king", a7: "black pawn" });
        await place(editor, { b7: "black pawn", b6: "white pawn", a1: "white rook" });
        await shows(editor, ".verdict", /Sound/);
        await button(editor, "Notes").click();
        await field(editor, "title").fill("Rook offer");
        await field(editor, "authors").fill("Zoë");
        await field(editor, "notes").fill("Try a queen");
        await place(editor, { e5: "white queen" });
        await shows(editor, ".verdict", /Cooked/);

        const composing = await open("view=compose");
        await place(composing, { d8: "white queen", h5: "black king", f8: "black bishop", g8: "black rook" });
        await composing.click("#play-line");
        for (const [from, to] of [
          ["d8", "f6"],
          ["g8", "g7"],
          ["f6", "h6"],
        ])
          await move(composing, from, to);
        await retype(composing, "seconds", "600");
        await composing.click("#brief button.main");
        await shows(composing, "#finds", /1\.Qf6!/);
        await composing.click("#compose-progress button");
        await shows(composing, "#compose-summary", /Stopped after/);
        await seen(composing, "#finds a").click();
        await composing.click("#to-editor");
        await shows(composing, "#editor .verdict", /Sound\. The key is Qf6/);
        await editor.bringToFront();
        await editor.click("#mirror");
        await shows(editor, ".verdict", /1\.Qxg8#/);
      },
      async (open) => {
        const page = await open("view=library");
        await shows(page, "#shelves", /^Problems \(2\)Results \(1\)Schemes \(1\)/);
        assert.match((await exported(page, "Olive")).text, /Zoë[^]*Qd5[^]*Try a queen[^]*Qd8/);
        await field(page, "search").fill("zoe");
        await page.getByText("Rook offer").click();
        await button(page, "Versions").click();
        await page.getByText("Sound, with the key Ra6").first().click();
        assert.equal(await page.inputValue("#fen"), MORPHY);
        await shows(page, ".credit", /Rook offer · Zoë/);
        await goTo(page, "compose");
        await shows(page, "#finds", /1\.Qf6!/);
        assert.equal(await field(page, "play").inputValue(), "1.Qd8-f6 Rg8-g7 2.Qf6-h6");
      },
    ));

  test(`a coach's evening in ${browser}`, () =>
    evening(
      browser,
      "coach",
      async (open) => {
        const mining = await open("");
        const sheet = await open("view=worksheet");
        await field(sheet, "title").fill("Tuesday");
        await mining.bringToFront();
        await runOn(mining, join(SAMPLES, "games.pgn"), "mates");
        await mining.click("#results-to-sheet");
        await shows(mining, "#message", /“Tuesday” now has 3/);
        await mining.getByText("Morphy, Paul").click();
        await link(mining, "In the game").click();
        await shows(mining, ".note", /White has a mate in 2/);
        await sheet.bringToFront();
        await sheet.getByLabel("Take off number 3").click();
        await goTo(sheet, "editor");
        await shows(sheet, ".score", /beauty/);
        await sheet.click("#editor-to-sheet");
        await goTo(sheet, "game");
        await shows(sheet, "h1", /Your move/);
        await move(sheet, "d2", "d4");
        await shows(sheet, ".moves", /^1d4\S+/);
      },
      async (open) => {
        const page = await open("view=game");
        await shows(page, ".moves", /^1d4\S+/);
        await goTo(page, "library");
        await link(page, "Results (1)").click();
        await page.getByText("Mates in games.pgn").click();
        await shows(page, ".cards", /Paris Opera/);
        await goTo(page, "worksheet");
        await shows(page, ".key", /Tuesday: the key1\. Réti.*2\. Morphy.*3\. Attributed.*1\.Ra6!/);
        const { name, text } = await downloaded(page, () => page.click("#sheet-page"));
        writeFileSync(join(folder, `${browser} ${name}`), text);
      },
    ));

  // The pupil gets the page that the coach has saved.
  test(`a pupil's evening in ${browser}`, () => {
    const openHomework = async (context) => {
      const page = await context.newPage();
      await page.goto(`file://${folder}/${browser} Tuesday.html`);
      return page;
    };
    const play = async (page, ...moves) => {
      for (const played of moves) {
        await shows(page, ".status", /Your move|Try again|Hint/);
        await typeMove(page, played);
      }
      await shows(page, ".status", /Checkmate\. Solved!/);
    };
    return evening(
      browser,
      "pupil",
      async (_, context) => {
        const first = await openHomework(context);
        await shows(first, ".gallery", /Tuesday3 positions to solve\. 0 of 3 solved/);
        assert.doesNotMatch(await first.innerText("body"), /Morphy|Qd8|sacrifice/i);
        const second = await openHomework(context);
        await second.getByText("3. White").click();
        await button(second, "Hint").click();
        await play(second, "Ra6", "b7");
        await first.bringToFront();
        await first.getByText("2. White").click();
        await move(first, "a2", "a3");
        await shows(first, ".status", /Wrong: a3 does not force mate in 2/);
        await play(first, "Qb8", "Rd8");
        await link(first, "Next puzzle").click();
        await shows(first, ".puzzle .title", /mate in 32 of 3 solved, 1 with help/);
      },
      async (_, context) => {
        const page = await openHomework(context);
        await shows(page, ".gallery", /2 of 3 solved, 1 with help/);
        assert.deepEqual(await textsOf(page, ".cards .good"), ["✓ Solved", "✓ With help"]);
      },
    );
  });
}
