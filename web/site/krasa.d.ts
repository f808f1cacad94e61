/** A text in any format that krasa reads, several such texts, or a file, which may be packed with gzip or zstd. */
export type Input = string | string[] | File;

export type Command = "solve" | "score" | "rank" | "mine" | "improve" | "compose";

/** The command's options, named as on the command line, but with `_` for `-`. These are the usual ones. */
export interface Options {
  /** Such as "#2" or "h#3", for records that state none. */
  stipulation?: string;
  mate?: number;
  /** The seconds for each position. */
  time?: number;
  /** Whether `solve` gives the variations and the tries. */
  tree?: boolean;
  weights?: "classic" | "tactics" | "problemist" | "brilliancy" | "study" | (string & {});
  /** Changes to the weights, such as "model-mate.points=8". */
  set?: string[];
  top?: number;
  /** How long `compose` and `improve` search. */
  seconds?: number;
  [option: string]: unknown;
}

export type Format = "json" | "text" | "csv" | "epd" | "pgn" | "html" | "svg" | "latex" | "olv";

export interface Progress {
  /** The records that are done. */
  records: number;
  /** How much of the input has been read, from 0 to 1. */
  share: number | null;
  /** How much of a long search is done, from 0 to 1. */
  searched: number | null;
}

export interface Controls {
  /** Cancels the command, whose promise is then rejected with the signal's reason. */
  signal?: AbortSignal;
  /** Ends the command, which then still gives what it has found. */
  stop?: AbortSignal;
  /** The most cores for a batch or for composing. By default all are used, up to 8. */
  cores?: number;
  /** Is called five times a second. */
  onProgress?: (progress: Progress) => void;
}

export interface Result {
  /** What the command line would print. */
  output: string;
  /** The closing counts in words. */
  summary: string;
  /** The first 200 warnings, and records that have no answer. */
  notices: string[];
  stopped: boolean;
}

export interface Finding {
  motif: string;
  points: number;
  text: string;
  [field: string]: unknown;
}

/** One record's answer. It has the fields of krasa's JSON, of which these are the usual ones. */
export interface Answer {
  id: string;
  fen?: string;
  /** "mate" and "solved" mean a proof, and "unknown" that a limit was reached. */
  status: "mate" | "solved" | "no-mate" | "no-solution" | "unproved" | "unknown" | "skipped" | "error";
  /** The first moves that solve it, as in UCI. */
  keys?: string[];
  score?: number;
  findings?: Finding[];
  [field: string]: unknown;
}

/** Runs a command, and gives its output in any format. The default is JSON lines. */
export function run(
  command: Command,
  input: Input,
  options?: Options & { format?: Format },
  controls?: Controls,
): Promise<Result>;

/** Solves each record. */
export function solve(input: Input, options?: Options, controls?: Controls): Promise<Answer[]>;

/** Solves and scores each record. */
export function score(input: Input, options?: Options, controls?: Controls): Promise<Answer[]>;

/** Fills an element with a board on which the reader can solve a problem, or with a gallery of several. */
export function embed(element: Element, input: Input, options?: Options): Promise<HTMLIFrameElement>;
