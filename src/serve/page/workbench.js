// The views of the workbench, and its start.

/** @param {string} view */
function viewLink(view) {
  const names = view === "editor" ? Object.entries(setting()).filter(([, value]) => value) : [["view", view]];
  return `#${new URLSearchParams(names).toString().replaceAll("%2F", "/")}`;
}

/** @type {Record<string, () => void>} */
const views = {
  editor() {
    recordSetting(settingInAddress() ?? {});
    drawEditor();
  },
  compose() {},
  collection() {},
  results() {
    routeReport();
    byId("to-editor").hidden = !shownEntry?.fen;
    byId("results-to-sheet").textContent = shownEntry ? "Add to worksheet" : "Add all to worksheet";
  },
  worksheet: drawSheet,
  game: () => attempt(advanceGame),
  banqi: () => changeDarkGame({}),
};

function route() {
  const asked = address().get("view") ?? "";
  const view = Object.hasOwn(views, asked) && (asked !== "results" || results) ? asked : "editor";
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("nav a"))) {
    const name = link.dataset.view ?? "";
    Object.assign(link, { href: `#view=${name}`, ariaCurrent: `${name === view}`, hidden: (name === "results" && !results) || (name === "banqi" && !choices.banqi) });
    byId(name).hidden = name !== view;
    if (name === view) document.title = `${link.textContent} · krasa`;
  }
  if (view !== "editor") solving.cancel();
  else amendAddress({ view: "" });
  byId("trouble").hidden = true;
  document.body.classList.remove("solving");
  views[view]();
}

/** @type {{ own: ?string, motifs: string[], banqi: boolean }} */
const choices = await (await post("choices", {})).json();
for (const menu of document.querySelectorAll("select[name=weights]")) {
  menu.append(...["problemist", "tactics", "classic"].map((name) => make("option", {}, name)), choices.own ? make("option", { value: "own" }, choices.own) : "");
}
for (const menu of document.querySelectorAll("select[name=motif]")) {
  menu.append(make("option", { value: "" }, "any"), ...choices.motifs.sort().map((id) => make("option", {}, id)));
}
for (const [name, value] of [["side", match.side], ["level", match.level]]) {
  /** @type {HTMLSelectElement} */ (document.querySelector(`#new-game [name=${name}]`)).value = `${value}`;
}
drawJob();
drawResults();
drawSheet();
addEventListener("hashchange", route);
route();
