// A game of Chinese dark chess against the engine.

/** @typedef {{ letter: string, character: string, name: string }} Disc */
/**
 * @typedef {object} DarkStanding
 * @property {string} position
 * @property {(?Disc)[]} cells
 * @property {Disc[]} pool
 * @property {?string} turn
 * @property {number} plies_left
 * @property {string[]} moves
 * @property {string[]} legal
 * @property {?string} end
 * @property {?{ result: number, plies: ?number, line: string[] }} verdict
 */

const anySeed = () => Math.floor(Math.random() * 2 ** 48);
const darkMatch = recall("localStorage", "banqi", { start: "", seed: anySeed(), first: true, level: 3, chinese: true, moves: /** @type {string[]} */ ([]) });
/** @type {?DarkStanding} */
let darkStanding = null;
let [heldDisc, darkRequest] = ["", new AbortController()];

const hasDarkTurn = () => (darkMatch.moves.length % 2 === 0) === darkMatch.first;
const darkPlayable = () => (hasDarkTurn() && darkStanding?.moves.length === darkMatch.moves.length ? darkStanding.legal : []);

/** @param {Disc} disc */
function drawDisc({ letter, character, name }) {
  return make("span", { className: `disc ${name.split(" ")[0]}`, title: name }, darkMatch.chinese ? character : letter.toUpperCase());
}

const darkSquares = Array.from({ length: 32 }, (_, index) => {
  const name = `${"abcdefgh"[index % 8]}${index >> 3}`;
  const button = make("button", { type: "button", onclick: () => touchDisc(name) });
  button.dataset.square = name;
  return button;
});
byId("banqi-board").append(...[3, 2, 1, 0].flatMap((rank) => darkSquares.slice(8 * rank, 8 * rank + 8)));

/** @param {DarkStanding} standing */
function verdictWords({ verdict, plies_left }) {
  if (!verdict) return "";
  if (verdict.plies === null) return "The tables say: a draw, with best play.";
  const winner = (verdict.result > 0) === hasDarkTurn() ? "you win" : "krasa wins";
  const caution = verdict.plies > plies_left ? " They ignore the draw rule." : "";
  return `The tables say: ${winner} in ${verdict.plies} ${verdict.plies === 1 ? "ply" : "plies"}, starting with ${verdict.line[0]}.${caution}`;
}

function drawDarkGame() {
  if (!darkStanding) return;
  const { cells, pool, turn, moves, end, plies_left, position } = darkStanding;
  darkSquares.forEach((button, index) => {
    const [name, disc] = [button.dataset.square ?? "", cells[index]];
    const marks = { moved: moves.at(-1)?.includes(name), held: name === heldDisc, target: heldDisc && darkPlayable().includes(heldDisc + name) };
    button.className = Object.entries(marks).filter(([, holds]) => holds).map(([mark]) => mark).join(" ");
    button.ariaLabel = `${name}, ${disc?.name ?? "empty"}`;
    button.replaceChildren(disc ? drawDisc(disc) : "");
  });
  /** @type {Record<string, string>} */
  const ends = { lost: hasDarkTurn() ? "krasa wins" : "You win", repetition: "Drawn by repetition", quiet: "Drawn: no capture or flip for 40 plies" };
  const asked = turn ? `Your move, as ${turn}` : "Flip a man for your colour";
  byId("banqi-status").textContent = end ? ends[end] : hasDarkTurn() ? asked : "krasa is thinking";
  byId("banqi-verdict").textContent = verdictWords(darkStanding);
  byId("banqi-clock").textContent = !end && plies_left <= 20 ? `Plies left for a capture or a flip: ${plies_left}.` : "";
  byId("banqi-pool").replaceChildren(pool.length ? "Face down: " : "", ...pool.map(drawDisc));
  byId("banqi-ranks").replaceChildren(...["帥G", "仕A", "相E", "俥R", "傌H", "炮C", "兵S"].map(([character, letter]) => drawDisc({ letter, character, name: "red" })));
  byId("banqi-position").textContent = position;
  byId("banqi-back").toggleAttribute("disabled", moves.length < (darkMatch.first ? 1 : 2));
}

/** Shows the game with these changes, unless they are refused, and lets the engine answer. @param {Partial<typeof darkMatch>} changes */
function changeDarkGame(changes) {
  darkRequest.abort();
  const { signal } = (darkRequest = new AbortController());
  const ask = async (/** @type {typeof darkMatch} */ wanted, /** @type {Fields} */ fields) => {
    const { start, seed, moves } = wanted;
    const answer = await (await post("banqi", { start, seed, moves, ...fields }, { signal })).json();
    darkStanding = answer;
    keep("localStorage", "banqi", Object.assign(darkMatch, wanted, { chinese: darkMatch.chinese, moves: [...answer.moves] }));
    drawDarkGame();
  };
  heldDisc = "";
  return attempt(async () => {
    await ask({ ...darkMatch, ...changes }, {});
    if (!hasDarkTurn()) await ask(darkMatch, { level: darkMatch.level });
    await ask(darkMatch, { probe: true });
  });
}

/** @param {string} square */
function touchDisc(square) {
  const played = [heldDisc + square, square + square].find((move) => darkPlayable().includes(move));
  if (played) return changeDarkGame({ moves: [...darkMatch.moves, played] });
  heldDisc = square !== heldDisc && darkPlayable().some((move) => move.startsWith(square)) ? square : "";
  drawDarkGame();
}

onSubmit("new-banqi", () => {
  const { first, level, start } = fieldsOf("new-banqi");
  return changeDarkGame({ first: `${first}` === "true", level: Number(level), start: `${start ?? ""}`, seed: anySeed(), moves: [] });
});
onClick("banqi-back", () => changeDarkGame({ moves: darkMatch.moves.slice(0, hasDarkTurn() ? -2 : -1) }));
onClick("banqi-script", () => {
  keep("localStorage", "banqi", Object.assign(darkMatch, { chinese: !darkMatch.chinese }));
  drawDarkGame();
});
for (const name of /** @type {const} */ (["first", "level", "start"])) {
  /** @type {HTMLInputElement} */ (document.querySelector(`#new-banqi [name=${name}]`)).value = `${darkMatch[name]}`;
}
