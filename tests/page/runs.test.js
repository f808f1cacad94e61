// Composing, collections and worksheets.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  BROWSER,
  MORPHY,
  SAMPLES,
  SITE,
  button,
  exported,
  field,
  fileOf,
  folder,
  goTo,
  link,
  manOn,
  move,
  place,
  retype,
  runOn,
  seen,
  shows,
  textsOf,
  typeMove,
  workbench,
} from "./support.js";

const { open, openBeside } = await workbench();
const PROBLEMS = join(SAMPLES, "problems.epd");
const SCHOLAR = '[Event "Club"]\n[White "Réti"]\n[Black "Bo"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qf3 a6 5. a3 *\n';
const BLACK_WINS = `[White "Ann"]\n[Black "Bo"]\n[Result "0-1"]\n[FEN "kr6/r7/8/8/8/8/8/7K b - - 0 30"]

30... Ra2 31. Kg1 Rb1# 0-1\n`;

async function playLine(page, ...moves) {
  for (const played of moves) await move(page, played.slice(0, 2), played.slice(2));
  await page.click("#add-line");
}

test("men and lines on the board make a scheme, and a failure shows the nearest setting", async () => {
  const page = await open("view=compose");
  await place(page, { d8: "white queen", h5: "black king", f8: "black bishop", g8: "black rook" });
  await page.click("#play-line");
  await playLine(page, "d8f6", "g8g7", "f6h6");
  await playLine(page, "f8g7", "f6f7");
  await page.click("#line-back");
  await playLine(page, "g8g6", "d8d1");
  const lines = "1.Qd8-f6 Rg8-g7 2.Qf6-h6\n1.Qd8-f6 Bf8-g7 2.Qf6-f7";
  assert.equal(await field(page, "play").inputValue(), `${lines}\n1...Rg8-g6 2.Qd8-d1`);
  await field(page, "play").fill(lines);
  await field(page, "max-men").fill("5");
  await retype(page, "seconds", "1");
  await page.click("#brief button.main");
  await shows(page, "#nearest", /The nearest setting.+/);
  await field(page, "max-men").fill("");
  await retype(page, "seconds", "600");
  await page.click("#brief button.main");
  await shows(page, "#finds", /1\.Qf6!.*men/);
  assert.ok(!(await textsOf(page, "#brief [name=motif]"))[0].includes("Cook"));
});

test("a reload during a run keeps its finds and its form, and its end pulls nobody away", async () => {
  const page = await open("view=compose");
  await page.click("#brief summary");
  await field(page, "men").fill("KQ-kp");
  await retype(page, "seconds", "600");
  await page.click("#brief button.main");
  await page.waitForSelector("#finds a");
  await page.reload();
  await shows(page, "#compose-summary", /has not finished/);
  assert.equal(await page.inputValue("#brief [name=men]"), "KQ-kp");
  await page.click("#brief button.main");
  await page.click("#compose-progress button");
  await page.waitForSelector("#compose-progress button", { state: "hidden" });
  await retype(page, "seconds", "2");
  await page.click("#brief button.main");
  await goTo(page, "editor");
  await shows(page, "#message", /Composing has ended/);
  assert.ok(await page.isVisible("#editor"));
  await button(page, "See them").click();
  await shows(page, "#tally", /^Composed #2\. \d+ problem/);
  assert.match((await exported(page, "EPD")).text, /dm 2/);
});

test("a stopped run that ends during the next one is kept, and says nothing", { skip: Boolean(SITE) }, async () => {
  const page = await open("view=compose");
  let resumeScoring;
  const resumed = new Promise((done) => (resumeScoring = done));
  await page.route("**/api/watch/score", (route) => resumed.then(() => route.continue()));
  await page.click("#brief summary");
  await field(page, "men").fill("KQ-kp");
  await retype(page, "seconds", "600");
  await Promise.all([page.waitForRequest("**/api/watch/score"), page.click("#brief button.main")]);
  await page.click("#compose-progress button");
  await page.waitForSelector("#compose-progress button", { state: "hidden" });
  await page.click("#brief button.main");
  await goTo(page, "library");
  resumeScoring();
  await page.locator("#shelves a", { hasText: "Results" }).click();
  await shows(page, "#library-cards", /Stopped after/);
  assert.doesNotMatch(await page.textContent("#message"), /Composing has ended/);
});

test("a result opens in the editor with its twins and its number of solutions", async () => {
  const page = await open();
  const input =
    "BeginProblem\nPieces White Kb6 Rh1 Black Ka8\nStipulation h#1\nRemark 2 solutions\nTwin Move h1 g1\nEndProblem\n";
  await runOn(page, fileOf("twins.inp", input), "rank");
  await page.click("#to-editor");
  await shows(page, "#editor .verdict", /b\) move h1 g1.*2 are intended/);
});

test("a link to a result opens it in another tab, with the filter, and Export obeys that too", async () => {
  const page = await open();
  await runOn(page, PROBLEMS, "rank");
  await page.getByLabel("Motif").locator("visible=true").selectOption({ label: "Grimshaw" });
  await shows(page, "h1", /^1 of 24 positions/);
  assert.equal((await exported(page, "EPD")).text.trim().split("\n").length, 1);
  await runOn(page, join(SAMPLES, "games.pgn"), "mates");
  await page.goBack();
  await page.goBack();
  const second = await openBeside(page);
  await shows(second, "h1", /^1 of 24 positions/);
  await seen(page, ".cards a").click();
  await shows(await openBeside(page), ".credit", /Mansfield/);
  const stranger = await open(new URL(page.url()).hash.slice(1));
  await shows(stranger, "h1", /These results are not here/);
});

