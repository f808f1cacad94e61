// Tries a scripted motif as it is typed. One that comes in a link runs only when the user has said so.

import { address, addressOf, updateAddress } from "../../report/page/address.js";
import { byId, download, make } from "../../report/page/dom.js";
import { NO_PROFILE } from "../../report/page/model.js";
import { Study } from "../../report/page/study.js";
import { Weights } from "../../report/page/weights.js";
import { counted, description, sentence } from "../../report/page/words.js";
import { fileName } from "./exports.js";
import { control, fill, onInput } from "./forms.js";
import { NEW, OpenItem, createItem } from "./items.js";
import { causeOf, onClick } from "./messages.js";
import { makeOffer, strong } from "./offers.js";
import { SearchSlot } from "./search-slot.js";
import { offerLink } from "./sharing.js";
import { fillSourceMenu, inputsOf, sampleSource } from "./sources.js";

/** @import { Entry } from "../../report/page/model.js" */
/** @import { Notice } from "./search-slot.js" */

/** @typedef {{ expected: string, position: string, passed: boolean, message: ?string }} Case */

/** A trial starts when nothing has been typed for so long. */
const TYPING_PAUSE_MS = 300;
const MAX_MESSAGES = 8;
const SAMPLES = ["problems.epd", "studies.pgn"];
const FIRST_SCRIPT = `// A knight gives mate. Change this, and see what follows.
fn on_line(line) {
    let mate = line.mate;
    if mate.role == "knight" {
        return #{
            points: 1,
            text: \`the knight on \${mate.to} gives mate\`,
            arrows: [[mate.to, line.king]],
        };
    }
}
`;

const view = byId("script");
const form = byId("script-form");
const opened = new OpenItem("script", view, draw, () => ({ script: FIRST_SCRIPT }));
const slot = new SearchSlot(byId("script-progress"));
const study = new Study();
/** Whether the script has come in a link, and the user has not yet agreed to run it. */
let needsConsent = false;
/** What was last tried, or is about to be. */
let trialKey = "";
let waiting = 0;

const source = () => opened.item.source || sampleSource(SAMPLES[0]);

function draw() {
  const { title, script, line } = opened.item;
  const key = JSON.stringify([script, source(), line, needsConsent]);
  fill(form, { title, script, line, source: source() });
  byId("script-consent").hidden = !needsConsent;
  // An edit would put it into the library, from where it runs unasked.
  for (const field of form.querySelectorAll("input, textarea")) field.toggleAttribute("readonly", needsConsent);
  control(form, "source").disabled = needsConsent;
  if (key === trialKey) return;
  trialKey = key;
  clearTimeout(waiting);
  slot.cancel();
  if (needsConsent) showTrial("It has not been run.", [], []);
  else waiting = setTimeout(runTrial, TYPING_PAUSE_MS);
}

async function runTrial() {
  const { script, line } = opened.item;
  try {
    const input = await inputsOf(source());
    const { output, notices } = await slot.run("script", { input, script, line: line.trim() || null });
    /** @type {{ tried: number, found: number, cases: Case[], entries: Entry[] }} */
    const { tried, found, cases, entries } = JSON.parse(output);
    const messages = [...caseMessages(cases), ...noticeMessages(notices)];
    showTrial(`Found in ${found} of ${counted(tried, "position")}.`, messages, entries);
  } catch (error) {
    if (causeOf(error)) showTrial("It does not run.", [{ text: causeOf(error), isFailure: true }], []);
  }
}

/**
 * What has become of the hits and misses that the script declares.
 * @param {Case[]} cases
 */
function caseMessages(cases) {
  const failures = cases.filter(({ passed }) => !passed);
  const count = {
    text: `${cases.length - failures.length} of its own ${counted(cases.length, "test")} passed.`,
    isFailure: false,
  };
  const failed = failures.map(({ position, message }) => ({
    text: sentence(`${position}: ${message}`),
    isFailure: true,
  }));
  return cases.length ? [count, ...failed] : [];
}

/**
 * Each different thing that the script has printed or failed on.
 * @param {Notice[]} notices
 */
function noticeMessages(notices) {
  const byCause = new Map(notices.map((notice) => [notice.cause, notice]));
  return [...byCause.values()].slice(0, MAX_MESSAGES).map(({ cause, kind }) => ({
    text: kind === "printed" ? `It printed: ${cause}` : sentence(cause),
    isFailure: kind === "unanswered",
  }));
}

/**
 * @param {string} headline
 * @param {{ text: string, isFailure: boolean }[]} messages
 * @param {Entry[]} entries
 */
function showTrial(headline, messages, entries) {
  const lines = messages.map(({ text, isFailure }) => make("p", { className: isFailure ? "wrong" : "faint" }, text));
  const offers = entries.map((entry) => {
    const look = () => {
      showEntry(entry);
      study.element.scrollIntoView({ block: "start" });
    };
    const words = [strong(description(entry)), entry.findings[0]?.text ?? "Nothing is found here."];
    return makeOffer(entry.fen, look, words, entry.flipped);
  });
  byId("script-result").replaceChildren(make("p", {}, strong(headline)), ...lines);
  byId("script-finds").replaceChildren(...offers);
  study.element.hidden = !entries.length;
  if (entries.length) showEntry(entries[0]);
}

/**
 * Shows an example at its first finding.
 * @param {Entry} entry
 */
function showEntry(entry) {
  study.show(entry, new Weights(NO_PROFILE));
  study.goTo(study.trees[0], entry.mainLine, false);
}

export const scriptView = {
  show() {
    const linked = address().get("script");
    needsConsent = linked !== null;
    if (linked === null) opened.openFromAddress();
    else opened.draft = createItem("script", { script: linked, title: address().get("title") ?? "" });
    fillSourceMenu(control(form, "source"), SAMPLES);
    trialKey = "";
    draw();
  },
  hide() {
    clearTimeout(waiting);
    slot.cancel();
  },
};

view.append(study.element);
study.element.hidden = true;
onInput(form, (name, value) => !needsConsent && opened.update({ [name]: value }));
onClick("run-script", () => {
  needsConsent = false;
  updateAddress({ script: "", title: "" });
  opened.update({});
});
onClick("save-script", () => download(fileName(opened.item.title || "my-motif", "rhai"), opened.item.script));
onClick("link-script", () => {
  const { title, script } = opened.item;
  offerLink(addressOf({ view: "script", title, script }), "Whoever opens it is asked before the script runs.");
});
onClick("new-script", () => (location.hash = addressOf({ view: "script", id: NEW })));
