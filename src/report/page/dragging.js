// Lets a man follow the pointer.

import { make } from "./dom.js";

/** A pointer that moves fewer pixels than this is clicking, not dragging. */
const MIN_DISTANCE = 5;

/**
 * Follows a pointer that has just gone down. Nothing happens if it goes up again where it is.
 * @param {PointerEvent} press
 * @param {object} drag
 * @param {Element} drag.picture What follows the pointer.
 * @param {number} drag.size Its width in pixels.
 * @param {(under: ?Element) => void} drag.onMove
 * @param {(under: ?Element) => void} drag.onDrop
 * @param {() => void} drag.onEnd Is called before a drop, and when the browser cancels the drag.
 */
export function followPointer(press, { picture, size, onMove, onDrop, onEnd }) {
  const listening = new AbortController();
  const ghost = make("div", { className: "ghost" }, picture);
  ghost.style.setProperty("--size", `${size}px`);
  const under = (/** @type {PointerEvent} */ event) => document.elementFromPoint(event.clientX, event.clientY);

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== press.pointerId) return;
    const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (!ghost.isConnected && distance < MIN_DISTANCE) return;
    ghost.style.translate = `${event.clientX - size / 2}px ${event.clientY - size / 2}px`;
    if (!ghost.isConnected) document.body.append(ghost);
    onMove(under(event));
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (event.pointerId !== press.pointerId) return;
    listening.abort();
    if (!ghost.isConnected) return;
    ghost.remove();
    onEnd();
    if (event.type === "pointerup") onDrop(under(event));
  }

  const { signal } = listening;
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}
