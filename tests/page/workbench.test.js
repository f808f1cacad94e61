// The workbench, through the real server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { MORPHY, downloaded, launch, move, serve, shows, square } from "./support.js";

const SAMPLES = join(import.meta.dirname, "../../samples");
const ENDLESS = "board=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR&stipulation=%2320";
const [browser, { server, url }, faults] = [await launch("chromium"), await serve(), []];
after(async () => {
  await browser.close();
  server.kill();
  assert.deepEqual(faults, []);
});

async function open(hash = "", options = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().includes(url.slice(0, -1)) || faults.push(request.url()));
  await page.goto(`${url}#${hash}`);
  return page;
}

const paste = (page, text) =>
  page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

test("the verdict follows edits by mouse and keyboard, with undo, and survives a reload", async () => {
  const page = await open();
  await shows(page, "#verdict", /Sound\. The key is Ra6.*Merits/);
  await page.getByLabel("white queen", { exact: true }).click();
  await square(page, "e5", "setting").click();
  await shows(page, "#verdict", /Unsound.*Cooked/);
  await page.reload();
  await shows(page, "#verdict", /Cooked/);
  await page.click("#undo");
  await page.click("#mirror");
  await shows(page, "#editor-column", /1\.Rh6! zugzwang/);
  await page.click("#shift-up");
  await shows(page, "#trouble", /fall off/);
  await square(page, "h1", "setting").dragTo(square(page, "h2", "setting"));
  await square(page, "h2", "setting").focus();
  for (const key of ["ArrowLeft", "P"]) await page.keyboard.press(key);
  assert.match(page.url(), /board=5Kbk\/6pp\/6P1\/8\/8\/8\/6PR\/8&/);
  await page.keyboard.press("Control+z");
  await square(page, "f8", "setting").click({ button: "right" });
  await shows(page, "#verdict", /White has no king/);
});

test("men are placed and moved by touch", async () => {
  const page = await open("board=kbK5/pp6/8/8/8/8/8/7R&stipulation=%232", {
    hasTouch: true,
    viewport: { width: 375, height: 667 },
  });
  for (const name of ["h1", "a1"]) await square(page, name, "setting").tap();
  await page.getByLabel("white pawn", { exact: true }).tap();
  await square(page, "b6", "setting").tap();
  await shows(page, "#verdict", /Sound\. The key is Ra6/);
});

test("a pasted problem brings its stipulation and twins, and exports", async () => {
  const page = await open();
  await shows(page, "#verdict", /Sound/);
  await paste(page, "BeginProblem\nPieces White Kb6 Rh1 Black Ka8\nStipulation h#1\nTwin Move h1 g1\nEndProblem\n");
  await shows(page, "#verdict", /a\): Sound.*b\) move h1 g1: Sound/);
  const parts = {
    Text: /Helpmate in 1/,
    "Web page": /<!doctype/,
    PGN: /\[FEN/,
    EPD: /h#1/,
    CSV: /^\ufeffid,/,
    JSON: /"twins"/,
    SVG: /<svg/,
    LaTeX: /begin\{diagram/,
  };
  for (const [label, part] of Object.entries(parts))
    assert.match(await downloaded(page, () => page.selectOption("#editor-export", { label })), part);
  await paste(page, "what is this");
  await page.waitForSelector("#trouble");
});

test("a suggestion is applied with a click, and the score is explained", async () => {
  const page = await open("board=kbK5/pp6/1P6/4Q3/8/8/8/R7&stipulation=%232&key=Ra6");
  await shows(page, "#verdict", /Cooked/);
  await page.click("#improve");
  await page.getByText("Remove the white queen from e5.").click();
  await shows(page, "#verdict", /Sound.*Merits/);
  await page.click("#explain");
  await shows(page, "#status", /The key is Ra6/);
});

test("a twin that cures a second solution is applied with a click", async () => {
  const page = await open("board=2rr2b1/8/1p6/3k4/B7/2B1P3/2K5/2R5&stipulation=h%232");
  await shows(page, "#verdict", /Cooked/);
  await page.click("#improve");
  await page.getByText("add the twin b)").click();
  await shows(page, "#verdict", /b\) move/);
  assert.doesNotMatch(await page.textContent("#verdict"), /Cooked/);
});

test("a long search can be stopped, and an edit or a closed tab frees the processor", async () => {
  const ticks = () => readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ").slice(13, 15).join();
  const comesToRest = async () => {
    for (let [tries, before] = [0, ""]; before !== ticks(); await sleep(500)) {
      assert.ok(tries++ < 40);
      before = ticks();
    }
  };
  const page = await open(ENDLESS);
  await page.click("#editor-progress button");
  await shows(page, "#verdict", /Stopped/);
  await page.click("#mirror");
  await page.waitForSelector("#editor-progress button");
  await page.click("#clear");
  await shows(page, "#verdict", /no king/);
  await comesToRest();
  await page.click("#undo");
  await page.waitForSelector("#editor-progress button");
  await page.close();
  await comesToRest();
});

