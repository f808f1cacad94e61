import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, firefox } from "playwright-core";

export const WORKED = "rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w - - 0 1";
export const MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7";
export const folder = mkdtempSync(join(tmpdir(), "krasa-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const which = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

export function launch(name) {
  return name === "firefox"
    ? firefox.launch({ channel: "moz-firefox", executablePath: which("firefox-esr") })
    : chromium.launch({ executablePath: which("chromium") });
}

export function krasa(args, input = "") {
  return execFileSync(process.env.KRASA, args, { cwd: folder, encoding: "utf8", input, stdio: "pipe", maxBuffer: 1e8 });
}

export async function serve() {
  const server = spawn(process.env.KRASA, ["serve", "--port=0", "--no-open"], { cwd: folder });
  const [greeting] = await once(server.stdout, "data");
  return { server, url: /http\S+/.exec(`${greeting}`)[0] };
}

export const square = (page, name, board = "board") => page.locator(`#${board} [data-square="${name}"]`);

export async function move(page, from, to, board) {
  await square(page, from, board).click();
  await square(page, to, board).click();
}

/** Waits until the element's text matches. */
export async function shows(page, selector, pattern) {
  const matches = ([selector, source]) => new RegExp(source).test(document.querySelector(selector)?.textContent);
  await page.waitForFunction(matches, [selector, pattern.source], { timeout: 30000 }).catch(() => {});
  assert.match(await page.textContent(selector), pattern);
}

export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFileSync(await download.path(), "utf8");
}
