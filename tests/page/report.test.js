// The saved pages, in both browsers.

import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import {
  DESKTOP,
  MORPHY,
  PHONE,
  PHONE_ON_ITS_SIDE,
  SAMPLES,
  WORKED,
  button,
  downloaded,
  field,
  folder,
  isOnScreen,
  krasa,
  launch,
  link,
  manOn,
  move,
  seen,
  shows,
  square,
  typeMove,
} from "./support.js";

const many = Array.from(
  { length: 120 },
  (_, number) => `${number % 2 ? WORKED : `${MORPHY} w - -`} c0 "number ${number}";\n`,
).join("");
let pages = 0;

const scoreOn = (page) => page.textContent(".score .points");

async function answers(page, text, status) {
  await typeMove(page, text);
  await shows(page, ".status", status);
}

async function slide(page, term, value) {
  await page.click(".weights summary");
  await field(page, term).fill(value);
  await page.click(".weights summary");
}

for (const name of ["chromium", "firefox"]) {
  const browser = await launch(name);
  const faults = [];

  async function open(args, { input, viewport = DESKTOP } = {}) {
    const file = `page${pages++}.html`;
    krasa([...args, "-o", file], input);
    const page = await browser.newPage({ viewport });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    await page.goto(`file://${folder}/${file}`);
    return Object.assign(page, { file });
  }

  await describe(name, () => {
    after(async () => {
      await browser.close();
      assert.deepEqual(faults, []);
    });

    test("stepping through the worked example", async () => {
      const page = await open(["score", WORKED]);
      assert.ok(statSync(join(folder, page.file)).size < 1e6);
      assert.equal(await scoreOn(page), "58.57");
      await page.keyboard.press("ArrowRight");
      assert.equal(await manOn(page, "e8"), "R");
      await shows(page, ".note", /\+10\.00Pin White's rook on e8 pins/);
      assert.equal(await page.locator(".arrows path").count(), 6);
      await page.keyboard.press("End");
      await shows(page, ".note b", /3\.Qxg7#$/);
      assert.equal(await page.locator(".arrows path").count(), 0);
      await button(page, "Beauty").click();
      await shows(page, ".tables", /53\.00$/);
      await page.focus(".tables .scroll");
      await page.keyboard.press("ArrowLeft");
      await shows(page, ".note b", /3\.Qxg7#$/);
      await button(page, "To the start").click();
      await move(page, "e1", "e8");
      await move(page, "d8", "g5");
      await shows(page, ".note b", /^1\.Re8 Qg5$/);
    });

    test("solving it, with wrong moves, a hint, a take-back and a reload", async () => {
      const page = await open(["score", WORKED]);
      await link(page, "Solve it yourself").click();
      await page.reload();
      assert.deepEqual([await page.isVisible(".solution"), await page.isVisible(".weights")], [false, false]);
      await move(page, "a2", "a3");
      await shows(page, ".status", /^Wrong: a3 does not force mate in 3/);
      await answers(page, "g3g8", /^Wrong: Rxg8 /);
      await answers(page, "hello", /is not a move/);
      await button(page, "Hint").click();
      await shows(page, ".status", /on e1/);
      for (const key of ["1.Re8", "Re1-e8", "re8"]) {
        await answers(page, key, /reply is Qxe8/);
        await button(page, "Take back").click();
      }
      await square(page, "e1").dragTo(square(page, "e8"));
      await shows(page, ".status", /reply is Qxe8/);
      await answers(page, "Qf6", /reply is Rg7/);
      assert.equal(await page.locator('.puzzle .board [tabindex="0"]').count(), 1);
      await square(page, "f6").focus();
      for (const key of ["Enter", "ArrowUp", "ArrowRight", "Enter"]) await page.keyboard.press(key);
      await shows(page, ".status", /Solved/);
    });

    test("a series is stepped through and solved, one side's moves in a row", async () => {
      const page = await open(["score", "8/p7/8/2N5/8/8/8/k1K5", "--stipulation=ser-h#4", "--weights=problemist"]);
      await page.keyboard.press("End");
      await shows(page, ".note b", /^1\.a5 2\.a4 3\.a3 4\.a2 Nb3#$/);
      await link(page, "Solve it yourself").click();
      await answers(page, "a6", /does not solve it/);
      for (const step of ["a5", "a4", "a3", "a2"]) await answers(page, step, new RegExp(`${step} is right`));
      await answers(page, "Nb3", /Solved/);
    });

    test("a combination says that it is unproved, shows its variations, and calls no other move wrong", async () => {
      const marshall = "5rk1/pp4pp/4p3/2R3Q1/3n4/2q4r/P1P2PPP/5RK1 b";
      const page = await open(["score", marshall, "--line=Qg3", "--weights=brilliancy"]);
      await shows(page, ".verdict", /not proved/i);
      await shows(page, ".solution", /offer is taken[^]*is declined/);
      await page.keyboard.press("ArrowRight");
      await shows(page, ".note", /offers Black's queen on g3/);
      await link(page, "Solve it yourself").click();
      await answers(page, "Qb2", /^Qb2 is not the move of the main line, and has not been tested/);
      await answers(page, "Qg3", /Qxg3/);
    });

    test("a puzzle gives nothing away until asked, even one with no score", async () => {
      const page = await open(["score", "-", "--puzzle", "--weights=problemist"], {
        input: `${MORPHY} w - - id "rook offer";`,
      });
      assert.doesNotMatch(await page.innerText("body"), /Ra6|offer|zugzwang|beauty|Weights/i);
      await link(page, "The solution").click();
      await shows(page, ".solution", /1\.Ra6! zugzwang1\.\.\.B~ 2\.Rxa7#.*Set play.*1\.Ra5\?.*but 1\.\.\.a6!/);
      const twins = await open([
        "score",
        "k7/8/1r5R/3K4/8/8/8/8",
        "--stipulation=h#2",
        "--twin=move a8 b2",
        "--puzzle",
      ]);
      assert.doesNotMatch(await twins.innerText("body"), /Rb7|Ka3/);
      for (const played of ["Rb7", "Kc6", "Ra7", "Rh8"]) await typeMove(twins, played);
      await button(twins, "Next part").click();
      for (const played of ["Ka3", "Kc4", "Rb2"]) await typeMove(twins, played);
      await answers(twins, "Ra6", /Solved/);
    });

    test("a wrong move is told what the page knows of it", async () => {
      await answers(await open(["score", "8/5P1k/5K2/8/8/8/8/8", "--puzzle"]), "f8=Q", /^Wrong.* It is stalemate/);
      await answers(await open(["score", MORPHY, "--puzzle"]), "Ra5", /^Wrong.* It fails to a6/);
      const study = await open([
        "score",
        "5k2/8/8/8/8/2P5/8/3K4",
        "--stipulation=+",
        "--line=Kc2 (Kd2? Ke7) Ke7 Kb3",
        "--puzzle",
      ]);
      await answers(study, "Kd2", /^Kd2 is not the move of the main line\. The solution's note on it is “Try/);
    });

    test("a whole combination accepts any key and any mate, and not only the game's", async () => {
      const input = '[Result "1-0"]\n[FEN "7k/8/8/8/8/8/R7/KR6 w - - 0 1"]\n\n1. Ra7 Kg8 2. Rb8# 1-0\n';
      const page = await open(["mine", "-", "--whole", "--weights=tactics", "--puzzle"], { input });
      await answers(page, "Rb7", /reply is Kg8/);
      await answers(page, "Raa7", /Wrong: Raa7 is not mate/);
      await answers(page, "Ra8", /Checkmate\. Solved/);
    });

    test("every correct move is accepted, promotions and castling too", async () => {
      const page = await open(["score", "7k/5P2/6K1/8/8/8/8/8", "--puzzle"], { viewport: PHONE });
      for (const [piece, verdict] of [
        ["knight", /^Wrong: f8=N /],
        ["rook", /Solved/],
        ["queen", /Solved/],
      ]) {
        await button(page, "Start again").click();
        await move(page, "f7", "f8");
        await page.getByLabel(`Promote to ${piece}`).click();
        await shows(page, ".status", verdict);
      }
      await answers(await open(["score", "8/8/8/8/8/8/7R/k3K2R w K -", "--puzzle"]), "o-o", /Solved/);
    });

    test("on a phone the board and the findings stay on screen", async () => {
      const page = await open(["score", WORKED], { viewport: PHONE });
      for (const viewport of [PHONE, PHONE_ON_ITS_SIDE]) {
        await page.setViewportSize(viewport);
        await page.locator(".solution .move").last().click();
        for (const part of [".board", ".steps", ".note"]) assert.ok(await isOnScreen(page, part), part);
      }
    });

    test("a floor is explained, and a half is rounded as in the text", async () => {
      const page = await open(["score", MORPHY, "--set=scoring.floor=20"]);
      assert.match(await page.textContent(".beauty"), /add up to 10\.71.* below 20\.00/);
      const flags = ["score", MORPHY, "--set=scoring.floor=20.125"];
      assert.match(krasa(flags), new RegExp(`Beauty: ${await scoreOn(await open(flags))} `));
    });

    test("saved weights give the score that the page showed", async () => {
      for (const [weights, term] of [
        ["classic", "pin.rear.king"],
        ["problemist", "quiet-key.points"],
      ]) {
        const page = await open(["score", WORKED, "--weights", weights]);
        const before = await scoreOn(page);
        await slide(page, term, "-2.5");
        await page.click(".weights summary");
        const { text } = await downloaded(page, () => button(page, "Save as a file").click());
        writeFileSync(join(folder, "saved.toml"), text);
        const { score } = JSON.parse(krasa(["score", WORKED, "--weights", "saved.toml", "--format", "json"]));
        assert.notEqual(await scoreOn(page), before);
        assert.equal(await scoreOn(page), score.toFixed(2).replace("-", "−"));
      }
    });

    test("a gallery filters, reorders, opens, and keeps names as text", async () => {
      const title = "</script><img src=x>";
      const page = await open(["rank", "-"], { input: `${WORKED} id "first";\n${MORPHY} w - - id "${title}";\n` });
      assert.match(await page.textContent(".cards li"), /^1\. .*first/);
      const address = await page.getAttribute(".cards li:nth-child(2) a", "href");
      await page.selectOption("[data-part=filter]", "x-ray");
      assert.equal(await page.locator(".cards li:visible").count(), 1);
      await page.selectOption("[data-part=filter]", "");
      await slide(page, "x-ray.points", "-15");
      assert.equal(await page.getAttribute(".cards a", "href"), address);
      await page.click(".cards a");
      assert.equal((await seen(page, ".credit").textContent()).trim(), title);
      assert.equal(await page.locator("img").count(), 0);
    });

    test("a gallery shows different ideas first, until it is asked for the order of score", async () => {
      const page = await open(["rank", "-"], { input: many });
      await shows(page, ".cards li:nth-child(3)", /^61\. .*number 0/s);
      await page.selectOption("[data-part=order]", "score");
      await shows(page, ".cards li:nth-child(3)", /^3\. .*number 5/s);
    });

    test("a gallery is found again as it was left", async () => {
      const page = await open(["rank", "-"], { input: many });
      await page.selectOption("[data-part=filter]", "x-ray");
      await slide(page, "x-ray.points", "7");
      const card = page.locator(".cards li:nth-child(50)");
      await card.scrollIntoViewIfNeeded();
      await shows(page, ".cards li:nth-child(50)", /number 99/);
      const state = async () => [await page.inputValue("[data-part=filter]"), await page.textContent(".cards li")];
      const before = await state();
      await card.click();
      await shows(page, ".credit", /number 99/);
      await page.evaluate(() => history.back());
      await page.waitForSelector(".gallery");
      for (let visit = 0; visit < 2; visit++) {
        assert.deepEqual(await state(), before);
        assert.ok(await isOnScreen(page, ".cards li:nth-child(50) .head"));
        assert.match(await page.evaluate(() => document.activeElement.textContent), /number 99/);
        await page.reload();
      }
    });

    test("a mined card has the players, the event, the move and who won, and no path", async () => {
      const page = await open(["mine", join(SAMPLES, "games.pgn"), "--top=2"]);
      await shows(page, ".cards", /Réti.*Tartakower.*Vienna, 1910Move 9: White gave mate/);
      assert.doesNotMatch(await page.textContent(".cards"), /games\.pgn/);
    });
  });
}
