// The positions that the first screen offers.

import { settingOf } from "./setting.js";

/** Each has a few words on what there is to see in it. */
export const EXAMPLES = [
  {
    about: "Mate in two. The key gives a rook away.",
    board: "kbK5/pp6/1P6/8/8/8/8/R7",
    stipulation: "#2",
    authors: "Attributed to Paul Morphy",
  },
  {
    about: "Mate in two. A bishop and a pawn get in each other's way.",
    board: "3K4/bpQ5/2P5/p2N2p1/k7/3B4/PP6/8",
    stipulation: "#2",
    authors: "Comins Mansfield",
  },
  {
    about: "A helpmate with a twin. Black starts, and helps White to mate.",
    board: "k7/8/1r5R/3K4/8/8/8/8",
    stipulation: "h#2",
    twins: "move a8 b2",
    authors: "Composed by krasa",
  },
  {
    about: "A selfmate. White forces Black to give mate.",
    board: "KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b",
    stipulation: "s#2",
    authors: "Wolfgang Pauly",
  },
  {
    about: "A study. White's king must take the long way round.",
    board: "5k2/8/8/8/8/2P5/8/3K4",
    stipulation: "+",
    solution: "1.Kc2 (1.Kd2? Ke7 2.Kd3 Kd7) 1...Ke7 2.Kb3 (2.Kd3? Kd7) 2...Kd6 3.Kb4 Kc6 4.Kc4",
    authors: "Jan Drtina",
  },
  {
    about: "From a game. Black puts his queen where three men can take it.",
    board: "5rk1/pp4pp/4p3/2R3Q1/3n4/2q4r/P1P2PPP/5RK1",
    turn: "b",
    key: "Qg3",
    weights: "brilliancy",
    authors: "Levitsky – Marshall",
  },
].map(({ about, ...parts }) => ({ about, setting: settingOf(parts) }));

/** What the editor shows to one who has no problem of his own yet. */
export const FIRST_EXAMPLE = EXAMPLES[0].setting;
