// Small helpers for the document.

/**
 * The element with this id, which the markup must have.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Creates an element. Children that are strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * Creates a button that submits no form.
 * @param {Node | string} label
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} properties
 */
export function makeButton(label, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, label);
}

/**
 * Creates an SVG element.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Element[]} children
 */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * A copy of the markup in the template with this id. `part` gives the element with a `data-part`.
 * @param {string} id
 */
export function instantiate(id) {
  const template = /** @type {HTMLTemplateElement} */ (byId(id));
  const element = /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);
  const marked = /** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll("[data-part]"));
  const parts = new Map([...marked].map((part) => [part.dataset.part, part]));
  const part = (/** @type {string} */ name) => /** @type {HTMLElement} */ (parts.get(name));
  return { element, part };
}

/**
 * Whether an event comes from a control that takes text or arrow keys itself.
 * @param {Event} event
 */
export function isTyping({ target }) {
  return target instanceof Element && Boolean(target.closest("input, select, textarea"));
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
}
