// Starts a saved page, whose report is written into it.

takeReport(JSON.parse(byId("data").textContent ?? ""));
addEventListener("hashchange", routeReport);
routeReport();
