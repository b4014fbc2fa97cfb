// Asking the server. An answer comes with its basis: the release and the dataset that it was made from.
export class Problem extends Error {
  constructor(field, message, datasets = []) {
    super(message);
    Object.assign(this, { field, datasets });
  }
}

// Says "basis" with each answer's basis.
export const answers = new EventTarget();

const given = (fields) => Object.entries(fields).filter(([, value]) => value !== "" && value !== undefined);

async function request(url, sending) {
  const response = await fetch(url, sending).catch(() => {
    throw new Problem(null, "The server does not answer. Is gokin web still running?");
  });
  if (response.ok) {
    const basis = response.headers.get("Gokin-Basis");
    if (basis) answers.dispatchEvent(new CustomEvent("basis", { detail: JSON.parse(basis) }));
    return response;
  }
  const problem = await response.json().catch(() => ({ message: `The server answered ${response.status}.` }));
  throw problemOf(problem);
}

export const problemOf = ({ field, message, datasets }) => new Problem(field, message, datasets);
export const fetched = (route, parameters = {}) => request(`api/${route}?${new URLSearchParams(given(parameters))}`);
export const get = async (route, parameters) => (await fetched(route, parameters)).json();

export async function post(route, fields) {
  const body = JSON.stringify(Object.fromEntries(given(fields)));
  if (new Blob([body]).size > MOST_BYTES) {
    const size = ([, value]) => JSON.stringify(value).length;
    throw tooLarge(given(fields).sort((one, other) => size(other) - size(one))[0][0]);
  }
  const headers = { "Content-Type": "application/json" };
  return (await request(`api/${route}`, { method: "POST", headers, body })).json();
}

export const MOST_BYTES = Number(document.getElementById("choices").dataset.requestBytes);
// A file grows by a third on its way to the server.
export const tooLarge = (field) =>
  new Problem(field, `This is too large. The inputs may have ${(MOST_BYTES * 3) / 4 / 2 ** 20} MB in all. A gzipped file is smaller.`);
