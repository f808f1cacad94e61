// The menu that saves a result in each format.

import { byId, download, make } from "../../report/page/dom.js";
import { reportErrors } from "./forms.js";

/** @import { Fields } from "./server.js" */

/** Each format's name, its file's extension and its options. @type {[string, string, Fields][]} */
const FORMATS = [
  ["Text", "txt", {}],
  ["Web page", "html", {}],
  ["Web page, as a puzzle", "html", { puzzle: true }],
  ["PGN", "pgn", {}],
  ["EPD", "epd", {}],
  ["Olive", "olv", {}],
  ["CSV", "csv", { bom: true }],
  ["JSON", "json", {}],
  ["SVG", "svg", {}],
  ["LaTeX", "tex", {}],
];

/**
 * Fills the menu with this id. Choosing a format downloads what `write` gives for it.
 * @param {string} id
 * @param {(options: Fields) => Promise<Response>} write
 */
export function setUpExportMenu(id, write) {
  const menu = /** @type {HTMLSelectElement} */ (byId(id));
  menu.append(make("option", {}, "Export…"), ...FORMATS.map(([name]) => make("option", {}, name)));
  menu.addEventListener("change", () =>
    reportErrors(async () => {
      const [, format, options] = FORMATS[menu.selectedIndex - 1];
      menu.selectedIndex = 0;
      const response = await write({ format, ...options });
      // Not `response.text()`, which drops the byte-order mark.
      const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(await response.arrayBuffer());
      download(`krasa.${format}`, text);
    }),
  );
}
