// Chess and dark chess against the engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SITE, button, downloaded, field, manOn, move, seen, shows, square, textsOf, workbench } from "./support.js";

const { open } = await workbench();

/** A game that release 2 left after these moves, which is the one way to start from a given game. */
async function resume(view, game) {
  const keep = ([view, game]) =>
    location.protocol === "http:" && localStorage.setItem(`krasa ${view}`, JSON.stringify(game));
  const page = await open(`view=${view}`, { prepare: (context) => context.addInitScript(keep, [view, game]) });
  await shows(page, "h1", /Your move/);
  return page;
}

const chess = (moves) => resume("game", { side: "w", level: 1, moves: moves.split(" "), resigned: false });
const banqi = (start) => resume("banqi", { start, seed: 1, first: true, level: 3, chinese: true, moves: [] });
const marked = (page, mark) =>
  page
    .locator(`.board.large .${mark} >> visible=true`)
    .evaluateAll((all) => all.map((square) => square.dataset.square));

test("a game marks targets and captures, lists its moves and captured men, and is stepped through", async () => {
  const page = await chess("e2e4 d7d5 g1f3 d5e4 f1c4 a7a6");
  await shows(page, ".captures", /krasa took/);
  await square(page, "c4").click();
  assert.ok((await marked(page, "target[data-man]")).includes("f7"));
  await square(page, "c4").click();
  assert.deepEqual(await marked(page, "target"), []);
  await square(page, "e1").dragTo(square(page, "h1"));
  await shows(page, ".moves", /4O-O\S+$/);
  await page.keyboard.press("Home");
  assert.equal(await manOn(page, "e2"), "P");
  await square(page, "e2").click();
  assert.deepEqual(await marked(page, "chosen"), []);
  await button(page, "dxe4").click();
  assert.deepEqual(await marked(page, "moved"), ["d5", "e4"]);
  await page.click("#game-back");
  await shows(page, ".moves", /a6$/);
  await button(page, "Undo").click();
  await shows(page, ".moves", /4O-O\S+$/);
});

test("a promotion is chosen by keyboard, and Escape cancels it", async () => {
  const page = await chess("a2a4 b7b5 a4b5 c8b7 b5b6 h7h6 b6a7 h6h5");
  const focused = () => page.evaluate(() => document.activeElement.dataset.square);
  await square(page, "a7").focus();
  for (const key of ["Enter", "ArrowUp", "ArrowRight", "Enter", "Escape"]) await page.keyboard.press(key);
  assert.deepEqual([await page.locator(".promotions").count(), await focused()], [0, "a7"]);
  for (const key of ["Enter", "ArrowUp", "ArrowRight", "Enter", "Tab", "Tab", "Tab", "Enter"])
    await page.keyboard.press(key);
  await shows(page, ".moves", /5axb8=N\S+$/);
  assert.equal(await focused(), "b8");
});

test("a game ends properly, and its review has the missed mate and the winning one", async () => {
  const page = await chess("e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f3 f6h5");
  await move(page, "f3", "f7");
  await shows(page, ".ending", /1–0 By checkmate/);
  assert.deepEqual(await marked(page, "check"), ["e8"]);
  await shows(page, "#review-finds", /You had mate in 1\.Move 4: White missed it.*Move 5: White gave mate/);
  const { text } = await downloaded(page, () => page.click("#save-game"));
  assert.match(text, /\[Result "1-0"\][^]*5\. Qxf7# 1-0/);
  await seen(page, "#review-finds button").click();
  await shows(page, ".note", /White missed it/);
});

test("a new game keeps the running one", async () => {
  const page = await chess("e2e4 e7e5");
  await field(page, "side").selectOption("b");
  await button(page, "New game").click();
  await shows(page, ".moves", /^1(?!e4e5)\S+$/);
  await button(page, "Go back to it").click();
  await shows(page, ".moves", /^1e4e5$/);
});

// On the site no request travels. `site.test.js` has its failures.
test("after a failed request the game says so, and goes on", { skip: Boolean(SITE) }, async () => {
  const page = await chess("e2e4 e7e5");
  await page.route("**/api/game", (route) => route.abort());
  await move(page, "g1", "f3");
  await shows(page, ".match", /interrupted.*does not answer/s);
  await page.unroute("**/api/game");
  await button(page, "Try again").click();
  await shows(page, ".moves", /2Nf3\S+$/);
  await shows(page, "h1", /Your move/);
});

test("a flip cannot be taken back, and the board is one tab stop", async () => {
  const page = await open("view=banqi");
  await shows(page, "h1", /Flip a man/);
  assert.equal(await page.locator('#banqi .board [tabindex="0"]').count(), 1);
  assert.equal(
    await page.textContent("#banqi-ranks"),
    "帥將general仕士advisor相象elephant俥車chariot傌馬horse炮包cannon兵卒soldier",
  );
  await square(page, "c1").click();
  await shows(page, "h1", /Your move, as (red|black)/);
  assert.equal(await page.locator("#banqi-pool .disc").count(), 30);
  assert.ok(await page.isDisabled("#banqi-back"));
});

test("a refused capture gets its reason, and the engine's capture leaves a trace", async () => {
  const page = await banqi("Gs5H/7r/8/Ce5g r -");
  for (const [from, to, reason] of [
    ["a3", "b3", /general cannot capture a soldier/],
    ["a0", "b0", /over exactly one/],
    ["h3", "h2", /horse cannot capture the chariot/],
  ]) {
    await move(page, from, to);
    await shows(page, "#banqi-remark", reason);
  }
  await move(page, "a0", "a1");
  await shows(page, "#banqi-remark", /The black \w+ took your red \w+ on/);
  await shows(page, ".captures", /krasa took/);
});

test("the tables' verdict names the player's own move, and leads to the end", async () => {
  const losing = await banqi("g7/8/8/6A1 r -");
  await shows(losing, "#banqi-verdict", /krasa wins in \d+ plies\. Your longest defence is g0–|a draw/);
  await losing.click("#banqi-script");
  await shows(losing, '#banqi [data-square="a3"]', /G/);
  const page = await banqi("G7/8/8/6aX r A1");
  await shows(page, "#banqi-verdict", /you win in 15 plies/);
  for (let told; (told = /best move is (?:to flip )?(..)(?:–(..))?/.exec(await page.textContent("#banqi-verdict")));) {
    const before = (await textsOf(page, ".moves .move")).length;
    for (const name of told.slice(1).filter(Boolean)) await square(page, name).click();
    await page.waitForFunction((count) => document.querySelectorAll("#banqi .moves .move").length > count, before);
    await shows(page, "#banqi", /Your move[^]*you win in|You win/);
  }
  await shows(page, ".ending", /1–0 krasa has no move left/);
});
