// The editor and its study view, through the real server.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  CHROMIUM_ONLY,
  ENDLESS,
  MORPHY,
  PHONE,
  PHONE_ON_ITS_SIDE,
  button,
  exported,
  field,
  isOnScreen,
  manOn,
  paste,
  place,
  seen,
  shows,
  square,
  textsOf,
  workbench,
} from "./support.js";
import { busyCores } from "./processor.js";

const { open } = await workbench();
const SOUND = `board=${MORPHY}&stipulation=%232`;
const GRIMSHAW = "board=3K4/bpQ5/2P5/p2N2p1/k7/3B4/PP6/8&stipulation=%232";
const TWINS = "board=k7/8/1r5R/3K4/8/8/8/8&stipulation=h%232&twins=move+a8+b2";

const fen = (page) => page.inputValue("#fen");
const clickMove = (page, name, nth = 0) =>
  page.locator(`.solution .move:text-is("${name}") >> visible=true`).nth(nth).click();
const scored = (page) => shows(page, ".score", /beauty/);

async function typeFen(page, text) {
  await page.locator("#fen").clear();
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

test("each example on the first screen is sound, and has a score", async () => {
  const page = await open();
  const count = await page.locator("#examples a").count();
  assert.equal(count, 6);
  for (let index = 0; index < count; index++) {
    await page.locator("#examples a").nth(index).click();
    await scored(page);
    assert.doesNotMatch(await seen(page, ".verdict").textContent(), /Unsound/);
    await page.goBack();
  }
});

test("the verdict follows edits by mouse and keyboard, with undo, and survives a reload", async () => {
  const page = await open("view=editor");
  await shows(page, ".verdict", /Sound\. The key is Ra6/);
  await place(page, { e5: "white queen" });
  await shows(page, ".verdict", /Unsound.*Cooked/);
  await shows(page, ".score .points.minus", /−\d/);
  await page.reload();
  await shows(page, ".verdict", /Cooked/);
  await page.click("#undo");
  await page.click("#mirror");
  await shows(page, ".solution", /1\.Rh6! zugzwang/);
  await page.click("#shift-up");
  await shows(page, "#message", /fall off/);
  await square(page, "h1").dragTo(square(page, "h2"));
  await square(page, "h2").focus();
  for (const key of ["ArrowLeft", "P"]) await page.keyboard.press(key);
  assert.match(page.url(), /board=5Kbk\/6pp\/6P1\/8\/8\/8\/6PR\/8&/);
  await page.keyboard.press("Control+z");
  await square(page, "f8").click({ button: "right" });
  await shows(page, ".verdict", /White has no king/);
});

test("a dragged man follows the pointer, and is moved even while the palette has a man chosen", async () => {
  const page = await open(SOUND);
  await button(page, "black queen").click();
  const target = await centreOf(square(page, "d4"));
  await page.mouse.move(...(await centreOf(square(page, "a1"))));
  await page.mouse.down();
  await page.mouse.move(...target, { steps: 3 });
  const ghost = await centreOf(page.locator(".ghost"));
  assert.ok(Math.hypot(ghost[0] - target[0], ghost[1] - target[1]) < 2);
  await page.mouse.up();
  assert.equal(await fen(page), "kbK5/pp6/1P6/8/3R4/8/8/8");
  await button(page, "black queen").click();
  for (const count of [1, 0]) {
    await square(page, "d4").click();
    assert.equal(await page.locator("#editor .chosen").count(), count);
  }
  await square(page, "d4").dragTo(page.locator("#editor h1"));
  await button(page, "white rook").dragTo(square(page, "a1"));
  assert.equal(await fen(page), MORPHY);
});

test("a man who is picked up stays so when the verdict arrives", async () => {
  const page = await open(SOUND);
  await shows(page, ".verdict", /Ra6/);
  await page.evaluate(() => {
    document.querySelector("#mirror").click();
    document.querySelector('#editor .board.large [data-square="h1"]').click();
  });
  await shows(page, ".verdict", /Rh6/);
  await square(page, "h2").click();
  assert.equal(await manOn(page, "h2"), "R");
});

test(
  "men are placed and moved by touch, and the solution is played with the board in sight",
  CHROMIUM_ONLY,
  async () => {
    const page = await open("board=kbK5/pp6/8/8/8/8/8/7R&stipulation=%232", { hasTouch: true, viewport: PHONE });
    for (const name of ["h1", "d1"]) await square(page, name).tap();
    // The finger goes to places that were measured before, so no answer may change the page meanwhile.
    await shows(page, ".verdict", /Unsound/);
    const finger = await page.context().newCDPSession(page);
    for (const [type, name] of [
      ["touchStart", "d1"],
      ["touchMove", "b1"],
      ["touchMove", "a1"],
    ]) {
      const [x, y] = await centreOf(square(page, name));
      await finger.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    // The finger rests before it lifts. Chromium takes a tap just after a flick for its end, and sends no click.
    await page.waitForTimeout(200);
    await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    assert.equal(await manOn(page, "a1"), "R");
    await shows(page, ".verdict", /Unsound/);
    await button(page, "white pawn").tap();
    await square(page, "b6").tap();
    await shows(page, ".verdict", /Sound\. The key is Ra6/);
    for (const viewport of [PHONE, PHONE_ON_ITS_SIDE]) {
      await page.setViewportSize(viewport);
      await page.goto(page.url().replace(/#.*/, `#${GRIMSHAW}`));
      await scored(page);
      await page.evaluate(() => scrollTo(0, 0));
      for (const part of [".board.large", ".palette", ".verdict"]) assert.ok(await isOnScreen(page, part), part);
      await clickMove(page, "1.Qd6?");
      for (const part of [".board.large", ".note"]) assert.ok(await isOnScreen(page, part), part);
      await page.goBack();
    }
  },
);

test("any move of the key, the threat, the set play or a try is played, with its findings drawn", async () => {
  const page = await open(GRIMSHAW);
  await scored(page);
  await clickMove(page, "2.cxb7#");
  assert.deepEqual([await manOn(page, "d7"), await manOn(page, "b7")], ["Q", "P"]);
  assert.ok(await square(page, "a4").evaluate((king) => king.classList.contains("check")));
  await clickMove(page, "2.Qxc6#", 1);
  assert.deepEqual([await manOn(page, "d7"), await manOn(page, "c6")], [null, "Q"]);
  await shows(page, ".note", /^1…bxc6 2\.Qxc6#/);
  await clickMove(page, "1...Bb6!");
  await shows(page, ".note", /^1\.cxb7 Bb6/);
  await clickMove(page, "2.Qg4#");
  await shows(page, ".note", /Grimshaw/);
  assert.ok((await page.locator("#editor .arrows path").count()) > 0);
  await page.keyboard.press("ArrowLeft");
  await shows(page, ".note b", /^1\.Qd7 b6$/);
  await page.keyboard.press("ArrowDown");
  await shows(page, ".note b", /^1\.Qd7 (?!b6)/);
  await page.keyboard.press("Home");
  assert.ok(await seen(page, ".palette").isVisible());
  await button(page, "Flip the board").click();
  assert.equal(await seen(page, ".board.large .square").getAttribute("data-square"), "h1");
  assert.equal(await fen(page), "3K4/bpQ5/2P5/p2N2p1/k7/3B4/PP6/8");
});

test("a move glides, and a twin or a study's try is played from its own position", async () => {
  const page = await open(TWINS);
  await scored(page);
  const glides = await seen(page, ".solution .line .move").evaluate((move) => {
    move.click();
    return document.querySelector('#editor [data-square="b7"] .man').getAnimations().length;
  });
  assert.equal(glides, 1);
  await clickMove(page, "1.Ka3");
  assert.deepEqual([await manOn(page, "a8"), await manOn(page, "a3")], [null, "k"]);
  await page.goto(
    page
      .url()
      .replace(
        /#.*/,
        "#board=5k2/8/8/8/8/2P5/8/3K4&stipulation=%2B&weights=tactics&solution=1.Kc2+(1.Kd2%3F+Ke7)+Ke7+2.Kb3",
      ),
  );
  await shows(page, ".verdict", /After 1\.Kc2: White mates/);
  await clickMove(page, "1.Kd2?");
  await shows(page, ".note", /Try/);
  assert.equal(await manOn(page, "d2"), "K");
});

test("the FEN box changes the position and nothing else", async () => {
  for (const [stipulation, board, verdict] of [
    ["#2", "kbK5/pp6/1P6/4Q3/8/8/8/R7", /Unsound.*Cooked/],
    ["s#2", "KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b", /Sound\. The key is c8=N/],
    ["h#2", "k7/8/1r5R/3K4/8/8/8/8", /Sound\. The first move is Rb7/],
  ]) {
    const page = await open(`board=${MORPHY}&stipulation=${encodeURIComponent(stipulation)}`);
    await typeFen(page, board);
    await shows(page, ".verdict", verdict);
    assert.equal(await field(page, "stipulation").inputValue(), stipulation);
  }
  const page = await open(`${TWINS}&solutions=2`);
  await typeFen(page, "k7/8/1r4R1/3K4/8/8/8/8 b - - 0 1");
  assert.match(page.url(), /board=k7\/8\/1r4R1.*twins=move\+a8\+b2&solutions=2/);
  await page.click("#new-problem");
  await shows(page, ".verdict", /Put men on the board/);
  assert.doesNotMatch(page.url(), /twins|solutions/);
});

test("a shift and a mirror move the twins and the intended key too", async () => {
  const page = await open(
    "board=8/k7/8/1r5R/3K4/8/8/8&stipulation=h%232&twins=move+a7+b1%0Amirror+a1%3C--%3Eh8&key=Rb5-b6",
  );
  await page.click("#shift-up");
  await shows(page, ".verdict", /a\): Sound.*b\) move a8 b2: Sound/);
  await page.click("#mirror");
  await shows(page, ".verdict", /a\): Sound.*b\) move h8 g2: Sound.*c\) mirror a8<-->h1/);
  await button(page, "Setting").click();
  assert.equal(await field(page, "key").inputValue(), "Rg6-g7");
});

