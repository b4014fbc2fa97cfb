// What the database holds, and the controls that choose a dataset, an aspect and a release from it.
import { go, here } from "./address.js";
import { dated, releaseText } from "./basis.js";
import { byId } from "./parts.js";
import { clearProblems, showProblem } from "./problems.js";
import { Problem, get } from "./server.js";

const choices = byId("choices");
let catalogue = { releases: [], categories: [] };
let failure;

// Resolves to whether anything has changed.
export async function readCatalogue() {
  const before = JSON.stringify([catalogue, failure?.message]);
  try {
    [catalogue, failure] = [await get("datasets"), undefined];
  } catch (problem) {
    failure = problem;
  }
  return JSON.stringify([catalogue, failure?.message]) !== before;
}

export const categoryNames = () => catalogue.categories;

// The release that the address names, if the database has it.
export function chosenRelease() {
  const { at } = here();
  return at ? catalogue.releases.find(({ release, pins }) => String(release) === at || pins.includes(at)) : catalogue.releases[0];
}

export const isChosenRelease = ({ release }) => chosenRelease()?.release === release;
export const isSuperseded = (basis) => (here().at ? !isChosenRelease(basis) : chosenRelease()?.release > basis.release);

// A choice that the database does not have stays chosen, so that nothing else is shown under its name.
function offer(name, options) {
  const chosen = here()[name];
  const missing = options.some((option) => option.value === chosen) ? [] : [new Option(chosen && `${chosen} (not available)`, chosen)];
  byId(name).replaceChildren(...options, ...missing);
  byId(name).value = chosen;
}

function releaseOptions() {
  const [current] = catalogue.releases;
  if (!current) return [];
  const pinned = catalogue.releases.flatMap((one) => one.pins.map((pin) => new Option(`${pin}: ${releaseText(one)}`, pin)));
  const numbered = catalogue.releases.filter((one) => one !== current || String(one.release) === here().at);
  return [new Option(`Current: ${releaseText(current)}`, ""), ...pinned, ...numbered.map((one) => new Option(releaseText(one), one.release))];
}

function missingChoice() {
  const { at, dataset } = here();
  const release = chosenRelease();
  if (!release) return new Problem("at", `The database has no release ${at}. Choose another.`);
  if (release.datasets.some(({ name }) => name === dataset)) return undefined;
  return new Problem("dataset", `Release ${release.release} has no dataset ${dataset}. Choose another.`);
}

// Returns whether the choices can be used.
export function showChoices() {
  offer("at", releaseOptions());
  offer("dataset", (chosenRelease()?.datasets ?? []).map(({ name, date }) => new Option(dated(name, date), name)));
  byId("aspect").value = here().aspect;
  clearProblems(choices);
  const problem = failure ?? missingChoice();
  if (problem) showProblem(problem, choices, "dataset", { focus: false });
  return !problem;
}

choices.onchange = ({ target }) => go({ [target.id]: target.value });
