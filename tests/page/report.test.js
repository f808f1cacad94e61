import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const WORKED = "rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w - - 0 1";
const folder = mkdtempSync(join(tmpdir(), "krasa-"));
const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const faults = [];
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
  assert.deepEqual(faults, []);
});

function krasa(args, input = "") {
  return execFileSync(process.env.KRASA, args, { cwd: folder, encoding: "utf8", input, stdio: "pipe" });
}

async function open(args, input) {
  krasa([...args, "-o", "page.html"], input);
  const page = await browser.newPage({ offline: true });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  await page.goto(`file://${folder}/page.html`);
  return page;
}

const square = (page, name) => page.locator(`#board [data-square="${name}"]`);

async function move(page, from, to) {
  await square(page, from).click();
  await square(page, to).click();
  return page.textContent("#status");
}

test("stepping through the worked example", async () => {
  const page = await open(["score", WORKED]);
  assert.ok(statSync(join(folder, "page.html")).size < 1e6);
  assert.equal(await page.textContent("#score"), "58.57");
  await page.keyboard.press("ArrowRight");
  assert.equal(await square(page, "e8").getAttribute("data-man"), "R");
  assert.match(await page.textContent("#findings"), /\+10\.00pin White's rook on e8 pins/);
  assert.equal(await page.locator("#board .arrows path").count(), 6);
  await page.keyboard.press("End");
  assert.equal(await page.textContent("#findings-title"), "After 3.Qxg7#");
  assert.match(await page.textContent("#tables"), /53\.00$/);
  await page.locator("#tree button", { hasText: "Qg5" }).click();
  assert.equal(await square(page, "g5").getAttribute("data-man"), "q");
});

test("solving it, with a wrong move, a hint and a take-back", async () => {
  const page = await open(["score", WORKED]);
  await page.click("#solve");
  assert.equal(await page.isVisible("#tree"), false);
  assert.match(await move(page, "a2", "a3"), /^Wrong/);
  await page.click("#hint");
  assert.match(await page.textContent("#status"), /on e1/);
  assert.match(await move(page, "e1", "e8"), /defence is Qxe8/);
  await page.click("#take-back");
  await square(page, "e1").dragTo(square(page, "e8"));
  await page.fill("#typed-move", "Qf6");
  await page.keyboard.press("Enter");
  assert.match(await move(page, "f6", "g7"), /Solved/);
});

test("every correct move is accepted, promotions too", async () => {
  const page = await open(["score", "7k/5P2/6K1/8/8/8/8/8"]);
  for (const [piece, verdict] of [["knight", /^Wrong/], ["rook", /Solved/], ["queen", /Solved/]]) {
    await page.click("#solve");
    await move(page, "f7", "f8");
    await page.getByText(`Promote to ${piece}`).click();
    assert.match(await page.textContent("#status"), verdict);
  }
});

test("saved weights give the score that the page showed", async () => {
  for (const [weights, term] of [["classic", "pin.rear.king"], ["problemist", "quiet-key.points"]]) {
    const page = await open(["score", WORKED, "--weights", weights]);
    const before = await page.textContent("#score");
    await page.click("#taste summary");
    await page.getByRole("slider", { name: term }).fill("-2.5");
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
    await download.saveAs(join(folder, "saved.toml"));
    const { score } = JSON.parse(krasa(["score", WORKED, "--weights", "saved.toml", "--format", "json"]));
    assert.notEqual(score.toFixed(2), before);
    assert.equal(score.toFixed(2), await page.textContent("#score"));
  }
});

test("a gallery filters, reorders, opens, and keeps names as text", async () => {
  const name = "</script><img src=x>";
  const page = await open(["rank", "-"], `${WORKED} id "first";\nkbK5/pp6/1P6/8/8/8/8/R7 w - - id "${name}";\n`);
  assert.match(await page.textContent("#cards li"), /first/);
  await page.selectOption("#filter", "x-ray");
  assert.equal(await page.locator("#cards li").count(), 1);
  await page.selectOption("#filter", "");
  await page.click("#taste summary");
  await page.getByRole("slider", { name: "x-ray.points" }).fill("-15");
  await page.click("#taste summary");
  await page.click("#cards a");
  await page.waitForSelector("#entry");
  assert.equal((await page.textContent("#credit")).trim(), name);
  assert.equal(await page.locator("img").count(), 0);
});
