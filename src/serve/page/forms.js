// Reads forms, and tells the user when an action fails.

import { byId } from "../../report/page/dom.js";

/**
 * A text with a capital letter and a full stop.
 * @param {string} text
 */
export function sentence(text) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?!]$/.test(text) ? "" : "."}`;
}

/**
 * Runs an action, and tells of its failure unless that was a cancellation.
 * @param {() => unknown} action
 */
export async function reportErrors(action) {
  byId("trouble").hidden = true;
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Error) || error.name === "AbortError") return;
    byId("trouble").textContent = sentence(error.message);
    byId("trouble").hidden = false;
  }
}

/**
 * The options that a form's visible controls give.
 * @param {string} id
 */
export function fieldsOf(id) {
  /** @type {Record<string, (string | boolean)[]>} */
  const fields = {};
  for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (byId(id).querySelectorAll("[name]"))) {
    const value = control.type === "checkbox" ? control.checked : control.value.trim();
    if (value && !control.closest("label")?.hidden) (fields[control.name] ??= []).push(value);
  }
  return fields;
}

/**
 * Calls `action` when the form with this id is submitted.
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    reportErrors(action);
  });
}
