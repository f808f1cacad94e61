// Talks to krasa's server.

/** @typedef {Record<string, unknown>} Fields */
/** @typedef {{ output: string, summary: string, notices: string[] }} Output */

/** @param {string} path @param {Fields} fields @param {{ signal?: AbortSignal, file?: Blob }} extras */
async function post(path, fields, { signal, file } = {}) {
  const response = await fetch(`api/${path}`, { method: "POST", body: new Blob([JSON.stringify(fields), file ?? ""]), signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("krasa does not answer. Is `krasa serve` still running?");
  });
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).error ?? response.statusText);
  return response;
}

/** @param {string} text */
function jsonLines(text) {
  return text.split("\n").filter(Boolean).map((line) => JSON.parse(line));
}

/** @param {string} text */
function sentence(text) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?!]$/.test(text) ? "" : "."}`;
}

/** Runs an action, and tells of its failure unless that was a cancellation. @param {() => unknown} action */
async function attempt(action) {
  byId("trouble").hidden = true;
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Error) || error.name === "AbortError") return;
    byId("trouble").textContent = sentence(error.message);
    byId("trouble").hidden = false;
  }
}

/** One search at a time: a new one cancels the last. A long one shows its progress, and can be stopped. */
class Lane {
  controller = new AbortController();

  /** @param {string} id Where the progress goes. */
  constructor(id) {
    this.panel = byId(id);
  }

  cancel() {
    this.controller.abort();
    this.controller = new AbortController();
    this.panel.replaceChildren();
  }

  /**
   * @param {string} command @param {Fields} fields
   * @param {{ file?: Blob, onFind?: (found: { fen: string, score: number }) => void }} extras
   * @returns {Promise<Output>}
   */
  async run(command, fields, { file, onFind } = {}) {
    this.cancel();
    const [{ signal }, started, notices] = [this.controller, Date.now(), /** @type {string[]} */ ([])];
    const [bar, words, stop] = [make("progress"), make("span", { className: "faint" }), make("button", { type: "button" }, "Stop")];
    try {
      const reader = (await post(`watch/${command}`, fields, { signal, file })).body?.pipeThrough(new TextDecoderStream()).getReader();
      for (let text = "", chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
        signal.throwIfAborted();
        const end = chunk.value.lastIndexOf("\n") + 1;
        const events = end ? jsonLines(text + chunk.value.slice(0, end)) : [];
        text = end ? chunk.value.slice(end) : text + chunk.value;
        for (const event of events) {
          if ("error" in event) throw new Error(event.error);
          if ("output" in event) return { ...event, notices };
          if (event.notice) notices.push(event.notice);
          if (event.found) onFind?.(event.found);
          if (!("id" in event)) continue;
          const seconds = (Date.now() - started) / 1000;
          const share = fields.seconds ? seconds / Number(fields.seconds) : file && event.share < 1 ? event.share : 0;
          if (share) bar.value = share;
          else bar.removeAttribute("value");
          words.textContent = `${file ? `${event.records} read, ` : ""}${seconds.toFixed(0)} s`;
          stop.onclick = () => attempt(() => post(`stop/${event.id}`, {}));
          if (!stop.isConnected) this.panel.replaceChildren(bar, words, stop);
        }
      }
      throw new Error("krasa broke off its answer");
    } finally {
      if (!signal.aborted) this.panel.replaceChildren();
    }
  }
}

/** The flags that a form's visible controls give. @param {string} id */
function fieldsOf(id) {
  /** @type {Record<string, (string | boolean)[]>} */
  const fields = {};
  for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (byId(id).querySelectorAll("[name]"))) {
    const value = control.type === "checkbox" ? control.checked : control.value.trim();
    if (value && !control.closest("label")?.hidden) (fields[control.name] ??= []).push(value);
  }
  return fields;
}

/** @param {string} id @param {() => unknown} action */
function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(action);
  });
}

/** Each format's name, its file's extension and its flags. @type {[string, string, Fields][]} */
const FORMATS = [
  ["Text", "txt", {}], ["Web page", "html", {}], ["Web page, as a puzzle", "html", { puzzle: true }], ["PGN", "pgn", {}], ["EPD", "epd", {}],
  ["CSV", "csv", { bom: true }], ["JSON", "json", {}], ["SVG", "svg", {}], ["LaTeX", "tex", {}],
];

/** @param {string} id @param {(flags: Fields) => Promise<Response>} write */
function offerExports(id, write) {
  const menu = /** @type {HTMLSelectElement} */ (byId(id));
  menu.append(make("option", {}, "Export…"), ...FORMATS.map(([name]) => make("option", {}, name)));
  menu.addEventListener("change", () => attempt(async () => {
    const [, format, flags] = FORMATS[menu.selectedIndex - 1];
    menu.selectedIndex = 0;
    // Not `text()`, which drops the byte-order mark.
    download(`krasa.${format}`, new TextDecoder("utf-8", { ignoreBOM: true }).decode(await (await write({ format, ...flags })).arrayBuffer()));
  }));
}
