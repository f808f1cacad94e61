// Tuning by eye, and trying a script.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { MORPHY, button, downloaded, field, folder, goTo, krasa, seen, shows, workbench } from "./support.js";

const { open } = await workbench();
const KING_KEY = 'fn on_problem(problem) { if problem.key.role == "king" { #{ points: 1, text: "a royal key" } } }';

test("choices between pairs give weights that score as their saved file does, and so does a link with them", async () => {
  const page = await open("view=taste");
  await page.waitForSelector("#pair");
  assert.doesNotMatch(await page.innerText("#pair"), /beauty|Loyd|Lichess/i);
  await field(page, "title").fill("Heavy");
  for (let pair = 0; pair < 24; pair++) {
    const [left, right] = await page.$$eval("#pair .board", (boards) =>
      boards.map((board) => board.querySelectorAll("[data-man]").length),
    );
    await page
      .locator("#pair .choose")
      .nth(left > right ? 0 : 1)
      .click();
    assert.equal(await page.isDisabled("#learn"), pair < 9);
  }
  await page.click("#learn");
  await shows(page, "#taste-story", /agrees with \d+% of your choices/);
  const { name, text } = await downloaded(page, () => page.click("#save-taste"));
  writeFileSync(join(folder, name), text);
  const scoreOf = (weights) => JSON.parse(krasa(["score", MORPHY, "--weights", weights, "--format=json"])).score;
  // One who likes heavy positions thinks less of a miniature.
  assert.ok(scoreOf(name) < scoreOf("problemist"));
  await goTo(page, "editor");
  await field(page, "weights").selectOption({ label: "Heavy" });
  const score = new RegExp(`^${scoreOf(name).toFixed(2).replace("-", "−")}`);
  await shows(page, ".score", score);
  await button(page, "Link…").click();
  await page.waitForSelector("#share");
  const friend = await open(new URL(await page.inputValue("#share-link")).hash.slice(1));
  await shows(friend, ".score", score);
});

test("the sliders of a run are kept with it, and become a taste", async () => {
  const page = await open("view=collection&source=sample:problems.epd");
  await button(page, "Start").click();
  await page.click(".weights summary");
  await field(page, "grimshaw.points").fill("25");
  await page.reload();
  await page.click(".weights summary");
  assert.equal(await field(page, "grimshaw.points").inputValue(), "25");
  page.once("dialog", (dialog) => dialog.accept("Lines"));
  await button(page, "Keep as a taste").click();
  await goTo(page, "compose");
  assert.match(await page.textContent("#brief [name=weights]"), /Lines/);
  await goTo(page, "taste");
  await seen(page, "#pair .choose").click();
  await shows(page, "#message", /“Lines” stays as it is/);
  await goTo(page, "library");
  await shows(page, "#shelves", /Tastes \(2\)/);
});

test("a script is tried as it is typed, and its errors name their line", async () => {
  const page = await open("view=script");
  await shows(page, "#script-result", /Found in \d+ of 24 positions/);
  await shows(page, ".note", /The knight on .. gives mate/);
  await field(page, "script").fill("fn on_line(line) {\n  let = 1;\n}");
  await shows(page, "#script-result", /does not run.*your-script:2/i);
  await field(page, "script").fill("fn on_line(line) { loop {} }");
  await shows(page, "#script-result .wrong", /steps|operations/);
  await field(page, "script").fill(KING_KEY);
  await shows(page, "#script-finds", /A royal key/);
  await page.reload();
  assert.equal(await field(page, "script").inputValue(), KING_KEY);
});

test("a script in a link runs only after a yes", async () => {
  const page = await open(`view=script&script=${encodeURIComponent(KING_KEY)}`);
  await shows(page, "#script-consent", /has not been run/);
  await page.reload();
  await field(page, "script").press("x");
  await sleep(1000);
  assert.equal(await field(page, "script").inputValue(), KING_KEY);
  assert.doesNotMatch(await page.textContent("#script-result"), /Found in|does not run/);
  assert.equal(await page.textContent("#script-finds"), "");
  // Nor is it there to be run when the view is opened again.
  await goTo(page, "script");
  await shows(page, "#script-finds", /knight on/);
  await page.goBack();
  await page.click("#run-script");
  await shows(page, "#script-finds", /A royal key/);
  assert.ok(!(await seen(page, "#script-consent").isVisible()));
});
