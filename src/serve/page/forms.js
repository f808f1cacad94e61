// Reads and fills forms.

import { byId } from "../../report/page/dom.js";
import { attempt } from "./messages.js";

/** @typedef {Record<string, string>} Values A ticked box is "on", and one that is not is "". */

/** @param {ParentNode} parent */
function controlsIn(parent) {
  return /** @type {NodeListOf<HTMLInputElement>} */ (parent.querySelectorAll("[name]"));
}

/**
 * The control with this name.
 * @param {ParentNode} parent
 * @param {string} name
 */
export function control(parent, name) {
  return /** @type {HTMLInputElement} */ (parent.querySelector(`[name="${name}"]`));
}

/** @param {HTMLInputElement} field */
function valueOf(field) {
  if (field.type === "checkbox") return field.checked ? "on" : "";
  return field.value;
}

/**
 * The value of each control that is not hidden.
 * @param {ParentNode} parent
 * @returns {Values}
 */
export function valuesOf(parent) {
  const fields = [...controlsIn(parent)].filter((field) => !field.closest("label[hidden]"));
  return Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
}

/**
 * Sets each control that has a value in `values`. One that has it already keeps its cursor.
 * @param {ParentNode} parent
 * @param {Values} values
 */
export function fill(parent, values) {
  for (const field of controlsIn(parent)) {
    const value = values[field.name];
    if (value === undefined || value === valueOf(field)) continue;
    if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = value;
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.selectedIndex = 0;
  }
}

/**
 * Values as the options of a request: without the empty ones, and with true for a ticked box.
 * @param {Values} values
 * @param {ParentNode} parent The form that they are from.
 */
export function optionsOf(values, parent) {
  const given = Object.entries(values).filter(([, value]) => value.trim());
  return Object.fromEntries(given.map(([name, value]) => [name, control(parent, name).type === "checkbox" || value]));
}

/**
 * The lines of a text that are not blank.
 * @param {string} text
 */
export function linesOf(text) {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter(Boolean);
}

/**
 * Attempts an action when the form with this id is submitted.
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(action);
  });
}

/**
 * Calls `action` with each control under `parent` that the user changes.
 * @param {HTMLElement} parent
 * @param {(name: string, value: string) => void} action
 */
export function onInput(parent, action) {
  parent.addEventListener("input", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (field.name) action(field.name, valueOf(field));
  });
}
