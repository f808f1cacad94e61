// The site's ES module, as another page uses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { serveFiles } from "../file-server.js";
import { MORPHY, SAMPLES, SITE, krasa, workbench } from "../support.js";

const { browser, server, url } = await workbench();
const DATA = process.env.KRASA_DATA;

/** Calls a function with the module and a value, in a page at this address. */
async function withModule(action, value, pageUrl = `${url}blank.html`) {
  const page = await browser.newPage();
  await page.goto(pageUrl);
  const call = async ([action, value, url]) => eval(`(${action})`)(await import(`${url}krasa.js`), value);
  return page.evaluate(call, [`${action}`, value, url]);
}

/** What a command writes for a file, whose bytes are given in base64. */
function output({ run }, { command, name, bytes, options, cores }) {
  const file = new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name);
  return run(command, file, options, { cores }).then(({ output }) => output);
}

async function assertSameAsNative(command, path, options, cores) {
  const flags = Object.entries(options).map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`));
  const expected = krasa([command, path, "--format=json", ...flags]).split("\n");
  const bytes = readFileSync(path, "base64");
  const lines = (await withModule(output, { command, name: path, bytes, options, cores })).split("\n");
  assert.ok(expected.length > 3);
  assert.equal(lines.length, expected.length);
  for (const [index, line] of lines.entries()) assert.equal(line, expected[index]);
}

test("the samples give the installed program's JSON", async () => {
  await assertSameAsNative("rank", join(SAMPLES, "problems.epd"), { weights: "problemist" }, 3);
  await assertSameAsNative("mine", join(SAMPLES, "games.pgn"), { weights: "tactics" }, 1);
});

for (const file of ["composed-2.epd", "composed-3.epd", "genres.olv"]) {
  test(`${file} gives the installed program's JSON`, { skip: !DATA }, async () => {
    await assertSameAsNative("solve", join(DATA, file), {}, 1);
    await assertSameAsNative("score", join(DATA, file), { weights: "problemist" }, 2);
  });
}

test("a seed composes the same problems as in the installed program", async () => {
  const options = { mate: 2, candidates: 20000, seed: 7 };
  const compose = ({ run }, options) => run("compose", "", options).then(({ output }) => output);
  const expected = krasa(["compose", "--mate=2", "--candidates=20000", "--seed=7", "--format=json"]);
  assert.match(expected, /"sound":true/);
  assert.equal(await withModule(compose, options), expected);
});

test("files that are packed with gzip or zstd are read", async () => {
  const text = Buffer.from(`${MORPHY} w - - dm 2;\n`);
  // A frame with its size, and one last block that is not compressed.
  const frame = Buffer.from([
    0x28,
    0xb5,
    0x2f,
    0xfd,
    0x20,
    text.length,
    ((text.length << 3) | 1) & 255,
    text.length >> 5,
    0,
  ]);
  for (const packed of [gzipSync(text), Buffer.concat([frame, text])]) {
    const bytes = Buffer.concat([packed, packed]).toString("base64");
    const lines = await withModule(output, { command: "solve", name: "packed", bytes });
    assert.equal(lines.match(/"keys":\["a1a6"\]/g).length, 2);
  }
});

test("a faulty request is refused with its cause", async () => {
  const messages = await withModule(({ run }, fen) => {
    const requests = [
      ["solve", { mate: 0 }],
      ["score", { engine: "stockfish" }],
      ["score", { weights: "a.toml" }],
      ["read"],
    ];
    const cause = ([command, options]) => run(command, fen, options).catch(({ message }) => message);
    return Promise.all(requests.map(cause));
  }, MORPHY);
  const causes = [/`mate`/, /only in the installed program/, /built-in profile/, /the commands are/];
  for (const [index, cause] of causes.entries()) assert.match(messages[index], cause);
});

test("a command can be stopped or cancelled, and composing takes the cores that it is given", async () => {
  const [stopped, workers, cancelled, keys] = await withModule(async ({ run, solve }, fen) => {
    let workers = 0;
    window.Worker = new Proxy(Worker, { construct: (type, args) => (workers++, new type(...args)) });
    const stopping = new AbortController();
    const onProgress = ({ records }) => records >= 3 && stopping.abort();
    const stopped = await run("compose", "", { seconds: 600 }, { stop: stopping.signal, onProgress, cores: 3 });
    const cancelled = await run("compose", "", { seconds: 600 }, { signal: AbortSignal.timeout(300), cores: 1 }).catch(
      ({ name }) => name,
    );
    return [stopped, workers, cancelled, (await solve(fen))[0].keys];
  }, MORPHY);
  assert.match(stopped.summary, /^Stopped after \d+ problem/);
  assert.match(stopped.output, /"sound":true/);
  assert.deepEqual([workers, cancelled, keys], [3, "TimeoutError", ["a1a6"]]);
});

test("a page of another host can import it, where the server allows that", async (context) => {
  const other = await serveFiles(SITE);
  context.after(() => other.close());
  server.headers = { "Access-Control-Allow-Origin": "*" };
  context.after(() => (server.headers = {}));
  const answers = await withModule(({ score }, fen) => score(fen), MORPHY, `${other.url}blank.html`);
  assert.equal(answers[0].score.toFixed(2), "10.71");
});

test("the example's problem can be solved", async () => {
  const page = await browser.newPage();
  await page.goto(`${url}example.html`);
  await page.getByText("Just one first move solves it.").waitFor();
  const frame = page.frameLocator("#problem iframe");
  assert.doesNotMatch(await frame.locator("main").innerText(), /Ra6/);
  for (const square of ["a1", "a6"])
    await frame.locator(`.board.large [data-square="${square}"] >> visible=true`).click();
  await frame
    .locator(".status", { hasText: /Your move/ })
    .filter({ hasText: /Ra6/ })
    .waitFor();
});
