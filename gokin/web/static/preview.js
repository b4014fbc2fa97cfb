// The first rows of a pasted or uploaded table, what each column was taken for, and the fields that change that.
import { chosenRelease } from "./catalogue.js";
import { afterTyping, counted, folded, notices, paragraph, turns } from "./parts.js";
import { clearProblems, showProblem } from "./problems.js";
import { post, problemOf } from "./server.js";

// The form's other fields that bear on how a table is read.
const FILTERS = ["min_matched", "exclude_evidence", "exclude_qualifiers"];
const BESIDE = { study: [...FILTERS, "sets", "background", "background_column", "background_sheet"], genes: FILTERS, terms: [] };

export class Preview {
  #turn = turns();
  #shown;

  // `part` holds the fields on how the input is read. It names the input, and the kind of table that it is.
  constructor(part, draft, choices) {
    Object.assign(this, { part, draft, choices, input: part.dataset.preview });
    this.options = [...part.querySelectorAll("[name]")];
    this.sheet = this.options.find((control) => control.dataset.option === "sheet");
    this.columns = this.options.filter((control) => "role" in control.dataset);
    this.beside = BESIDE[part.dataset.kind];
    const update = afterTyping(() => this.update());
    draft.addEventListener("change", ({ detail: name }) => {
      // Another table has other columns.
      const outdated = name === this.input ? this.options : name === this.sheet.name ? this.columns : [];
      outdated.filter((control) => draft.get(control.name) !== undefined).forEach((control) => draft.set(control.name, undefined));
      if (name === this.input) part.hidden = true;
      if ([this.input, ...this.beside, ...this.options.map((control) => control.name)].includes(name)) update();
    });
  }

  async update() {
    const isLatest = this.#turn();
    clearProblems(this.part.closest(".input"));
    try {
      const fields = await this.draft.fields([this.input, ...this.options.map((control) => control.name)]);
      if (!fields[this.input]) return void (this.part.hidden = true);
      const options = this.options.map((control) => [control.dataset.option, fields[control.name]]);
      const beside = await this.draft.fields(this.beside);
      const request = { source: fields[this.input], kind: this.part.dataset.kind, ...beside, ...Object.fromEntries(options), ...this.choices() };
      const key = JSON.stringify([request, chosenRelease()]);
      this.part.ariaBusy = "true";
      const answer = this.#shown?.key === key ? this.#shown.answer : await post("preview", request);
      if (!isLatest()) return;
      this.#shown = { key, answer };
      this.#show(answer);
      if (answer.problem) throw problemOf(answer.problem);
    } catch (problem) {
      if (!isLatest()) return;
      const control = this.options.find((one) => one.dataset.option === problem.field);
      if (control) this.part.hidden = this.part.querySelector(".layout").hidden = false;
      const field = control?.name ?? (this.beside.includes(problem.field) ? problem.field : this.input);
      showProblem(Object.assign(problem, { field }), this.draft.form, this.input, { focus: false });
    } finally {
      if (isLatest()) this.part.ariaBusy = null;
    }
  }

  #offer(select, automatic, options) {
    select.replaceChildren(new Option(automatic ? `Automatic: ${automatic}` : "Automatic", ""), ...options);
    this.draft.show(select.name);
  }

  #show(answer) {
    const taken = (control) => answer.columns.filter(({ roles }) => roles.includes(control.dataset.option));
    this.#offer(this.sheet, this.draft.get(this.sheet.name) ? "" : answer.sheet, answer.sheets.map((name) => new Option(name, name)));
    this.sheet.parentElement.hidden = answer.sheets.length < 2;
    for (const select of this.columns) {
      const automatic = this.draft.get(select.name) ? "" : taken(select).map(({ name }) => name).join(", ") || "none";
      this.#offer(select, automatic, answer.columns.map(({ name, value }) => new Option(name, value)));
    }
    const roles = (column) => this.columns.filter((select) => taken(select).includes(column)).map((select) => select.dataset.role);
    const headings = answer.columns.map((column) =>
      element("th", { scope: "col" }, ...roles(column).map((role) => element("mark", {}, role)), column.name));
    const rows = answer.rows.map((row) => element("tr", {}, ...row.map((cell) => element("td", {}, cell))));
    const table = element("table", {}, element("thead", {}, element("tr", {}, ...headings)), element("tbody", {}, ...rows));
    const size = `${answer.total > rows.length ? `The first ${rows.length} of ` : ""}${counted(answer.total, "row")}`;
    this.part.querySelector(".rows").replaceChildren(
      paragraph("muted", size),
      element("div", { className: "scrolls", tabIndex: 0, role: "region", ariaLabel: "The first rows" }, table),
    );
    // A plain list has nothing to choose.
    const isPlain = answer.columns.length < 2 && answer.sheets.length < 2;
    const remarks = notices({ notices: answer.notices.filter((text) => text !== answer.summary) });
    this.part.querySelector(".summary").textContent = answer.summary;
    this.part.querySelector(".layout").hidden = isPlain;
    this.part.querySelector(".reading").replaceChildren(...(isPlain || !remarks.length ? remarks : [folded("How the names matched", ...remarks)]));
    this.part.hidden = isPlain && !remarks.length;
  }
}
