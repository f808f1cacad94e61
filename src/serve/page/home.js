// The first screen: examples to click, and the work that was left last.

import { byId } from "../../report/page/dom.js";
import { cardOf, makeCard } from "./cards.js";
import { linkToSetting } from "./editor.js";
import { EXAMPLES } from "./examples.js";
import { faint, makeOffer } from "./offers.js";
import { allItems } from "./store.js";

const RECENT_ITEMS = 3;

export const homeView = {
  show() {
    const latest = allItems().filter((item) => !item.isBinned && item.changed);
    const recent = latest.slice(0, RECENT_ITEMS).flatMap((item) => {
      const card = cardOf(item);
      return card ? [makeCard(item, card)] : [];
    });
    byId("recent").replaceChildren(...recent);
    byId("recent-section").hidden = !recent.length;
  },
};

byId("examples").append(
  ...EXAMPLES.map(({ about, setting }) =>
    makeOffer(setting.board, linkToSetting(setting), [about, faint(setting.authors)], setting.turn === "b"),
  ),
);
