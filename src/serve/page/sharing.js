// Links for other people: the dialog that offers one, and the taste that one can carry.

import { byId } from "../../report/page/dom.js";
import { isProfile } from "./choices.js";
import { createItem, listItems } from "./items.js";
import { causeOf, tell } from "./messages.js";
import { saveItems } from "./store.js";

/** @import { Item } from "./items.js" */

/** A taste with every weight is a twentieth of this. */
const MAX_TASTE_LENGTH = 1 << 20;
/** One change of a weight. Nothing else may reach the file that a taste is saved as. */
const ASSIGNMENT = /^[\w.-]+=[\w.+-]+$/;

const dialog = /** @type {HTMLDialogElement} */ (byId("share"));
const linkBox = /** @type {HTMLTextAreaElement} */ (byId("share-link"));
const tasteBox = /** @type {HTMLInputElement} */ (byId("share-taste"));

/**
 * A taste as a value in an address. It has the name and the weights, and none of the pairs that were judged.
 * @param {Item<"taste">} taste
 */
export async function packTaste({ title, scoring }) {
  const text = new Blob([JSON.stringify({ title, ...scoring })]);
  const bytes = await new Response(text.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * The taste that `packTaste` has packed. It throws if the text is anything else.
 * @param {string} packed
 * @returns {Promise<{ title: string, weights: string, set: string[] }>}
 */
async function unpackTaste(packed) {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reader = inflated.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    text += chunk.value;
    if (text.length > MAX_TASTE_LENGTH) throw new RangeError("the taste is too large");
  }
  const { title, weights, set } = JSON.parse(text);
  const isAssignment = (/** @type {unknown} */ change) => typeof change === "string" && ASSIGNMENT.test(change);
  if (typeof title !== "string" || !isProfile(weights) || !set.every(isAssignment)) throw new TypeError("no taste");
  return { title, weights, set };
}

/**
 * Puts the taste from a link into the library, unless that has the same weights already.
 * Returns its id there, or "" if the link is damaged.
 * @param {string} packed
 */
export async function receiveTaste(packed) {
  const received = await unpackTaste(packed).catch(() => null);
  if (!received) {
    tell("The taste in this link is damaged or cut short, so the problem is scored with the usual weights.");
    return "";
  }
  const { title, weights, set } = received;
  const same = listItems("taste").find(({ scoring }) => scoring.weights === weights && `${scoring.set}` === `${set}`);
  if (same) return same.id;
  const toml = [`extends = "${weights}"`, ...set, ""].join("\n");
  const taste = createItem("taste", { title: title || "A friend's taste", scoring: { weights, set }, toml });
  await saveItems([taste]);
  tell(`“${taste.title}” came with this link, and is now in your library.`);
  return taste.id;
}

/**
 * Opens the dialog with a link.
 * @param {string} address The part from the `#` on.
 * @param {string} remark What the link shows to whoever opens it.
 * @param {{ title: string, address: string }} [withTaste] The same link with a taste, which the user may choose.
 */
export function offerLink(address, remark, withTaste) {
  tasteBox.onchange = () => {
    const chosen = withTaste && tasteBox.checked ? withTaste.address : address;
    linkBox.value = new URL(chosen, location.href).href;
    byId("share-result").textContent = "";
  };
  tasteBox.checked = true;
  tasteBox.dispatchEvent(new Event("change"));
  byId("share-taste-choice").hidden = !withTaste;
  byId("share-taste-name").textContent = withTaste?.title ?? "";
  byId("share-remark").textContent = remark;
  dialog.showModal();
  linkBox.focus();
}

async function copy() {
  try {
    await navigator.clipboard.writeText(linkBox.value);
    byId("share-result").textContent = "The link is copied.";
  } catch (error) {
    byId("share-result").textContent = causeOf(error);
  }
}

// A browser lends its clipboard only to pages on HTTPS or on its own machine. The link can still be selected.
byId("share-copy").hidden = !navigator.clipboard;
byId("share-copy").onclick = copy;
byId("share-close").onclick = () => dialog.close();
linkBox.onfocus = () => linkBox.select();