test("a file picks a job that can read it, and keeps the chosen weights", async () => {
  const page = await open("view=collection");
  await field(page, "weights").selectOption("classic");
  for (const [file, job] of [
    ["games.pgn", "mates"],
    ["problems.epd", "rank"],
  ]) {
    await page.setInputFiles("#file", join(SAMPLES, file));
    await shows(page, "#survey", job === "mates" ? /games, by 6 players/ : /positions/);
    assert.deepEqual(
      [await field(page, "job").inputValue(), await field(page, "weights").inputValue()],
      [job, "classic"],
    );
  }
  await page.setInputFiles("#file", fileOf("old.pgn", Buffer.from(SCHOLAR, "latin1")));
  await shows(page, "#survey", /^(?!.*--).*Choose the file's encoding/);
});

test("a missed mate in one is found, by a name without its accent, and shown in its game", async () => {
  const page = await open();
  await runOn(page, fileOf("club.pgn", SCHOLAR), "mates", { player: "Nobody" });
  await shows(page, "#notices", /“Bo” and “Réti”/);
  await runOn(page, fileOf("club.pgn", SCHOLAR), "mates", { player: "reti" });
  await shows(page, ".verdict", /Move 4: White missed it\. The game went 4\.Qf3/);
  await link(page, "In the game").click();
  await shows(page, ".solution", /3\.Qh5 Nf6White has a mate in 1\. White missed it\.The line is 4\.Qxf7#4\.Qf3/);
  await button(page, "4.Qxf7#").click();
  assert.equal(await manOn(page, "f7"), "Q");
  await page.keyboard.press("Home");
  assert.equal(await manOn(page, "d1"), "Q");
});

test("a brilliancy is shown in its game, with its findings", async () => {
  const page = await open();
  const [marshall] = readFileSync(join(SAMPLES, "brilliancies.pgn"), "utf8").split(/\n(?=\[Event)/);
  await runOn(page, fileOf("marshall.pgn", marshall), "brilliancies", { top: "1" });
  await link(page, "In the game").click();
  await shows(page, ".note", /Black has a combination/);
  await page.keyboard.press("ArrowRight");
  await shows(page, ".note", /offers Black's/);
});

test("questions are asked of a file, and then of the results", async () => {
  const page = await open();
  await runOn(page, PROBLEMS, "rank", { men: "7", without: { label: "Battery" } });
  const count = Number(/\d+/.exec(await seen(page, "h1").textContent()));
  assert.ok(count > 2 && count < 12);
  for (const question of await page.locator("#sample-questions button").allTextContents()) {
    await goTo(page, "collection");
    await button(page, question).click();
    await button(page, "Start").click();
    await shows(page, "#tally", /^(?!.*failed).*24 records/);
  }
  await page.click("#results-ask");
  await field(page, "where").fill("nonsense > 1");
  await button(page, "Start").click();
  await shows(page, "#message", /^A formula of your own: .*nonsense/);
  await field(page, "where").fill("men == 5");
  await button(page, "Start").click();
  await shows(page, "#tally", /^Ranked Ranked problems\.epd/);
});

test("tested problems have their whole solutions, and export as a page and as puzzles", async () => {
  const page = await open();
  await runOn(page, fileOf("mine.epd", `${MORPHY} w - - dm 2; bm Ra5;\n${MORPHY} w - - dm 2; bm Ra6;\n`), "test");
  await shows(page, ".verdict", /Ra5.*a6/);
  await page.click("#results-to-sheet");
  for (const format of ["Web page", "Puzzle page"])
    writeFileSync(join(folder, `${format}.html`), (await exported(page, format)).text);
  await goTo(page, "worksheet");
  await shows(page, ".key", /1\.Ra6!.*2\.b7#/);
  const saved = await page.context().newPage();
  await saved.goto(`file://${folder}/Web page.html`);
  await shows(saved, ".solution", /1\.Ra6!/);
  await saved.goto(`file://${folder}/Puzzle page.html`);
  await typeMove(saved, "Ra6");
  await shows(saved, ".status", /is right/);
});

test("a worksheet prints six to a page, and its key numbers a game's moves as the game did", async () => {
  const page = await open();
  await runOn(page, PROBLEMS, "rank", { top: "7" });
  await page.click("#results-to-sheet");
  await goTo(page, "collection");
  await field(page, "job").selectOption("mates");
  await field(page, "whole").check();
  await runOn(page, fileOf("black.pgn", BLACK_WINS), "mates");
  await page.click("#results-to-sheet");
  await goTo(page, "worksheet");
  const answer = (await textsOf(page, ".answers > div")).at(-1);
  assert.match(answer, /30\.\.\.Ra2! threat: 31\.\.\.Rb1#/);
  assert.doesNotMatch(answer, /cook/i);
  assert.match((await textsOf(page, ".exercises"))[0], /^(\d\. (White|Black) to play and mate in \d←?✕){6}$/);
  // Firefox compresses the part of a PDF that lists its pages.
  if (BROWSER === "chromium")
    assert.ok((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g).length >= 3);
  await page.getByLabel("Take off number 8").click();
  await button(page, "Undo").click();
  await shows(page, "#sheet", /8\. Black to play/);
});