test("a word that is typed is one step to undo, and castling and en passant have controls", async () => {
  const page = await open("board=8/8/8/3pP3/8/8/7R/k3K2R&stipulation=%231");
  await shows(page, ".verdict", /O-O/);
  await button(page, "Setting").click();
  await field(page, "twins").pressSequentially("remove d5");
  await shows(page, ".verdict", /b\) remove d5/);
  await page.click("#undo");
  assert.equal(await field(page, "twins").inputValue(), "");
  await page.getByLabel("White short").uncheck();
  await shows(page, ".verdict", /^(?!.*O-O).*no forced mate/);
  await field(page, "passed").selectOption("d6");
  assert.equal(await fen(page), "8/8/8/3pP3/8/8/7R/k3K2R w - d6");
});

test("a pasted problem brings its twins or its key, and exports under its name", async () => {
  const page = await open(SOUND);
  await paste(page, `${MORPHY} w - - bm Ra5;`);
  await shows(page, ".verdict", /Wrong key.*Ra5 fails to a6/);
  await paste(
    page,
    "BeginProblem\nAuthor Ann\nPieces White Kb6 Rh1 Black Ka8\nStipulation h#1\nTwin Move h1 g1\nEndProblem\n",
  );
  await shows(page, ".verdict", /a\): Sound.*b\) move h1 g1: Sound/);
  const parts = {
    Text: /Helpmate in 1/,
    "Web page": /<!doctype/,
    PGN: /\[FEN/,
    EPD: /h#1/,
    CSV: /^\ufeffid,/,
    JSON: /"twins"/,
    SVG: /<svg/,
    LaTeX: /begin\{diagram/,
    Olive: /authors: \[Ann\][^]*solution:/,
  };
  for (const [format, part] of Object.entries(parts)) {
    const { name, text } = await exported(page, format);
    assert.match(name, /^Ann h#1 \(2\+1\)\./);
    assert.match(text, part);
    assert.doesNotMatch(text, /argument:1/);
  }
  await paste(page, "what is this");
  await shows(page, "#message", /No problem was found/);
});

test("an export that cannot be made says why, and a long one can be stopped", async () => {
  const page = await open("board=kb6/pp6/1P6/8/8/8/8/R7&stipulation=%232");
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await button(page, "Export…").click();
  await page.keyboard.press("ArrowDown");
  await page.click('#export button:has(b:text-is("EPD"))');
  await shows(page, "#export-result", /Nothing was saved: White has no king/);
  await page.keyboard.press("Escape");
  await page.goto(page.url().replace(/#.*/, `#${ENDLESS}`));
  await button(page, "Export…").click();
  await page.click('#export button:has(b:text-is("PGN"))');
  await page.click("#export-progress button");
  await shows(page, "#export-result", /Stopped, so nothing was saved/);
  assert.deepEqual(downloads, []);
});

test("suggestions keep the key that the problem had a moment ago", async () => {
  const page = await open(SOUND);
  await shows(page, ".verdict", /Sound/);
  await place(page, { e5: "white queen" });
  await shows(page, ".verdict", /Cooked/);
  await button(page, "Improve").click();
  await page.click("#improve");
  await shows(page, "#improve-remark", /with the key Ra6/);
  await shows(page, "#suggestions", /Cook \+\d/);
  await page.getByText("Remove the white queen from e5.").click();
  await shows(page, ".verdict", /Sound\. The key is Ra6/);
  assert.equal(await page.evaluate(() => document.activeElement.id), "improve");
});

test("a twin that cures a second solution is applied with a click", async () => {
  const page = await open("board=2rr2b1/8/1p6/3k4/B7/2B1P3/2K5/2R5&stipulation=h%232");
  await shows(page, ".verdict", /Cooked/);
  await button(page, "Improve").click();
  await page.click("#improve");
  await page.getByText("add the twin b)").first().click();
  await shows(page, ".verdict", /^(?!.*Cooked).*b\) move/);
});

test("a long search can be stopped, and an edit or a closed tab frees the processor", async () => {
  const comesToRest = async () => {
    for (let tries = 0; (await busyCores()) > 0.2; tries++) assert.ok(tries < 40);
  };
  const page = await open(ENDLESS);
  await page.click("#editor-progress button");
  await shows(page, ".verdict", /Stopped/);
  await button(page, "Improve").click();
  await page.click("#improve");
  await page.click("#improve-progress button");
  await shows(page, "#improve-remark", /Stopped before/);
  assert.deepEqual(await textsOf(page, "#message > div"), []);
  await page.click("#mirror");
  await page.waitForSelector("#editor-progress button");
  assert.ok((await busyCores()) > 0.2);
  await page.click("#new-problem");
  await comesToRest();
  await page.goBack();
  await page.waitForSelector("#editor-progress button");
  await page.close();
  await comesToRest();
});
