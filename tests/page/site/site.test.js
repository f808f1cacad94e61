// What only the site has: its cache, its workers and its limits.

import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, test } from "node:test";
import { serveFiles } from "../file-server.js";
import {
  ENDLESS,
  MORPHY,
  SITE,
  button,
  field,
  fileOf,
  folder,
  goTo,
  openTab,
  runOn,
  serveByProgram,
  shows,
  workbench,
} from "../support.js";

const { open, browser, server } = await workbench();
const PROBLEM = `board=${MORPHY}&stipulation=%232`;
const QUICK = `${MORPHY} w - - dm 2;\n`;
const SLOW = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - dm 20;\n";
/** To solve it, krasa builds tables of many MiB. */
const GREEDY = "8/8/8/8/3k4/8/2BN4/K7";

afterEach(() => (server.edit = (name, content) => content));

/** Has each worker start with all of its memory taken but so many MiB. */
function leaveMemory(mebibytes) {
  const takeMemory = `
    const { Instance } = WebAssembly;
    WebAssembly.Instance = function (module, imports) {
      const instance = new Instance(module, imports);
      const { memory } = instance.exports;
      memory.grow(((1024 - ${mebibytes}) * 2 ** 20 - memory.buffer.byteLength) / 2 ** 16);
      return instance;
    };`;
  server.edit = (name, content) => (name === "workers/worker.js" ? takeMemory + content : content);
}

test("its markup and its style are those of the server's page", async (context) => {
  const program = await serveByProgram();
  context.after(program.close);
  for (const path of ["", "workbench.css"]) {
    const textAt = async (url) => (await (await fetch(url + path)).text()).replace(/^[^]*<body>|<!--.*?-->|\n/g, "");
    assert.equal(await textAt(server.url), await textAt(program.url));
  }
});

test("after the first visit it works with its server gone, and a new version replaces it", async () => {
  const own = await serveFiles(SITE);
  const context = await browser.newContext();
  const faults = [];
  const visit = (hash) => openTab(context, own.url, hash, faults);
  const first = await visit("view=home");
  await first.waitForFunction(() => navigator.serviceWorker.controller);

  own.edit = (name, content) =>
    /service-worker|index/.test(name) ? `${content}`.replace(/VERSION = "|Find the /, "$&newer ") : content;
  await first.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => {}));
  while (!(await first.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting))));
  await first.reload();
  await shows(first, "#home h1", /Find the beauty/);
  await first.close();
  own.close();

  let page;
  for (let tries = 0; !(await (page = await visit("view=home")).textContent("#home h1")).includes("newer"); tries++) {
    assert.ok(tries < 10);
    await page.close();
  }
  await page.goto(`${own.url}index.html?from=mail#${PROBLEM}`);
  await shows(page, ".verdict", /Sound/);
  await page.goto(`${own.url}#view=collection&source=sample:problems.epd`);
  await button(page, "Start").click();
  await shows(page, "#tally", /24 records: 24 solved/);
  assert.equal(await page.evaluate(async () => (await caches.keys()).length), 1);
  assert.deepEqual(faults, []);
});

test("a search that runs while the site is cached does not hold up a reload", async () => {
  const page = await open(ENDLESS);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.reload();
  await page.waitForSelector("#editor-progress button");
});

test("if the engine does not load, the page says so", async () => {
  server.edit = (name, content) => (name.endsWith(".wasm") ? null : content);
  const page = await browser.newPage();
  await page.goto(server.url);
  await shows(page, "#starting", /could not be loaded/);
});

test("it says what needs the installed program", async () => {
  const page = await open("view=collection&source=sample:brilliancies.pgn&job=brilliancies");
  await shows(page, "#batch p", /such as Stockfish, needs the installed program/);
});

test("Stop keeps what all workers have found, and the page answers meanwhile", async () => {
  const page = await open();
  await goTo(page, "collection");
  await page.setInputFiles("#file", fileOf("mixed.epd", QUICK.repeat(16) + SLOW.repeat(16)));
  await shows(page, "#survey", /It holds/);
  await button(page, "Start").click();
  await shows(page, "#collection-progress", /16 read/);
  await page.click("#theme");
  await page.click("#collection-progress button");
  await shows(page, "#tally", /Stopped after 16 records: 16 solved/);
});

test("a file that is larger than a request of the server may be is read to its end", async () => {
  const path = join(folder, "large.epd");
  writeFileSync(path, QUICK);
  for (let mebibytes = 0; mebibytes < 70; mebibytes++) appendFileSync(path, `# ${"-".repeat(1021)}\n`.repeat(1024));
  appendFileSync(path, QUICK);
  leaveMemory(80);
  const page = await open();
  await runOn(page, path, "rank");
  await shows(page, "#tally", /2 records: 2 solved/);
});

test("a search that runs out of memory says so, and the problem and the next search are unharmed", async () => {
  leaveMemory(80);
  const page = await open(`board=${GREEDY}&stipulation=%2333`);
  await button(page, "Keep in the library").click();
  await shows(page, ".verdict", /run out of memory/);
  await field(page, "stipulation").fill("#1");
  await shows(page, ".verdict", /no forced mate in 1/);
  await goTo(page, "library");
  await shows(page, "#shelves", /Problems \(1\)/);
});

test("a batch loses only the record on which the memory runs out", async () => {
  leaveMemory(80);
  const page = await open();
  await runOn(page, fileOf("mixed.epd", `${QUICK.repeat(4)}${GREEDY} w - - dm 33;\n${QUICK.repeat(4)}`), "rank");
  await shows(page, "#tally", /9 records: 8 solved, 1 unknown/);
  assert.match(await page.textContent("#notices"), /mixed\.epd:5: it needs more memory/);
});
