// Tells the user what has happened, and when an action has failed.

import { byId, make, makeButton } from "../../report/page/dom.js";
import { counted, sentence } from "../../report/page/words.js";

/** @typedef {{ label: string, run: () => unknown }} Action */

/** A message goes away after so long, and one that offers an action after longer. An error stays. */
const NOTE_MS = 6000;
const OFFER_MS = 20000;
let hiding = 0;

/**
 * @param {string} text
 * @param {string} tone
 * @param {Action[]} actions
 */
function show(text, tone, actions) {
  const buttons = actions.map(({ label, run }) => makeButton(label, () => attempt(run)));
  const close = makeButton("✕", dismiss, { ariaLabel: "Close this message", className: "close" });
  clearTimeout(hiding);
  byId("message").replaceChildren(make("div", { className: tone }, make("span", {}, text), ...buttons, close));
}

function dismiss() {
  byId("message").replaceChildren();
}

/**
 * Says what has happened, perhaps with a way to undo it or to see it.
 * @param {string} text
 * @param {Action[]} actions
 */
export function tell(text, ...actions) {
  show(text, "", actions);
  hiding = setTimeout(dismiss, actions.length ? OFFER_MS : NOTE_MS);
}

/**
 * The message of an error, as a sentence. It is "" for a request that the page itself has cancelled.
 * @param {unknown} error
 */
export function causeOf(error) {
  if (!(error instanceof Error)) return sentence(`${error}`);
  return error.name === "AbortError" ? "" : sentence(error.message);
}

/**
 * Tells of an error, unless it is a cancellation.
 * @param {unknown} error
 */
export function complain(error) {
  if (causeOf(error)) show(causeOf(error), "wrong", []);
}

/**
 * Runs what the user has asked for, and tells of its failure.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  dismiss();
  try {
    await action();
  } catch (error) {
    complain(error);
  }
}

/**
 * Attempts an action when the element with this id is clicked.
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => attempt(action));
}

/** Takes the message away if it tells of an error, which another view has no use for. */
export function dismissError() {
  if (byId("message").querySelector(".wrong")) dismiss();
}

/**
 * Fills a `details` element with a list of messages, and hides it if there are none.
 * @param {HTMLElement} details
 * @param {string[]} messages
 */
export function listMessages(details, messages) {
  const list = make("ul", { className: "faint" }, ...messages.map((message) => make("li", {}, message)));
  details.hidden = !messages.length;
  details.replaceChildren(make("summary", {}, counted(messages.length, "message")), list);
}
