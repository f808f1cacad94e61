// Starts a saved page, whose report is written into it.

import { byId } from "./dom.js";
import { ReportView } from "./report.js";
import { loadStored, store } from "./storage.js";
import { setUpTheme } from "./theme.js";

/** @type {import("./model.js").Report} */
const report = JSON.parse(byId("data").textContent ?? "");
// What was done to another report in the same file, or to one with other weights, does not carry over.
const key = [location.pathname, report.entries.length, report.entries[0]?.id, report.entries[0]?.beauty?.score].join();
const view = new ReportView((changes) => store("sessionStorage", `weights ${key}`, changes));

function route() {
  document.title = `${view.route()} · krasa`;
}

setUpTheme();
history.scrollRestoration = "manual";
byId("report").append(view.element);
view.open(report, key, loadStored("sessionStorage", `weights ${key}`, report.changedWeights));
addEventListener("hashchange", route);
route();
