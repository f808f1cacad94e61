// krasa as an ES module, for other people's pages. `krasa.d.ts` has its types and its documentation.

import { runJob } from "./workers/jobs.js";
import { jsonLines } from "./workers/messages.js";

/** @import * as api from "./krasa.js" */

const COMMANDS = ["solve", "score", "rank", "mine", "improve", "compose"];

/** @type {typeof api.run} */
export async function run(command, input, options = {}, controls = {}) {
  if (!COMMANDS.includes(command)) throw new Error(`the commands are ${COMMANDS.join(", ")}`);
  /** @type {string[]} */
  const notices = [];
  const file = input instanceof File ? input : undefined;
  const onEvent = (/** @type {{ notice?: { text: string } }} */ { notice }) => notice && notices.push(notice.text);
  const finished = await runJob(command, { ...options, input: file?.name ?? input }, { ...controls, file, onEvent });
  return { ...finished, notices };
}

/** @type {typeof api.solve} */
export async function solve(input, options, controls) {
  const { output } = await run("solve", input, { ...options, format: "json" }, controls);
  return jsonLines(output);
}

/** @type {typeof api.score} */
export async function score(input, options, controls) {
  const { output } = await run("score", input, { ...options, format: "json" }, controls);
  return jsonLines(output);
}

/** @type {typeof api.embed} */
export async function embed(element, input, options) {
  const page = { weights: "problemist", puzzle: true, ...options };
  const { output } = await run("score", input, { ...page, format: "html" });
  // In a frame, neither page's style or address disturbs the other's.
  const frame = document.createElement("iframe");
  frame.title = "A chess problem";
  frame.style.cssText = "width: 100%; height: 100%; min-height: 640px; border: 0";
  frame.src = URL.createObjectURL(new Blob([output], { type: "text/html" }));
  element.replaceChildren(frame);
  return frame;
}
