// Defining categories by searching for terms, saving them as a file, and opening such a file again.
import { here } from "./address.js";
import { readFile } from "./draft.js";
import { afterTyping, button, byId, number, paragraph, turns } from "./parts.js";
import { clearProblems, showProblem } from "./problems.js";
import { Problem, get, post } from "./server.js";

const OWN = ":own";

function choice(id, name, action, onclick) {
  const text = element("span", {}, `${name} `, element("small", {}, id));
  return element("li", {}, text, button(action, onclick, { ariaLabel: `${action} ${name}` }));
}

export class Builder {
  #turn = turns();

  constructor(draft) {
    Object.assign(this, { draft, part: byId("builder") });
    draft.addEventListener("change", ({ detail: name }) => ["categories", "own"].includes(name) && this.#show());
    byId("term-search").oninput = afterTyping(() => this.#search());
    byId("categories-file").onchange = ({ target }) => this.#open(target);
    for (const id of ["term-search", "category-name"]) {
      byId(id).onkeydown = (event) => void (event.key === "Enter" && event.preventDefault());
    }
    this.#show();
  }

  // Rows of {category, term, name}.
  get #rows() {
    return this.draft.get("own") ?? [];
  }

  get #grouped() {
    return [...Map.groupBy(this.#rows, (row) => row.category)];
  }

  // The request's `categories`.
  chosen() {
    const name = this.draft.get("categories");
    if (name !== OWN) return name ? { name } : undefined;
    if (!this.#rows.length) throw new Problem("categories", "Add a term to a category, or open a file of categories.");
    return { terms: Object.fromEntries(this.#grouped.map(([category, rows]) => [category, rows.map((row) => row.term)])) };
  }

  #add({ term, name }) {
    const category = byId("category-name").value.trim() || name.slice(0, 200);
    if (this.#rows.some((row) => row.category === category && row.term === term)) return;
    this.draft.set("own", [...this.#rows, { category, term, name }]);
  }

  #remove(row) {
    this.draft.set("own", this.#rows.filter((other) => other !== row));
    byId("own-categories").focus();
  }

  #save() {
    // The category comes last, since a line that starts with # is a comment.
    saveCsv("my-categories", [["term", "name", "category"], ...this.#rows.map((row) => [row.term, row.name, row.category])]);
  }

  async #open(picker) {
    const [[file], { dataset, at }] = [picker.files, here()];
    if (!file) return;
    clearProblems(this.part);
    try {
      const answer = await post("categories", { categories: await readFile(file, "categories-file"), dataset, at });
      const isNew = ({ category, term }) => !this.#rows.some((row) => row.category === category && row.term === term);
      this.draft.set("own", [...this.#rows, ...answer.terms.filter(isNew)]);
      byId("categories-notices").textContent = answer.notices.join("\n");
    } catch (problem) {
      showProblem(problem, this.part, "categories-file");
    }
    picker.value = "";
  }

  #show() {
    this.part.hidden = this.draft.get("categories") !== OWN;
    const lists = this.#grouped.flatMap(([category, rows]) => [
      element("h3", {}, category),
      element("ul", { className: "choices" }, ...rows.map((row) => choice(row.term, row.name, "Remove", () => this.#remove(row)))),
    ]);
    byId("own-categories").replaceChildren(...(lists.length ? lists : [paragraph("muted", "None yet.")]));
    byId("own-actions").replaceChildren(...(lists.length ? [
      button("Save as a file, to use again", () => this.#save(), { className: "link" }),
      button("Remove all", () => this.draft.set("own", []), { className: "link" }),
    ] : []));
  }

  async #search() {
    const [isLatest, q] = [this.#turn(), byId("term-search").value.trim()];
    clearProblems(this.part);
    if (q.length < 3) return this.#showMatches([], "");
    try {
      const { terms, total, near } = await get("terms", { q, at: here().at });
      const live = terms.filter((term) => !term.obsolete);
      const cut = total > terms.length ? `The best ${terms.length} of ${number(total)}. Add a word to see others.` : "";
      if (isLatest()) this.#showMatches(live, !live.length ? "No current term matches." : near ? "No term has these words. These are near." : cut);
    } catch (problem) {
      if (isLatest()) showProblem(problem, this.part, "term-search", { focus: false });
    }
  }

  #showMatches(terms, remark) {
    byId("term-remark").textContent = remark;
    byId("term-choices").replaceChildren(...terms.map((term) => choice(`${term.term} ${term.aspect}`, term.name, "Add", () => this.#add(term))));
  }
}
