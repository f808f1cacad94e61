// A benchmark, not a test: KRASA=target/release/krasa node tests/page/speed.js two-movers.epd three-movers.epd
// It times an edit up to the frame with its verdict, and a slider's step up to the next frame.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { folder, krasa, launch, serve } from "./support.js";

process.env.KRASA = resolve(process.env.KRASA);
const [twoMovers, threeMovers] = process.argv.slice(2).map((path) => resolve(path));
const browser = await launch("chromium");
const { close, url } = await serve();
const page = await browser.newPage();

function report(name, times) {
  const at = (share) => times.sort((a, b) => a - b)[Math.floor(share * (times.length - 1))].toFixed(0);
  console.log(`${name}: median ${at(0.5)} ms, 95% within ${at(0.95)} ms, longest ${at(1)} ms`);
}

/** The edit is saved in the library too, as every edit is. */
function timeAnEdit() {
  const start = performance.now();
  document.querySelector("#mirror").click();
  return new Promise((done) => {
    const observer = new MutationObserver(() => requestAnimationFrame(() => done(performance.now() - start)));
    observer.observe(document.querySelector("#editor .verdict"), { childList: true });
  });
}

// A composer's library is not empty.
await page.goto(`${url}#view=library`);
await page.setInputFiles("#import-file", twoMovers);
await page.waitForSelector("#library-cards li");

for (const moves of [2, 3]) {
  const times = [];
  for (const line of readFileSync(moves === 2 ? twoMovers : threeMovers, "utf8")
    .split("\n")
    .slice(0, 60)) {
    await page.goto(`${url}#board=${line.split(" ")[0]}&stipulation=%23${moves}`);
    await page.waitForSelector("#editor .study:not(.stale) .verdict p");
    times.push(await page.evaluate(timeAnEdit));
  }
  report(`An edit of a mate in ${moves}`, times);
}

krasa(["rank", twoMovers, "--weights=problemist", "--top=1000", "-o", "gallery.html"]);
await page.goto(`file://${folder}/gallery.html`);
await page.click(".weights summary");
report(
  "A slider's step over 1,000 entries",
  await page.evaluate(async () => {
    const [slider, times] = [document.querySelector('[name="variety.answers"]'), []];
    for (let step = 0; step < 30; step++) {
      const start = performance.now();
      slider.value = step / 3 - 5;
      slider.dispatchEvent(new Event("input"));
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      times.push(performance.now() - start);
    }
    return times;
  }),
);
await browser.close();
close();
