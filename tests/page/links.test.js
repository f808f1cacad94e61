// Links that are sent to other people.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { MORPHY, SITE, button, downloaded, field, folder, goTo, krasa, shows, workbench } from "./support.js";

const { open, url } = await workbench();
const PROBLEM = `board=${MORPHY}&stipulation=%232`;
const packed = (taste) => deflateSync(JSON.stringify(taste)).toString("base64url");
const scoreBy = (...options) => JSON.parse(krasa(["score", MORPHY, ...options, "--format=json"])).score;
const showsScore = (page, score) => shows(page, ".score", new RegExp(`^${score.toFixed(2)}`));

async function offeredHash(page) {
  const link = await page.inputValue("#share-link");
  assert.ok(link.startsWith(`${url}#`));
  return link.slice(url.length + 1);
}

test("a friend sees the same problem, and the same score if the link has the taste", async () => {
  const page = await open("view=collection&source=sample:problems.epd");
  await button(page, "Start").click();
  await page.click(".weights summary");
  await field(page, "zugzwang.points").fill("4");
  page.once("dialog", (dialog) => dialog.accept("Waiting <b>moves"));
  await button(page, "Keep as a taste").click();
  await page.goto(`${url}#${PROBLEM}&authors=Dluhoš`);
  await page.waitForSelector("#editor");
  await field(page, "weights").selectOption({ label: "Waiting <b>moves" });
  const own = scoreBy("--weights=problemist", "--set=zugzwang.points=4");
  await showsScore(page, own);
  await button(page, "Notes").click();
  await field(page, "notes").fill("private");
  await button(page, "Link…").click();
  await page.waitForSelector("#share");
  assert.equal(await page.isVisible("#share-local"), !SITE);
  const withTaste = await offeredHash(page);
  await page.uncheck("#share-taste");
  const plain = await offeredHash(page);
  assert.equal(plain, `${PROBLEM}&authors=Dluho%C5%A1`);

  await showsScore(await open(plain), scoreBy("--weights=problemist"));
  const friend = await open(withTaste);
  await shows(friend, "#message", /“Waiting <b>moves” came with this link/);
  await showsScore(friend, own);
  await friend.reload();
  await showsScore(friend, own);
  await friend.goto(`${url}#${withTaste}`);
  await friend.waitForFunction(() => !location.hash.includes("taste="));
  await goTo(friend, "library");
  await shows(friend, "#shelves", /Tastes \(1\)/);
  await goTo(friend, "taste");
  // Until the pair is there, a progress bar can come and go above the button.
  await friend.waitForSelector("#pair");
  const { name, text } = await downloaded(friend, () => friend.click("#save-taste"));
  writeFileSync(join(folder, name), text);
  assert.equal(scoreBy("--weights", name), own);
});

test("a taste that is cut short, too large or more than weights is refused, and the problem still opens", async () => {
  const good = { title: "", weights: "classic", set: ["fork.enabled=false"] };
  for (const taste of [
    packed(good).slice(0, -9),
    packed({ ...good, title: "x".repeat(2e6) }),
    packed({ ...good, weights: "../secret.toml" }),
    packed({ ...good, set: ['a=1\nscripts=["a.rhai"]'] }),
  ]) {
    const page = await open(`${PROBLEM}&taste=${taste}`);
    await shows(page, "#message", /taste in this link is damaged/);
    await shows(page, ".verdict", /Sound/);
    await page.close();
  }
});

test("the link to a script holds its text", async () => {
  const page = await open("view=script");
  await field(page, "script").fill("// mine");
  await button(page, "Link…").click();
  assert.match(await offeredHash(page), /script=\/\/\+mine/);
  assert.ok(!(await page.isVisible("#share-taste")));
});
