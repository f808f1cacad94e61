// Draws a board.

/** @typedef {Map<string, string>} Men The letter of the man on each square. */

const ROLES = /** @type {Record<string, string>} */ ({
  p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king",
});

/** @param {string} fen @param {Step[]} steps @returns {Men} */
function menAfter(fen, steps) {
  const cells = fen.split(" ")[0].replaceAll("/", "").replace(/\d/g, (gap) => ".".repeat(Number(gap)));
  const men = new Map([...cells].map((man, index) => [`${"abcdefgh"[index % 8]}${8 - (index >> 3)}`, man]));
  for (const edit of steps.flatMap((step) => step.edits.match(/.../g) ?? [])) men.set(edit.slice(0, 2), edit[2]);
  return men;
}

/** @param {string} tag @param {Record<string, string>} attributes @param {Element[]} children */
function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {HTMLElement} board
 * @param {boolean} flipped Whether Black is at the bottom.
 * @param {Men} men
 * @param {{ classes?: Record<string, string[]>, arrows?: string[], interactive?: boolean }} extras
 */
function drawBoard(board, flipped, men, { classes = {}, arrows = [], interactive = false } = {}) {
  const names = [...men.keys()];
  if (flipped) names.reverse();
  const squares = names.map((name, index) => {
    const square = make(interactive ? "button" : "span", { className: "square" });
    const man = men.get(name) ?? ".";
    const colour = man < "a" ? "white" : "black";
    square.dataset.square = name;
    if (index % 8 === 0) square.dataset.rank = name[1];
    if (index >= 56) square.dataset.file = name[0];
    square.classList.toggle("dark", (index + (index >> 3)) % 2 === 1);
    for (const [mark, marked] of Object.entries(classes)) square.classList.toggle(mark, marked.includes(name));
    if (interactive) square.ariaLabel = man === "." ? name : `${name}, ${colour} ${ROLES[man.toLowerCase()]}`;
    if (man !== ".") {
      square.dataset.man = man;
      square.append(makeSvg("svg", { viewBox: "0 0 45 45" }, makeSvg("use", { href: `#${colour}-${man.toLowerCase()}` })));
    }
    return square;
  });
  const paths = [...new Set(arrows)].map((arrow) => {
    const [from, to] = [arrow.slice(0, 2), arrow.slice(2, 4)].map((name) => names.indexOf(name));
    const [across, down] = [(to % 8) - (from % 8), (to >> 3) - (from >> 3)];
    const kept = 1 - 0.45 / Math.hypot(across, down);
    const d = `M${(from % 8) + 0.5} ${(from >> 3) + 0.5}l${across * kept} ${down * kept}`;
    return makeSvg("path", { d, stroke: "#1c7a4b", "stroke-width": ".11", opacity: ".8", "marker-end": "url(#tip)" });
  });
  board.replaceChildren(...squares, makeSvg("svg", { viewBox: "0 0 8 8", class: "arrows" }, ...paths));
}
