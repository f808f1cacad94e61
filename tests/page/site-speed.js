// Measures the site: its size, the time to its first verdict, and its speed beside the installed program's.
// KRASA=target/release/krasa node tests/page/site-speed.js web/dist FILE.epd

import { readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { serveFiles } from "./file-server.js";
import { BROWSERS, MORPHY, krasa, launch } from "./support.js";

const ROUNDS = 5;
const [site, problems] = process.argv.slice(2).map((path) => resolve(path));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function gzippedBytes() {
  const files = readdirSync(site, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map(({ parentPath, name }) => gzipSync(readFileSync(join(parentPath, name))).length);
  return sizes.reduce((total, size) => total + size, 0);
}

/** The milliseconds from opening a link, with an empty cache, until its verdict is shown. */
async function firstVerdict(browser, url) {
  const context = await browser.newContext();
  const page = await context.newPage();
  await page.addInitScript(() => {
    const note = () =>
      /Sound/.test(document.querySelector(".verdict")?.textContent) && (window.at ??= performance.now());
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
  });
  await page.goto(`${url}#board=${MORPHY}&stipulation=%232`);
  const time = await (await page.waitForFunction(() => window.at)).jsonValue();
  await context.close();
  return time;
}

function nativeTime(command, threads) {
  const start = performance.now();
  krasa([command, problems, "--format=json", `--threads=${threads}`]);
  return performance.now() - start;
}

/** The milliseconds of a command in a new page, with the engine's loading and the start of its workers. */
async function siteTime(browser, url, command, cores) {
  const context = await browser.newContext();
  const page = await context.newPage();
  await page.goto(`${url}blank.html`);
  const time = await page.evaluate(
    async ([command, input, cores]) => {
      const start = performance.now();
      const { run } = await import("./krasa.js");
      await run(command, input, {}, { cores });
      return performance.now() - start;
    },
    [command, readFileSync(problems, "utf8"), cores],
  );
  await context.close();
  return time;
}

console.log(`gzipped, file by file: ${(gzippedBytes() / 1e6).toFixed(2)} MB`);
const server = await serveFiles(site);
for (const name of BROWSERS) {
  const browser = await launch(name);
  const verdicts = [];
  for (let round = 0; round < ROUNDS; round++) verdicts.push(await firstVerdict(browser, server.url));
  console.log(
    `${name}: first verdict after ${median(verdicts).toFixed(0)} ms, at most ${Math.max(...verdicts).toFixed(0)}`,
  );
  for (const [command, cores] of [
    ["solve", 1],
    ["solve", 2],
  ]) {
    const [native, inBrowser] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      native.push(nativeTime(command, cores));
      inBrowser.push(await siteTime(browser, server.url, command, cores));
    }
    const ratio = (median(inBrowser) / median(native)).toFixed(2);
    const times = `${median(inBrowser).toFixed(0)} ms against ${median(native).toFixed(0)} ms`;
    console.log(`${name}: ${command} on ${cores}: ${times}, ${ratio} times as long`);
  }
  await browser.close();
}
server.close();
