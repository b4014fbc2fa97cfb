// Asking the server, and showing what it objects to. `element` and `showTable` come from tables.js.
export const byId = (id) => document.getElementById(id);

export class Problem extends Error {
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

export function address(route, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  return `api/${route}?${new URLSearchParams(given)}`;
}

export async function ask(url, body) {
  const sending = body && { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const response = await fetch(url, sending).catch(() => {
    throw new Problem(null, "The server does not answer. Is gokin web still running?");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Problem(answer.field, answer.message ?? `The server answered ${response.status}.`);
  return answer;
}

export function clearProblems() {
  document.querySelectorAll(".error").forEach((place) => place.replaceChildren());
  document.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
}

// Beside the field at fault or, if the page has no such field, at `otherwise`.
export function showProblem(problem, otherwise) {
  const name = byId(`${problem.field}-error`) ? problem.field : otherwise;
  const [field, place] = [byId(name), byId(`${name}-error`)];
  place.textContent = problem.message;
  place.closest("details")?.setAttribute("open", "");
  field?.setAttribute("aria-invalid", "true");
  field?.focus();
  place.scrollIntoView({ block: "nearest" });
}

export const notices = (answer) => answer.notices.map((text) => element("p", { className: "notice" }, text));
export const chosen = () => ({ dataset: byId("dataset").value || undefined, aspect: byId("aspect").value });
