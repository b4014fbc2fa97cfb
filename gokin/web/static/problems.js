// Showing what the server objects to, beside the field at fault.
import { go } from "./address.js";
import { button, byId } from "./parts.js";

const placeOf = (name, part) => part.querySelector(`[data-error="${CSS.escape(name)}"]`);

const fieldsOf = (place) => [...document.querySelectorAll(`[aria-describedby~="${place.id}"]`)];

function clear(place) {
  place.replaceChildren();
  fieldsOf(place).forEach((field) => field.removeAttribute("aria-invalid"));
}

export const clearProblems = (part) => part.querySelectorAll("[data-error]").forEach(clear);
export const clearProblem = (name, part) => placeOf(name, part) && clear(placeOf(name, part));

// A problem with no field in the `part` of the page, or among the page's choices, stands at `otherwise`.
export function showProblem(problem, part, otherwise, { focus = true } = {}) {
  const own = placeOf(problem.field, part) ?? placeOf(problem.field, byId("choices"));
  const place = own && !own.closest("[hidden]") ? own : placeOf(otherwise, part);
  const offers = (problem.datasets ?? []).map((dataset) => button(`Use the dataset ${dataset}`, () => go({ dataset })));
  place.replaceChildren(problem.message.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()), ...offers);
  place.closest("details")?.setAttribute("open", "");
  const field = fieldsOf(place).find((one) => !one.hidden);
  field?.setAttribute("aria-invalid", "true");
  if (!focus) return;
  field?.focus();
  place.scrollIntoView({ block: "nearest" });
}
