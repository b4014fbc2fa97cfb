// Starts the page, and shows the view that the address names.
import "./analyse.js";
import { lookUp } from "./lookup.js";
import { ask, byId, showProblem } from "./server.js";

function showView() {
  const named = new URLSearchParams(location.hash.slice(1));
  const current = named.has("lookup") ? "lookup" : "analyse";
  for (const view of ["analyse", "lookup"]) {
    byId(`${view}-view`).hidden = view !== current;
    byId(`to-${view}`).ariaCurrent = view === current ? "page" : null;
  }
  if (named.get("lookup")) lookUp(named.get("lookup"));
}

function offer(list, options) {
  const select = list.closest("select");
  const before = select.value;
  list.replaceChildren(...options);
  if (options.some((option) => option.value === before)) select.value = before;
}

async function showRelease() {
  try {
    const { ontology, datasets, categories } = await ask("api/datasets");
    offer(byId("dataset"), datasets.map(({ name, date }) => new Option(date ? `${name} (${date})` : name, name)));
    offer(byId("category-names"), categories.map((name) => new Option(name, name)));
    byId("release").textContent = ontology ? `on GO ${ontology}` : "";
  } catch (problem) {
    showProblem(problem, "dataset");
  }
}

addEventListener("hashchange", showView);
// The database may have been refreshed while the page was out of sight.
document.addEventListener("visibilitychange", () => document.hidden || showRelease());
byId("dataset").onchange = byId("aspect").onchange = showView;
await showRelease();
showView();
