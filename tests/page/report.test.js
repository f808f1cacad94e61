// The saved pages, in both browsers.

import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { MORPHY, WORKED, downloaded, folder, krasa, launch, move, shows, square } from "./support.js";

const SAMPLES = join(import.meta.dirname, "../../samples");
const many = Array.from(
  { length: 120 },
  (_, number) => `${number % 2 ? WORKED : `${MORPHY} w - -`} c0 "number ${number}";\n`,
).join("");
let pages = 0;

for (const name of ["chromium", "firefox"]) {
  const [browser, faults] = [await launch(name), []];

  async function open(args, { input, viewport = { width: 1200, height: 800 } } = {}) {
    const file = `page${pages++}.html`;
    krasa([...args, "-o", file], input);
    const page = await browser.newPage({ viewport });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    await page.goto(`file://${folder}/${file}`);
    return Object.assign(page, { file });
  }

  async function type(page, text) {
    await page.fill("#typed-move", text);
    await page.keyboard.press("Enter");
    return page.textContent("#status");
  }

  const isOnScreen = (page, selector) =>
    page.evaluate((selector) => {
      const { top, bottom } = document.querySelector(selector).getBoundingClientRect();
      return top > -1 && bottom < innerHeight + 1;
    }, selector);

  await describe(name, () => {
    after(async () => {
      await browser.close();
      assert.deepEqual(faults, []);
    });

    test("stepping through the worked example", async () => {
      const page = await open(["score", WORKED]);
      assert.ok(statSync(join(folder, page.file)).size < 1e6);
      assert.equal(await page.textContent("#score"), "58.57");
      await page.keyboard.press("ArrowRight");
      assert.equal(await square(page, "e8").getAttribute("data-man"), "R");
      assert.match(await page.textContent("#findings"), /\+10\.00pin White's rook on e8 pins/);
      assert.equal(await page.locator("#board .arrows path").count(), 6);
      await page.focus("#findings li");
      await page.keyboard.press("End");
      assert.equal(await page.textContent("#findings-title"), "After 3.Qxg7#");
      assert.equal(await page.locator("#board .arrows path").count(), 0);
      assert.match(await page.textContent("#tables"), /53\.00$/);
      await page.focus("#tables .scroll");
      await page.keyboard.press("ArrowLeft");
      assert.equal(await page.textContent("#findings-title"), "After 3.Qxg7#");
      await page.locator("#tree button", { hasText: "Qg5" }).click();
      assert.equal(await square(page, "g5").getAttribute("data-man"), "q");
    });

    test("solving it, with wrong moves, a hint, a take-back and a reload", async () => {
      const page = await open(["score", WORKED]);
      await page.click("#solve");
      await page.reload();
      assert.deepEqual([await page.isVisible("#tree"), await page.isVisible("#taste")], [false, false]);
      await move(page, "a2", "a3");
      await shows(page, "#status", /^Wrong/);
      assert.match(await type(page, "hello"), /is not a move/);
      await page.click("#hint");
      await shows(page, "#status", /on e1/);
      for (const key of ["1.Re8", "Re1-e8", "re8"]) {
        assert.match(await type(page, key), /defence is Qxe8/);
        await page.click("#take-back");
      }
      await square(page, "e1").dragTo(square(page, "e8"));
      await type(page, "Qf6");
      assert.equal(await page.locator('#board [tabindex="0"]').count(), 1);
      await square(page, "f6").focus();
      for (const key of ["Enter", "ArrowUp", "ArrowRight", "Enter"]) await page.keyboard.press(key);
      await shows(page, "#status", /Solved/);
    });

    test("a series is stepped through and solved, one side's moves in a row", async () => {
      const page = await open(["score", "8/p7/8/2N5/8/8/8/k1K5", "--stipulation=ser-h#4", "--weights=problemist"]);
      await page.keyboard.press("ArrowRight");
      await page.keyboard.press("ArrowRight");
      assert.equal(await page.textContent("#findings-title"), "After 2.a4");
      assert.equal(await square(page, "a4").getAttribute("data-man"), "p");
      await page.keyboard.press("End");
      assert.equal(await page.textContent("#findings-title"), "After 4…Nb3#");
      await page.click("#solve");
      assert.match(await type(page, "a6"), /does not solve it/);
      for (const step of ["a5", "a4", "a3"]) assert.match(await type(page, step), /Go on with the series/);
      assert.match(await type(page, "a2"), /the other side/);
      assert.match(await type(page, "Nb3"), /Solved/);
    });

    test("a combination says that it is unproved, shows its variations, and can be solved", async () => {
      const marshall = "5rk1/pp4pp/4p3/2R3Q1/3n4/2q4r/P1P2PPP/5RK1 b";
      const page = await open(["score", marshall, "--line=Qg3", "--weights=brilliancy"]);
      assert.match(await page.innerText("body"), /not proved/i);
      assert.match(await page.innerText("#column"), /offer is taken[^]*is declined/);
      await page.keyboard.press("ArrowRight");
      assert.match(await page.textContent("#findings"), /offers Black's queen on g3/);
      await page.click("#solve");
      assert.doesNotMatch(await type(page, "Qb2"), /Qxg3/);
      assert.match(await type(page, "Qg3"), /Qxg3/);
    });

    test("a puzzle gives nothing away until asked", async () => {
      const page = await open(["score", "-", "--puzzle", "--weights=problemist"], {
        input: `${MORPHY} w - - id "rook offer";`,
      });
      assert.doesNotMatch(await page.innerText("body"), /Ra6|offer|zugzwang|beauty|Weights/i);
      await page.click("#explore");
      assert.match(
        await page.innerText("#column"),
        /Set play[^]*1\.Ra5\?[^]*but 1\.\.\.a6![^]*1\.Ra6! zugzwang\s+1\.\.\.B~ 2\.Rxa7#/,
      );
    });

    test("every correct move is accepted, promotions and castling too", async () => {
      const page = await open(["score", "7k/5P2/6K1/8/8/8/8/8"], { viewport: { width: 375, height: 667 } });
      for (const [piece, verdict] of [
        ["knight", /^Wrong/],
        ["rook", /Solved/],
        ["queen", /Solved/],
      ]) {
        await page.click("#solve");
        await move(page, "f7", "f8");
        await page.getByLabel(`Promote to ${piece}`).click();
        await shows(page, "#status", verdict);
      }
      assert.match(await type(await open(["score", "8/8/8/8/8/8/7R/k3K2R w K -", "--puzzle"]), "o-o"), /Solved/);
    });

    test("on a phone the board and the findings are on screen together", async () => {
      const page = await open(["score", WORKED], { viewport: { width: 375, height: 667 } });
      await page.keyboard.press("ArrowRight");
      await page.evaluate(() => document.querySelector(".study").scrollIntoView());
      assert.deepEqual([await isOnScreen(page, "#board"), await isOnScreen(page, "#findings li")], [true, true]);
      await page.setViewportSize({ width: 667, height: 375 });
      await page.evaluate(() => document.querySelector(".study").scrollIntoView());
      assert.deepEqual([await isOnScreen(page, "#board"), await isOnScreen(page, "#steps")], [true, true]);
    });

    test("a floor is explained, and a half is rounded as in the text", async () => {
      await shows(await open(["score", MORPHY, "--set=scoring.floor=20"]), "#floor", /add up to 10\.71.* below 20\.00/);
      const flags = ["score", MORPHY, "--set=scoring.floor=20.125"];
      assert.match(krasa(flags), new RegExp(`Beauty: ${await (await open(flags)).textContent("#score")} `));
    });

    test(
      "saved weights give the score that the page showed",
      { skip: name === "firefox" && "its driver hears of no downloads" },
      async () => {
        for (const [weights, term] of [
          ["classic", "pin.rear.king"],
          ["problemist", "quiet-key.points"],
        ]) {
          const page = await open(["score", WORKED, "--weights", weights]);
          const before = await page.textContent("#score");
          await page.click("#taste summary");
          await page.getByRole("slider", { name: term }).fill("-2.5");
          writeFileSync(join(folder, "saved.toml"), await downloaded(page, () => page.click("#save")));
          const { score } = JSON.parse(krasa(["score", WORKED, "--weights", "saved.toml", "--format", "json"]));
          assert.notEqual(score.toFixed(2), before);
          assert.equal(score.toFixed(2), await page.textContent("#score"));
        }
      },
    );

    test("a gallery filters, reorders, opens, and keeps names as text", async () => {
      const title = "</script><img src=x>";
      const page = await open(["rank", "-"], { input: `${WORKED} id "first";\n${MORPHY} w - - id "${title}";\n` });
      assert.match(await page.textContent("#cards li"), /^1\. .*first/);
      const link = await page.getAttribute("#cards li:nth-child(2) a", "href");
      await page.selectOption("#filter", "x-ray");
      assert.equal(await page.locator("#cards li:visible").count(), 1);
      await page.selectOption("#filter", "");
      await page.click("#taste summary");
      await page.getByRole("slider", { name: "x-ray.points" }).fill("-15");
      await page.click("#taste summary");
      assert.equal(await page.getAttribute("#cards a", "href"), link);
      await page.click("#cards a");
      await page.waitForSelector("#entry");
      assert.equal((await page.textContent("#credit")).trim(), title);
      assert.equal(await page.locator("img").count(), 0);
    });

    test("a gallery shows different ideas first, until it is asked for the order of score", async () => {
      const page = await open(["rank", "-"], { input: many });
      await shows(page, "#cards li:nth-child(3)", /^61\. .*number 0/s);
      await page.selectOption("#order", "score");
      await shows(page, "#cards li:nth-child(3)", /^3\. .*number 5/s);
    });

    test("a gallery is found again as it was left", async () => {
      const page = await open(["rank", "-"], { input: many });
      await page.selectOption("#filter", "x-ray");
      await page.click("#taste summary");
      await page.getByRole("slider", { name: "x-ray.points" }).fill("7");
      await page.click("#taste summary");
      const card = page.locator("#cards li:nth-child(50) a");
      await card.scrollIntoViewIfNeeded();
      await shows(page, "#cards li:nth-child(50)", /number 99/);
      const state = () =>
        page.evaluate(() => [
          Math.round(scrollY),
          document.querySelector("#filter").value,
          document.querySelector("#cards").firstChild.textContent,
        ]);
      const before = await state();
      await card.click();
      await page.waitForSelector("#entry");
      await page.evaluate(() => history.back());
      await page.waitForSelector("#gallery");
      assert.deepEqual(await state(), before);
      await page.reload();
      assert.deepEqual(await state(), before);
      assert.match(await page.evaluate(() => document.activeElement.textContent), /number 99/);
    });

    test("a mined card has the players, the move and the outcome, and no path", async () => {
      const page = await open(["mine", join(SAMPLES, "games.pgn"), "--top=2"]);
      assert.match(await page.textContent("#cards"), /Réti.*Tartakower.*move 9, mated/);
      assert.doesNotMatch(await page.textContent("#cards"), /games\.pgn/);
    });
  });
}
