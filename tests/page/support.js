import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { chromium, firefox } from "playwright-core";
import { serveFiles } from "./file-server.js";

export const WORKED = "rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w - - 0 1";
export const MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7";
/** The address of a search that does not end. */
export const ENDLESS = "board=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR&stipulation=%2320";
export const SAMPLES = join(import.meta.dirname, "../../samples");
export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 667 };
export const PHONE_ON_ITS_SIDE = { width: 667, height: 375 };
/** The folder of a built site, if the tests are of that and not of `krasa serve`. */
export const SITE = process.env.KRASA_SITE;
/** The browser of the tests that take just one. */
export const BROWSER = process.env.KRASA_BROWSER ?? "chromium";
/** The browsers of the tests that take each in turn. */
export const BROWSERS = process.env.KRASA_BROWSER ? [BROWSER] : ["chromium", "firefox"];
/** The options of a test that needs what only Chromium's driver can do. */
export const CHROMIUM_ONLY = { skip: BROWSER !== "chromium" };
export const folder = mkdtempSync(join(tmpdir(), "krasa-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const which = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

function browserOf(name) {
  return name === "firefox"
    ? [firefox, { channel: "moz-firefox", executablePath: which("firefox-esr") }]
    : [chromium, { executablePath: which("chromium") }];
}

export function launch(name) {
  const [type, options] = browserOf(name);
  return type.launch(options);
}

/** A browser whose profile is in a folder, and so outlasts it. */
export function launchWithProfile(name, profile) {
  const [type, options] = browserOf(name);
  return type.launchPersistentContext(join(folder, profile), { ...options, viewport: DESKTOP });
}

export function krasa(args, input = "") {
  return execFileSync(process.env.KRASA, args, { cwd: folder, encoding: "utf8", input, stdio: "pipe", maxBuffer: 1e8 });
}

/** Starts `krasa serve`, or else a file server if the tests are of the site. */
export function serve() {
  return SITE ? serveFiles(SITE) : serveByProgram();
}

export async function serveByProgram() {
  const server = spawn(process.env.KRASA, ["serve", "--port=0", "--no-open"], { cwd: folder });
  const [greeting] = await once(server.stdout, "data");
  return { url: /http\S+/.exec(`${greeting}`)[0], close: () => server.kill() };
}

/** Opens a tab of the workbench. Its errors, and its requests to other hosts, are added to `faults`. */
export async function openTab(context, url, hash, faults) {
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().includes(new URL(url).origin) || faults.push(request.url()));
  await page.goto(`${url}#${hash}`);
  await page.waitForSelector("main > section:not([hidden])", { state: "attached" });
  return page;
}

/** A server and a browser for the tests of one file. Each page that `open` gives has an empty profile. */
export async function workbench() {
  const browser = await launch(BROWSER);
  const server = await serve();
  const { url } = server;
  const faults = [];
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    assert.deepEqual(faults.splice(0), []);
  });
  after(async () => {
    await browser.close();
    server.close();
  });
  const open = async (hash = "", { prepare, ...options } = {}) => {
    const context = await browser.newContext({ viewport: DESKTOP, ...options });
    await prepare?.(context);
    return openTab(context, url, hash, faults);
  };
  // The driver hears of a new address a moment after the page has it.
  const hashOf = (page) => page.evaluate(() => location.hash.slice(1));
  const openBeside = async (page, hash) => openTab(page.context(), url, hash ?? (await hashOf(page)), faults);
  return { open, openBeside, browser, server, url };
}

/** The first element in sight that a selector finds. */
export const seen = (page, selector) => page.locator(`${selector} >> visible=true`).first();
export const button = (page, name) => page.getByRole("button", { name, exact: true }).first();
export const link = (page, name) => page.getByRole("link", { name, exact: true }).first();
export const square = (page, name) => seen(page, `.board.large [data-square="${name}"]`);
export const manOn = (page, name) => square(page, name).getAttribute("data-man");
export const field = (page, name) => seen(page, `[name="${name}"]`);
export const textsOf = (page, selector) => page.locator(`${selector} >> visible=true`).allTextContents();

/** Replaces the value of a field. In one for numbers, Firefox's driver would add to it. */
export async function retype(page, name, value) {
  await field(page, name).clear();
  await field(page, name).fill(value);
}

export async function move(page, from, to) {
  await square(page, from).click();
  await square(page, to).click();
}

/** Puts men on the board from the palette, such as `{ e5: "white queen" }`. */
export async function place(page, men) {
  for (const [name, man] of Object.entries(men)) {
    await button(page, man).click();
    await square(page, name).click();
    await button(page, man).click();
  }
}

export async function goTo(page, view) {
  await page.bringToFront();
  await page.click(`nav [data-view=${view}]`);
  await page.waitForSelector(`#${view}`);
}

export function paste(page, text) {
  return page.evaluate((text) => {
    const event = new Event("paste", { bubbles: true, cancelable: true });
    document.body.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
  }, text);
}

export function fileOf(name, content) {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}

/** Waits until the text of an element in sight matches. An answer that is out of date does not count. */
export async function shows(page, selector, pattern) {
  const text = ([selector, source, flags]) => {
    const shown = [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
    const texts = shown.filter((element) => !element.closest(".stale")).map((element) => element.textContent);
    return source === undefined ? texts.join("\n") : texts.some((text) => new RegExp(source, flags).test(text));
  };
  await page.waitForFunction(text, [selector, pattern.source, pattern.flags], { timeout: 30000 }).catch(async () => {
    assert.fail(`${selector} does not show ${pattern}, but: ${await page.evaluate(text, [selector])}`);
  });
}

export function isOnScreen(page, selector) {
  return seen(page, selector).evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    return top > -1 && left > -1 && bottom < innerHeight + 1 && right < innerWidth + 1;
  });
}

/** The name and the text of the file that an action saves. Firefox's driver hears of no downloads. */
export async function downloaded(page, action) {
  if (page.context().browser()?.browserType().name() === "chromium") {
    const [download] = await Promise.all([page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }
  await page.evaluate(() => {
    const blobs = [];
    URL.createObjectURL = (blob) => `#${blobs.push(blob)}`;
    window.saved = null;
    HTMLAnchorElement.prototype.click = async function () {
      const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(await blobs.at(-1).arrayBuffer());
      window.saved = { name: this.download, text };
    };
  });
  await action();
  await page.waitForFunction(() => window.saved !== null);
  return page.evaluate(() => window.saved);
}

/** Exports what is in view in one of the dialog's formats. */
export async function exported(page, format) {
  await button(page, "Export…").click();
  const file = await downloaded(page, () => page.click(`#export button:has(b:text-is("${format}"))`));
  await page.click("#export-close");
  return file;
}

/** Runs a job of the Collection view on a file. */
export async function runOn(page, file, job, fields = {}) {
  await goTo(page, "collection");
  await field(page, "source").selectOption("");
  await page.setInputFiles("#file", file);
  await shows(page, "#survey", /It holds/);
  await field(page, "job").selectOption(job);
  for (const [name, value] of Object.entries(fields)) {
    const isMenu = await field(page, name).evaluate((control) => control.tagName === "SELECT");
    await (isMenu ? field(page, name).selectOption(value) : retype(page, name, value));
  }
  await button(page, "Start").click();
  await page.waitForSelector("#results .report");
}

export async function typeMove(page, text) {
  await page.getByLabel("Your move").fill(text);
  await page.keyboard.press("Enter");
}
