// The views of the workbench, and its start.

import { address, addressOf } from "../../report/page/address.js";
import { byId } from "../../report/page/dom.js";
import { setUpTheme } from "../../report/page/theme.js";
import { banqiView } from "./banqi.js";
import { choices } from "./choices.js";
import { chooseFile, collectionView } from "./collection.js";
import { composeView } from "./compose.js";
import { editorView } from "./editor.js";
import { gameView } from "./game.js";
import { homeView } from "./home.js";
import { saveBackup } from "./importing.js";
import { linkToItem } from "./items.js";
import { libraryView, takeFile } from "./library.js";
import { attempt, complain, dismissError, onClick, tell } from "./messages.js";
import { carryOver } from "./migration.js";
import { resultsView } from "./results.js";
import { scriptView } from "./script.js";
import { IS_INSTALLED } from "./server.js";
import { openStore, saveAgain, subscribe, trouble } from "./store.js";
import { tasteView } from "./taste.js";
import { worksheetView } from "./worksheet.js";

/** Each has the section whose id is its name. @type {Record<string, { show: () => unknown, hide?: () => void }>} */
const VIEWS = {
  home: homeView,
  editor: editorView,
  library: libraryView,
  compose: composeView,
  collection: collectionView,
  results: resultsView,
  worksheet: worksheetView,
  taste: tasteView,
  game: gameView,
  ...(choices.scripts && { script: scriptView }),
  ...(choices.banqi && { banqi: banqiView }),
};
const TROUBLES = {
  "": "",
  full: "The browser's storage is full, so your latest work is not being kept. Empty the library's bin to make room.",
  blocked: "This browser does not let krasa keep your work. It will be gone when this tab is closed.",
};

const links = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("nav a[data-view]"))];
let shownView = "";

/** Shows the view that the address names. One with a board and no view is the editor's. */
async function route() {
  const asked = address().get("view") ?? (address().has("board") ? "editor" : "home");
  const name = Object.hasOwn(VIEWS, asked) ? asked : "home";
  const link = links.find(({ dataset }) => dataset.view === name);
  if (name !== shownView) {
    VIEWS[shownView]?.hide?.();
    for (const other of Object.keys(VIEWS)) byId(other).hidden = other !== name;
    for (const other of links) other.ariaCurrent = `${other === link}`;
    scrollTo(0, 0);
  }
  shownView = name;
  document.title = link ? `${link.textContent} · krasa` : "krasa";
  byId("menu").ariaExpanded = "false";
  byId("menu").textContent = `☰ ${link?.textContent ?? "Menu"}`;
  dismissError();
  try {
    await VIEWS[name].show();
  } catch (error) {
    complain(error);
  }
}

subscribe(({ copies }) => {
  byId("store-trouble").hidden = !trouble;
  byId("store-trouble-cause").textContent = TROUBLES[trouble];
  if (!copies.length) return;
  const see = { label: "See the copy", run: () => (location.hash = linkToItem(copies[0])) };
  tell("Another tab changed this at the same moment. Its work is kept as a copy.", see);
});
onClick("store-backup", saveBackup);
onClick("store-retry", saveAgain);
byId("menu").onclick = () => (byId("menu").ariaExpanded = `${byId("menu").ariaExpanded !== "true"}`);
for (const link of links) {
  link.href = addressOf({ view: link.dataset.view ?? "" });
  link.hidden = !Object.hasOwn(VIEWS, link.dataset.view ?? "");
  link.onclick = () => void (byId("menu").ariaExpanded = "false");
}

addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const files = event.dataTransfer?.files;
  if (!files?.length) return;
  event.preventDefault();
  if (shownView === "library") return void attempt(() => takeFile(files[0]));
  chooseFile(files);
  location.hash = addressOf({ view: "collection" });
});

for (const remark of document.querySelectorAll(IS_INSTALLED ? ".on-the-web" : ".installed")) remark.remove();
setUpTheme();
history.scrollRestoration = "manual";
await openStore();
await carryOver();
byId("starting").remove();
addEventListener("hashchange", route);
await route();
