// The form for a gene list, and its report.
import { ownCategories } from "./categories.js";
import { Problem, ask, byId, chosen, clearProblems, notices, showProblem } from "./server.js";

const form = byId("analyse-form");
const mostBytes = Number(form.dataset.requestBytes);
// A file grows by a third on its way to the server.
const tooLarge = (field) => new Problem(field, `This is too large. The inputs may have ${(mostBytes * 3) / 4 / 2 ** 20} MB in all.`);

async function uploaded(field) {
  const [file] = byId(`${field}-file`).files;
  if (!file) return undefined;
  if (file.size > mostBytes) throw tooLarge(field);
  const url = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Problem(field, `${file.name} cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
  return { name: file.name.slice(-200), base64: url.split("base64,")[1] ?? "" };
}

async function categories() {
  const name = byId("categories").value;
  if (name === ":own") return { terms: ownCategories() };
  if (name !== ":file") return name ? { name } : undefined;
  const file = await uploaded("categories");
  if (!file) throw new Problem("categories", "Choose the file of categories.");
  return file;
}

async function request() {
  const filled = (id) => byId(id).value.trim() || undefined;
  const fields = {
    ...chosen(),
    genes: (await uploaded("genes")) ?? byId("genes").value,
    background: (await uploaded("background")) ?? (filled("background") && byId("background").value),
    categories: await categories(),
    exclude_evidence: [filled("exclude_evidence")].filter(Boolean),
    title: filled("title"),
    column: filled("column"),
    k: filled("k"),
  };
  const body = JSON.stringify(fields);
  const size = (field) => JSON.stringify(fields[field] ?? "").length;
  if (new Blob([body]).size > mostBytes) throw tooLarge(["genes", "background", "categories"].sort((a, b) => size(b) - size(a))[0]);
  return body;
}

function showReport(answer) {
  const report = new DOMParser().parseFromString(answer.html, "text/html").querySelector(".report");
  byId("report").replaceChildren(report);
  activateReport(report);
  byId("notices").replaceChildren(...notices(answer));
  byId("download").onclick = () => saveFile("report.html", answer.html, "text/html");
  byId("result").hidden = false;
  byId("result").focus({ preventScroll: true });
  byId("result").scrollIntoView();
}

form.onsubmit = async (event) => {
  event.preventDefault();
  clearProblems();
  const [run, label] = [byId("run"), byId("run").textContent];
  Object.assign(run, { disabled: true, textContent: "Working…" });
  byId("result").hidden = true;
  try {
    showReport(await ask("api/report", await request()));
  } catch (problem) {
    showProblem(problem, "analyse");
  } finally {
    Object.assign(run, { disabled: false, textContent: label });
  }
};

// A file takes the place of the pasted text, and the page shows that.
function showChoices() {
  for (const field of ["genes", "background"]) {
    byId(field).disabled = byId(`${field}-file`).files.length > 0;
    byId(`${field}-clear`).hidden = !byId(field).disabled;
  }
  byId("builder").hidden = byId("categories").value !== ":own";
  byId("categories-upload").hidden = byId("categories").value !== ":file";
}

function dropFile(field) {
  byId(`${field}-file`).value = "";
  showChoices();
}

form.onchange = showChoices;
for (const field of ["genes", "background"]) byId(`${field}-clear`).onclick = () => dropFile(field);
byId("example").onclick = () => {
  dropFile("genes");
  byId("genes").value = byId("example").dataset.genes;
};
showChoices();
