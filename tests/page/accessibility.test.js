// axe-core on every screen, in light and dark. None may be wider than a phone, or print its buttons.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import {
  BROWSER,
  DESKTOP,
  PHONE,
  PHONE_ON_ITS_SIDE,
  SAMPLES,
  button,
  link,
  runOn,
  seen,
  shows,
  square,
  workbench,
} from "./support.js";

const { open, url } = await workbench();

function violations(page) {
  return page.evaluate(async () => {
    const { violations } = await window.axe.run();
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  });
}

async function check(page, screen) {
  for (const [viewport, colorScheme] of [
    [PHONE_ON_ITS_SIDE, ""],
    [PHONE, "dark"],
    [DESKTOP, "light"],
  ]) {
    await page.setViewportSize(viewport);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${screen} is too wide`);
    if (!colorScheme) continue;
    await page.emulateMedia({ colorScheme });
    assert.deepEqual(await violations(page), [], `${screen}, ${colorScheme}`);
  }
  assert.doesNotMatch(await page.innerText("body"), /\s--\w|`/, `${screen} speaks of the command line`);
  // Firefox's driver cannot emulate print.
  if (BROWSER !== "chromium") return;
  await page.emulateMedia({ media: "print" });
  const printed = page.locator("button:not(.move, .square, .card, .findings *) >> visible=true");
  assert.deepEqual(await printed.allTextContents(), [], `${screen} prints buttons`);
  await page.emulateMedia({ media: "screen" });
}

async function openWithAxe(hash) {
  return open(hash, { prepare: (context) => context.addInitScript(axe.source) });
}

test("axe-core does find a fault that is put in", async () => {
  const page = await openWithAxe("");
  await page.evaluate(() => document.querySelector("main").append(document.createElement("button")));
  assert.match(`${await violations(page)}`, /button-name/);
});

test("the first screen, the editor and the library", async () => {
  const page = await openWithAxe("");
  await check(page, "the first screen");
  await page.locator("#examples a").nth(1).click();
  await shows(page, ".score", /beauty/);
  await page.click("#mirror");
  await shows(page, ".score", /beauty/);
  for (const tab of ["Beauty", "Setting", "Improve", "Notes", "Versions", "Solution"]) {
    await button(page, tab).click();
    await check(page, tab);
  }
  await page.keyboard.press("End");
  await check(page, "a line of the solution");
  await button(page, "Export…").click();
  await check(page, "the export");
  await page.keyboard.press("Escape");
  await button(page, "Link…").click();
  await page.waitForSelector("#share");
  await check(page, "the link");
  await page.keyboard.press("Escape");
  await page.goto(`${url}#view=library`);
  await check(page, "the library");
});

test("collections, results, worksheets and puzzles", async () => {
  const page = await openWithAxe("view=collection");
  await check(page, "the collection");
  await runOn(page, join(SAMPLES, "games.pgn"), "mates");
  await page.click("#results-to-sheet");
  await page.click(".weights summary");
  await check(page, "the gallery");
  await page.click(".weights summary");
  await seen(page, ".cards a").click();
  await link(page, "In the game").click();
  await check(page, "a game with its mates");
  await page.goto(`${url}#view=worksheet`);
  await check(page, "the worksheet");
  await page.click("#sheet-solve");
  await page.waitForSelector(".cards .board");
  await check(page, "the puzzles");
  await seen(page, ".cards a").click();
  await check(page, "a puzzle");
});

test("composing, tuning and the games", async () => {
  const page = await openWithAxe("view=compose");
  await page.click("#brief summary");
  await check(page, "composing");
  for (const [view, ready] of [
    ["taste", "#pair"],
    ["script", "#script-finds li"],
  ]) {
    await page.goto(`${url}#view=${view}`);
    await page.waitForSelector(ready);
    await check(page, view);
  }
  await page.goto(`${url}#view=banqi`);
  await shows(page, "h1", /Flip/);
  await square(page, "a0").click();
  await shows(page, "h1", /Your move/);
  await check(page, "dark chess");
  await page.goto(`${url}#view=game`);
  await page.click("#resign");
  await shows(page, "#review", /None was found/);
  await page.waitForFunction(() => !document.getAnimations().length);
  await check(page, "a finished game");
});
