// Measures the site: its size, the time to its first verdict, and its speed beside the installed program's.
// KRASA=$PWD/target/release/krasa node tests/page/site-speed.js web/dist FILE.epd

import { readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { serveFiles } from "./file-server.js";
import { BROWSERS, MORPHY, krasa, launch } from "./support.js";

const ROUNDS = 5;
/** A browser keeps the cores busy for a moment after it has opened or closed a page. */
const SETTLING_MS = 1000;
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

async function nativeTime(command, threads) {
  await sleep(SETTLING_MS);
  const start = performance.now();
  krasa([command, problems, "--format=json", `--threads=${threads}`]);
  return performance.now() - start;
}

/** The milliseconds of a command's first run in a page whose engine has loaded, and of its second. */
async function siteTimes(browser, url, command, cores) {
  const context = await browser.newContext();
  const page = await context.newPage();
  await page.goto(`${url}blank.html`);
  await sleep(SETTLING_MS);
  const measure = async ([command, input, cores, first]) => {
    const { run } = await import("./krasa.js");
    await run(command, first);
    const time = async () => {
      const start = performance.now();
      await run(command, input, {}, { cores });
      return performance.now() - start;
    };
    return [await time(), await time()];
  };
  const times = await page.evaluate(measure, [command, readFileSync(problems, "utf8"), cores, MORPHY]);
  await context.close();
  return times;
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
    ["rank", 1],
    ["rank", 2],
  ]) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      rounds.push([await nativeTime(command, cores), ...(await siteTimes(browser, server.url, command, cores))]);
    }
    const [native, first, second] = [0, 1, 2].map((column) => median(rounds.map((times) => times[column])));
    const ratios = `the first run ${(first / native).toFixed(2)} times that, the second ${(second / native).toFixed(2)}`;
    console.log(`${name}: ${command} on ${cores}: installed ${native.toFixed(0)} ms, ${ratios}`);
  }
  await browser.close();
}
server.close();
