// The switch between the light and the dark theme.

import { byId } from "./dom.js";
import { loadStored, store } from "./storage.js";

/** Applies the stored theme, and makes its button work. */
export function setUpTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = loadStored("localStorage", "theme", "");
  byId("theme").onclick = () => {
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
    store("localStorage", "theme", dataset.theme);
  };
}
