// Starts the engine while the page's modules load, and makes the site work offline. This is no module, so that
// it runs even where a browser refuses those.

/** Caching the site takes the processor for a moment, which the first verdict should have. */
const DELAY_OF_CACHING_MS = 2000;

function cacheSite() {
  // A browser has service workers only on HTTPS and on its own machine. Elsewhere the site just stays online.
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
}

if (location.protocol === "file:") {
  const advice = "A browser does not run this page from a disk. Open it through a file server.";
  addEventListener("load", () => document.getElementById("starting")?.replaceChildren(advice));
} else {
  import("./workers/pool.js").then(({ warmUp }) => warmUp());
  addEventListener("load", () => setTimeout(cacheSite, DELAY_OF_CACHING_MS));
}
