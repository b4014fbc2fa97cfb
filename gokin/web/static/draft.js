// A form's text, choices and files, which outlast a reload. It says "change", with the field's name.
import { recall, remember } from "./memory.js";
import { clearProblems, showProblem } from "./problems.js";
import { MOST_BYTES, Problem, tooLarge } from "./server.js";

export async function readFile(file, field) {
  if (file.size > MOST_BYTES) throw tooLarge(field);
  const url = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Problem(field, `${file.name} cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
  return { name: file.name.slice(-200), base64: url.split("base64,")[1] ?? "" };
}

export class Draft extends EventTarget {
  #reading = Promise.resolve();

  constructor(form) {
    super();
    this.form = form;
    this.controls = new Map([...form.querySelectorAll("[name]")].map((control) => [control.name, control]));
    this.uploads = new Map([...form.querySelectorAll("[data-upload]")].map((part) => [part.dataset.upload, part]));
    for (const [name, control] of this.controls) {
      control.addEventListener("input", () => this.#store(name, control.type === "checkbox" ? control.checked : control.value));
    }
    for (const [name, part] of this.uploads) {
      const picker = part.querySelector("input");
      picker.onchange = () => (this.#reading = this.#upload(name, picker));
      part.querySelector(".chosen button").onclick = () => {
        this.set(name, undefined);
        picker.focus();
      };
    }
    this.names.forEach((name) => this.show(name));
  }

  get names() {
    return [...new Set([...this.controls.keys(), ...this.uploads.keys()])];
  }

  // Text, true or false, or a file as {name, base64}.
  get(name) {
    return recall(`${this.form.id}/${name}`);
  }

  set(name, value) {
    this.#store(name, value);
    this.show(name);
  }

  #store(name, value) {
    remember(`${this.form.id}/${name}`, value, value?.name && { name: value.name });
    this.dispatchEvent(new CustomEvent("change", { detail: name }));
  }

  async #upload(name, picker) {
    const [file] = picker.files;
    if (!file) return;
    clearProblems(this.form);
    try {
      this.set(name, await readFile(file, name));
    } catch (problem) {
      showProblem(problem, this.form, name);
    }
    picker.value = "";
  }

  // A file takes the place of pasted text.
  show(name) {
    const [value, control, part] = [this.get(name), this.controls.get(name), this.uploads.get(name)];
    if (part) {
      part.querySelector(".chosen").hidden = !value?.name;
      part.querySelector("b").textContent = value?.name ?? "";
    }
    if (!control) return;
    if (control.type === "checkbox") control.checked = value ?? control.defaultChecked;
    else if (part && value?.name) control.value = "";
    else if (control.options && value && ![...control.options].some((one) => one.value === value)) control.add(new Option(value, value, false, true));
    else control.value = value ?? "";
    if (part) control.hidden = Boolean(value?.name);
  }

  // The request's fields: all that are filled in, or those named.
  async fields(names = this.names) {
    await this.#reading;
    const filled = names.map((name) => [name, this.get(name)]).filter(([, value]) => String(value ?? "").trim());
    for (const [name, value] of filled) {
      if (value.name && value.base64 === undefined) throw new Problem(name, `${value.name} was too large to keep. Choose it again.`);
    }
    return Object.fromEntries(filled);
  }
}
