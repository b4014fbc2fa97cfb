// Defining categories by searching for terms.
import { address, ask, byId, clearProblems, showProblem } from "./server.js";

const categories = new Map(); // each name, with a Map from GO ids to their names
let typing;

export const ownCategories = () => Object.fromEntries([...categories].map(([name, terms]) => [name, [...terms.keys()]]));

function choice(id, name, action, onclick) {
  const button = element("button", { type: "button", ariaLabel: `${action} ${name}`, onclick }, action);
  return element("li", {}, element("span", {}, `${name} `, element("small", {}, id)), button);
}

function add({ term, name }) {
  const category = byId("category-name").value.trim() || name.slice(0, 200);
  categories.set(category, (categories.get(category) ?? new Map()).set(term, name));
  showCategories();
}

function remove(category, term) {
  categories.get(category).delete(term);
  if (!categories.get(category).size) categories.delete(category);
  showCategories();
}

function save() {
  const rows = [...categories].flatMap(([category, terms]) => [...terms].map((term) => [...term, category]));
  // The category comes last, since a line that starts with # is a comment.
  saveCsv("my-categories", [["term", "name", "category"], ...rows]);
}

function showCategories() {
  const lists = [...categories].flatMap(([category, terms]) => [
    element("h3", {}, category),
    element("ul", { className: "choices" }, ...[...terms].map(([id, name]) => choice(id, name, "Remove", () => remove(category, id)))),
  ]);
  const last = categories.size
    ? element("button", { type: "button", className: "link", onclick: save }, "Save as a file, to use again")
    : element("p", { className: "muted" }, "None yet. A category covers its terms and everything below them.");
  byId("own-categories").replaceChildren(...lists, last);
}

async function search() {
  const q = byId("term-search").value.trim();
  const isStale = () => q !== byId("term-search").value.trim();
  clearProblems();
  if (q.length < 3) return byId("term-choices").replaceChildren();
  try {
    const terms = (await ask(address("terms", { q }))).terms.filter((term) => !term.obsolete);
    if (isStale()) return;
    const choices = terms.map((term) => choice(`${term.term} ${term.aspect}`, term.name, "Add", () => add(term)));
    byId("term-choices").replaceChildren(...(terms.length ? choices : [element("li", {}, "No term matches.")]));
  } catch (problem) {
    if (!isStale()) showProblem(problem, "term-search");
  }
}

byId("term-search").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(search, 300);
};
for (const id of ["term-search", "category-name"]) {
  byId(id).onkeydown = (event) => void (event.key === "Enter" && event.preventDefault());
}
showCategories();
