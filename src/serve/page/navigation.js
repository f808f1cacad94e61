// Goes from one view of the workbench to another.

import { setting } from "./setting.js";

/**
 * The address of a view. The editor's holds its setting.
 * @param {string} view
 */
export function viewLink(view) {
  const names = view === "editor" ? Object.entries(setting()).filter(([, value]) => value) : [["view", view]];
  return `#${new URLSearchParams(names).toString().replaceAll("%2F", "/")}`;
}

/**
 * Shows a view, or draws it again if it is already shown.
 * @param {string} view
 */
export function openView(view) {
  if (location.hash === viewLink(view)) dispatchEvent(new Event("hashchange"));
  else location.hash = viewLink(view);
}