test("composing shows its finds as they come, and keeps them when stopped", async () => {
  const page = await open("view=compose");
  await page.fill("#brief [name=men]", "KQ-kp");
  await page.fill("#brief [name=seconds]", "600");
  await page.click("#brief button");
  await page.waitForSelector("#finds button");
  await page.click("#compose-progress button");
  await shows(page, "#tally", /Stopped after \d+ problem/);
  assert.match(await downloaded(page, () => page.selectOption("#results-export", "EPD")), /dm 2/);
});

test("a file is ranked, mined and tested, and makes a worksheet", async () => {
  const page = await open("view=collection");
  const start = async (files, job) => {
    await page.click("nav [data-view=collection]");
    await page.setInputFiles("#file", files);
    await job();
    await page.click("#batch button");
    await page.waitForSelector("#results");
  };
  await start(join(SAMPLES, "problems.epd"), () => page.fill("#batch [name=top]", "8"));
  await page.reload();
  await shows(page, "#gallery-title", /^8 positions/);
  await page.click("#results-to-sheet");
  await start(join(SAMPLES, "games.pgn"), () => page.fill("#batch [name=player]", "Morphy"));
  await shows(page, "#credit", /Morphy.*move 16, mated/);
  const buffer = Buffer.from(`${MORPHY} w - - dm 2; bm Ra5;\n${MORPHY} w - - dm 2; bm Ra6;\n`);
  await start({ name: "mine.epd", mimeType: "text/plain", buffer }, () => page.selectOption("#job", "solve"));
  await shows(page, "#status", /Ra5.*a6/);
  await page.click("nav [data-view=worksheet]");
  await page.waitForSelector(".key");
  assert.match(await page.textContent(".exercises"), /^(\d\. (White|Black) to play and mate in \d✕){6}$/);
  assert.match(await page.textContent(".key"), /1\.Ra6!/);
  assert.ok((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g).length >= 3);
});

test("a game is played, taken back, saved and reviewed", async () => {
  const page = await open("view=game");
  await shows(page, "#game-status", /Your move/);
  await square(page, "g1", "game-board").click();
  assert.equal(await page.locator("#game-board .target").count(), 2);
  await square(page, "f3", "game-board").click();
  await shows(page, "#game-moves", /^1\.Nf3 \S+$/);
  await page.click("#game-back");
  await shows(page, "#game-moves", /^$/);
  const resume = async (moves) => {
    await page.evaluate(
      (moves) => localStorage.setItem("krasa game", JSON.stringify({ side: "w", level: 1, moves, resigned: false })),
      moves.split(" "),
    );
    await page.reload();
    await shows(page, "#game-status", /Your move/);
  };
  await resume("a2a4 b7b5 a4b5 c8b7 b5b6 h7h6 b6a7 h6h5");
  await move(page, "a7", "b8", "game-board");
  await page.getByLabel("Promote to knight").click();
  await shows(page, "#game-moves", /5\.axb8=N \S+$/);
  await resume("e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f3 f6h5");
  await move(page, "f3", "f7", "game-board");
  await shows(page, "#game-status", /You win by checkmate, 1-0/);
  await shows(page, "#game-mates", /Move 4: missed\. You had mate in 1/);
  assert.match(await downloaded(page, () => page.click("#save-game")), /\[Result "1-0"\][^]*5\. Qxf7# 1-0/);
});

test("dark chess is played to the end, with the tables' verdict", async () => {
  const page = await open("view=banqi");
  await shows(page, "#banqi-status", /Flip a man/);
  await square(page, "c1", "banqi-board").click();
  await shows(page, "#banqi-status", /Your move, as (red|black)/);
  assert.equal(await page.locator("#banqi-pool .disc").count(), 30);
  await page.fill("#new-banqi [name=start]", "G7/8/8/6aX r A1");
  await page.click("#new-banqi button");
  await shows(page, "#banqi-verdict", /you win in 15 plies/);
  await shows(page, '#banqi-board [data-square="a3"]', /帥/);
  await page.click("#banqi-script");
  await shows(page, '#banqi-board [data-square="a3"]', /G/);
  for (let told; (told = /starting with (..)(..)/.exec(await page.textContent("#banqi-verdict")));) {
    const before = await page.textContent("#banqi-position");
    for (const name of new Set(told.slice(1))) await square(page, name, "banqi-board").click();
    await shows(page, "#banqi-position", new RegExp(`^(?!${before}$)`));
    await shows(page, "#banqi", /Your move[^]*you win in|You win/);
  }
  await shows(page, "#banqi-status", /You win/);
});

test("a study is tested and scored as it is set up", async () => {
  const page = await open("board=3k4/8/4P3/3K4/8/8/8/8&stipulation=%2B");
  await shows(page, "#verdict", /Kd6.*mutual zugzwang/s);
});
