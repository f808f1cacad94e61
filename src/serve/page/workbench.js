// The views of the workbench, and its start.

import { address, updateAddress } from "../../report/page/address.js";
import { byId, make } from "../../report/page/dom.js";
import { routeReport, shownEntry } from "../../report/page/report.js";
import { setUpTheme } from "../../report/page/theme.js";
import { changeBanqi } from "./banqi.js";
import { drawEditor, solving } from "./editor.js";
import { reportErrors } from "./forms.js";
import { advanceGame, savedGame } from "./game.js";
import { drawBatchForm, drawResults, results } from "./results.js";
import { post } from "./server.js";
import { recordSetting, settingInAddress } from "./setting.js";
import { drawSheet } from "./worksheet.js";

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
  game: () => reportErrors(advanceGame),
  banqi: () => changeBanqi({}),
};

/** Shows the view that the address names. */
function route() {
  const asked = address().get("view") ?? "";
  const view = Object.hasOwn(views, asked) && (asked !== "results" || results) ? asked : "editor";
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("nav a"))) {
    const name = link.dataset.view ?? "";
    Object.assign(link, {
      href: `#view=${name}`,
      ariaCurrent: `${name === view}`,
      hidden: (name === "results" && !results) || (name === "banqi" && !choices.banqi),
    });
    byId(name).hidden = name !== view;
    if (name === view) document.title = `${link.textContent} · krasa`;
  }
  if (view !== "editor") solving.cancel();
  else updateAddress({ view: "" });
  byId("trouble").hidden = true;
  document.body.classList.remove("solving");
  views[view]();
}

setUpTheme();
/** What the forms offer. @type {{ own: ?string, motifs: { id: string, title: string, family: string }[], banqi: boolean }} */
const choices = await (await post("choices", {})).json();
for (const menu of document.querySelectorAll("select[name=weights]")) {
  menu.append(
    ...["problemist", "tactics", "brilliancy", "study", "classic"].map((name) => make("option", {}, name)),
    choices.own ? make("option", { value: "own" }, choices.own) : "",
  );
}
for (const menu of document.querySelectorAll("select[name=motif]")) {
  menu.append(make("option", { value: "" }, "any"));
  for (const family of new Set(choices.motifs.map((motif) => motif.family).sort())) {
    const members = choices.motifs.filter((motif) => motif.family === family);
    const options = members.map(({ id, title }) => make("option", { value: id }, title));
    menu.append(make("optgroup", { label: family }, ...options));
  }
}
for (const [name, value] of [
  ["side", savedGame.side],
  ["level", savedGame.level],
]) {
  /** @type {HTMLSelectElement} */ (document.querySelector(`#new-game [name=${name}]`)).value = `${value}`;
}
drawBatchForm();
drawResults();
drawSheet();
addEventListener("hashchange", route);
route();
