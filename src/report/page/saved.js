// Starts a saved page, whose report is written into it.

import { byId } from "./dom.js";
import { openReport, routeReport } from "./report.js";
import { setUpTheme } from "./theme.js";

setUpTheme();
openReport(JSON.parse(byId("data").textContent ?? ""));
addEventListener("hashchange", routeReport);
routeReport();
