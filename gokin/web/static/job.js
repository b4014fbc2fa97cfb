// A view that sends its form to the server and shows the result, only ever under the choices that it was made with.
import { forgetTableViews, here } from "./address.js";
import { basisLine, fileName } from "./basis.js";
import { isSuperseded } from "./catalogue.js";
import { Draft } from "./draft.js";
import { byId, folded, notices, paragraph, turns } from "./parts.js";
import { Preview } from "./preview.js";
import { clearProblem, clearProblems, showProblem } from "./problems.js";
import { recall, remember } from "./memory.js";
import { post } from "./server.js";

export class Job {
  #turn = turns();
  #made; // the choices and the basis of the result on the page
  #running;

  // `present(answer, file)` gives the result's elements. `adjust(fields)` completes the request.
  // A view that does not use the page's aspect may have its own.
  constructor({ view, title, route, subject, usesAspect = false, aspect, present, adjust = (fields) => fields }) {
    Object.assign(this, { view, title, route, subject, usesAspect, aspect, present, adjust });
    [this.form, this.result] = [byId(`${view}-form`), byId(`${view}-result`)];
    this.draft = new Draft(this.form);
    this.previews = [...this.form.querySelectorAll("[data-preview]")].map((part) => new Preview(part, this.draft, () => this.choices));
    this.form.onsubmit = (event) => {
      event.preventDefault();
      if (this.#running === this.#key) return;
      forgetTableViews();
      this.#run({ focus: true });
    };
    this.draft.addEventListener("change", ({ detail: name }) => {
      remember(`${view}/sent`, undefined);
      clearProblem(name, this.form);
      this.#showResult();
    });
    for (const example of this.form.querySelectorAll("[data-example]")) {
      example.onclick = () => this.draft.set(example.dataset.field, example.dataset.example);
    }
  }

  get choices() {
    const { dataset, at, aspect } = here();
    return { dataset, at, aspect: this.usesAspect ? aspect : this.aspect };
  }

  get #key() {
    return JSON.stringify(this.choices);
  }

  get #isSent() {
    return recall(`${this.view}/sent`) === this.#key;
  }

  // After a reload, a form that was sent is sent again.
  async show(usable) {
    clearProblems(this.form);
    this.#showResult();
    if (!usable) return;
    this.previews.forEach((preview) => preview.update());
    if (this.#isSent && !this.#made && !this.#running) await this.#run({ focus: false });
  }

  #showResult() {
    this.result.hidden = this.#made?.key !== this.#key;
    if (this.result.hidden) return;
    const remarks = [
      isSuperseded(this.#made.basis) ? "The database has a newer release. Run this again to use it." : "",
      this.#isSent ? "" : "The form has changed since this was made.",
    ].filter(Boolean);
    this.result.querySelector(".outdated").replaceChildren(...remarks.map((text) => paragraph("note", text)));
  }

  #showRunning(key) {
    this.#running = key;
    this.form.querySelector(".primary").ariaDisabled = key ? "true" : null;
    this.form.querySelector(".working").textContent = key ? "Working…" : "";
  }

  async #run({ focus }) {
    const [isLatest, key, choices] = [this.#turn(), this.#key, this.choices];
    clearProblems(this.form);
    remember(`${this.view}/sent`, key);
    this.#made = undefined;
    this.#showResult();
    this.#showRunning(key);
    try {
      const fields = this.adjust(await this.draft.fields());
      const answer = await post(this.route, { ...fields, ...choices });
      if (!isLatest() || key !== this.#key) return;
      const uploaded = fields[this.subject]?.name?.replace(/(\.\w{2,4})?(\.gz)?$/, "");
      const content = this.present(answer, fileName(fields.title ?? uploaded ?? this.subject, answer.basis));
      const reading = folded("How the input was read", ...notices(answer));
      this.result.replaceChildren(element("div", { className: "outdated", role: "status" }), basisLine(answer.basis), reading, ...content);
      this.#made = { key, basis: answer.basis };
      this.#showResult();
      if (focus) {
        this.result.focus({ preventScroll: true });
        this.result.scrollIntoView();
      }
    } catch (problem) {
      if (isLatest() && key === this.#key) showProblem(problem, this.form, "form");
    } finally {
      if (isLatest()) this.#showRunning(undefined);
    }
  }
}
