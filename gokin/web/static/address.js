// The address is the one record of what the page shows, as in #lookup=p53&dataset=fly&aspect=MF&genes.first=10.
// Controls change it, and the page is drawn from it.
const VIEWS = ["analyse", "rank", "summarize", "lookup"];
const CHOICES = ["dataset", "aspect", "at"];

const named = () => new URLSearchParams(location.hash.slice(1));

function hashOf(parameters) {
  const encoded = (text) => encodeURIComponent(text).replaceAll("%3A", ":");
  const parts = [...parameters].filter(([name, value]) => value || VIEWS.includes(name));
  return `#${parts.map(([name, value]) => (value ? `${name}=${encoded(value)}` : name)).join("&")}`;
}

export function here() {
  const parameters = named();
  const view = VIEWS.find((name) => parameters.has(name)) ?? VIEWS[0];
  const choices = Object.fromEntries(CHOICES.map((name) => [name, parameters.get(name) ?? ""]));
  return { view, query: parameters.get(view) ?? "", ...choices };
}

// The address of this place with some changes. Its tables start afresh.
export function link(changes) {
  const place = { ...here(), ...changes };
  return hashOf([[place.view, place.query], ...CHOICES.map((name) => [name, place[name]])]);
}

export const lookUpLink = (query, changes = {}) => link({ view: "lookup", query, ...changes });

export function go(changes) {
  if (link(changes) === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = link(changes);
}

// Changes the address in place, without drawing the page again or adding a step to Back.
export function amend(changes) {
  const { view, query } = here();
  const parameters = new Map([[view, query], ...named(), ...Object.entries(changes)]);
  history.replaceState(history.state, "", hashOf(parameters));
}

export function tableView(table) {
  const own = [...named()].filter(([name]) => name.startsWith(`${table}.`));
  return Object.fromEntries(own.map(([name, value]) => [name.slice(table.length + 1), value]));
}

export function keepTableView(table, view) {
  const cleared = Object.keys(tableView(table)).map((name) => [name, ""]);
  amend(Object.fromEntries([...cleared, ...Object.entries(view)].map(([name, value]) => [`${table}.${name}`, value])));
}

export const forgetTableViews = () => history.replaceState(history.state, "", link({}));
