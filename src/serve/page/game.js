// A game against the engine.

/** @typedef {{ fen: string, moves: string[], names: string[], legal: string[], result: ?string, reason: ?string }} Standing */

const match = recall("localStorage", "game", { side: "w", level: 2, moves: /** @type {string[]} */ ([]), resigned: false });
/** @type {?Standing} */
let standing = null;
let [held, gameRequest] = ["", new AbortController()];

const isPlayersTurn = () => standing?.fen.split(" ")[1] === match.side;
const gameResult = () => (match.resigned ? (match.side === "w" ? "0-1" : "1-0") : standing?.result);
const playable = () => (isPlayersTurn() && !gameResult() && standing?.moves.length === match.moves.length ? standing.legal : []);
const moveWords = () => (standing?.names ?? []).flatMap((name, ply) => (ply % 2 ? [name] : [`${ply / 2 + 1}.`, name]));

function gamePgn() {
  const players = ["Player", `krasa, strength ${match.level}`];
  const [White, Black] = match.side === "w" ? players : players.reverse();
  const tags = { Event: "Casual game", Site: "?", Date: new Date().toISOString().slice(0, 10).replaceAll("-", "."), Round: "-", White, Black, Result: gameResult() ?? "*" };
  const moves = [...moveWords(), tags.Result].join(" ").replace(/(.{1,79})( |$)/g, "$1\n");
  return `${Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`).join("")}\n${moves}`;
}

function drawGame() {
  if (!standing) return;
  const [result, last] = [gameResult(), standing.moves.at(-1) ?? ""];
  const classes = { moved: [last.slice(0, 2), last.slice(2, 4)], ...moveMarks(playable(), held) };
  drawBoard(byId("game-board"), match.side === "b", menAfter(standing.fen, []), { classes, interactive: true });
  const end = result === "1/2-1/2" ? "Drawn" : (result === "1-0") === (match.side === "w") ? "You win" : "krasa wins";
  const turn = isPlayersTurn() ? `${standing.names.at(-1)?.endsWith("+") ? "Check. " : ""}Your move` : "krasa is thinking";
  byId("game-status").textContent = result ? `${end} by ${match.resigned ? "resignation" : standing.reason}, ${result}` : turn;
  byId("game-moves").textContent = moveWords().join(" ").replaceAll(". ", ".");
  byId("game-back").toggleAttribute("disabled", !match.resigned && match.moves.length < (match.side === "w" ? 1 : 2));
  byId("resign").toggleAttribute("disabled", Boolean(result));
}

/** The mates that either side had. Those in one are asked for by themselves. @param {AbortSignal} signal */
async function reviewGame(signal) {
  const mine = async (/** @type {number} */ mate) => (await post("mine", { input: gamePgn(), mate, weights: "tactics" }, { signal })).text();
  /** @type {{ fen: string, mate: number, ply: number, outcome: string }[]} */
  const mates = jsonLines(await mine(3) + await mine(1)).sort((a, b) => a.ply - b.ply);
  const show = (/** @type {object} */ mate) => attempt(() => showRanking(collecting, { output: JSON.stringify(mate), summary: "", notices: [] }, "tactics"));
  const offers = mates.map((mate) => offer(mate.fen, () => show(mate),
    make("b", {}, `Move ${(mate.ply >> 1) + 1}: ${mate.outcome}. `), `${mate.fen.includes(` ${match.side} `) ? "You" : "krasa"} had mate in ${mate.mate}.`));
  byId("game-mates").replaceChildren(make("h2", {}, mates.length ? "The mates in this game" : "Nobody had a mate in up to 3"), make("ul", { className: "offers" }, ...offers));
}

/** Shows the game after its moves, and lets the engine answer. */
async function advanceGame() {
  gameRequest.abort();
  const { signal } = (gameRequest = new AbortController());
  const ask = async (/** @type {Fields} */ fields) => {
    const answer = await (await post("game", { moves: match.moves, ...fields }, { signal })).json();
    [standing, match.moves, held] = [answer, [...answer.moves], ""];
    keep("localStorage", "game", match);
    drawGame();
  };
  byId("game-mates").replaceChildren();
  await ask({});
  if (!isPlayersTurn() && !gameResult()) await ask({ level: match.level, seed: Math.floor(Math.random() * 1e6) });
  if (gameResult()) await reviewGame(signal);
}

/** @param {Partial<typeof match>} changes */
function changeGame(changes) {
  Object.assign(match, changes);
  return attempt(advanceGame);
}

bindBoard(byId("game-board"), (square) => {
  const moves = playable().filter((move) => held && move.startsWith(held + square));
  const play = (/** @type {string} */ move) => changeGame({ moves: [...match.moves, move] });
  if (moves.length === 1) return play(moves[0]);
  if (moves.length === 0) held = playable().some((move) => move.startsWith(square)) ? square : "";
  drawGame();
  if (moves.length) offerPromotions(byId("game-board"), moves, play);
});
onSubmit("new-game", () => {
  const { side, level } = fieldsOf("new-game");
  return changeGame({ side: `${side}`, level: Number(level), moves: [], resigned: false });
});
onClick("game-back", () => changeGame({ moves: match.resigned ? match.moves : match.moves.slice(0, (match.moves.length % 2 === 0) === (match.side === "w") ? -2 : -1), resigned: false }));
onClick("resign", () => changeGame({ resigned: true }));
onClick("save-game", () => download("game.pgn", gamePgn()));
