// Draws the page from its address, whenever that or the database changes.
import { amend, here, link } from "./address.js";
import { analyse } from "./analyse.js";
import { chosenRelease, isChosenRelease, readCatalogue, showChoices } from "./catalogue.js";
import { lookup } from "./lookup.js";
import { recall, remember } from "./memory.js";
import { ASPECTS, byId, turns } from "./parts.js";
import { rank } from "./rank.js";
import { answers } from "./server.js";
import { summarize } from "./summarize.js";

const VIEWS = { analyse, rank, summarize, lookup };
const SECONDS_BETWEEN_CHECKS = 30;
const turn = turns();

// An address that names no dataset gets this tab's last choices, so that it means the same wherever it is opened.
function completeAddress() {
  if (!here().dataset) {
    const last = recall("choices");
    amend({ dataset: last?.dataset, aspect: here().aspect || last?.aspect, at: here().at || last?.at });
  }
  const { dataset, aspect } = here();
  amend({ dataset: dataset || chosenRelease()?.datasets[0]?.name, aspect: aspect in ASPECTS || aspect === "all" ? aspect : "BP" });
  remember("choices", here());
}

function nameTab(subject) {
  const { view, dataset, aspect, at } = here();
  document.title = [subject, dataset, VIEWS[view].usesAspect && aspect, at && `release ${at}`, "gokin"].filter(Boolean).join(" · ");
}

async function draw() {
  const [isLatest, scroll] = [turn(), history.state?.scroll];
  completeAddress();
  const view = VIEWS[here().view];
  for (const [name, one] of Object.entries(VIEWS)) {
    byId(`${name}-view`).hidden = one !== view;
    Object.assign(byId(`to-${name}`), { href: link({ view: name, query: "" }), ariaCurrent: one === view ? "page" : null });
  }
  byId("aspect").parentElement.hidden = !view.usesAspect;
  nameTab(here().query || view.title);
  const subject = await view.show(showChoices());
  if (!isLatest()) return;
  if (subject) nameTab(subject);
  if (scroll !== undefined) scrollTo(0, scroll);
}

async function drawIfChanged() {
  if (document.hidden || !(await readCatalogue())) return;
  keepScroll();
  draw();
}

const keepScroll = () => history.replaceState({ scroll: scrollY }, "");

addEventListener("hashchange", () => {
  draw();
  drawIfChanged();
});
addEventListener("click", keepScroll, { capture: true });
addEventListener("focus", drawIfChanged);
document.addEventListener("visibilitychange", drawIfChanged);
answers.addEventListener("basis", ({ detail: basis }) => isChosenRelease(basis) || drawIfChanged());
setInterval(drawIfChanged, SECONDS_BETWEEN_CHECKS * 1000);
await readCatalogue();
draw();
