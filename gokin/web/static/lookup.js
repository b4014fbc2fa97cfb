// A term or a gene, with its graph and its neighbours.
import { Problem, address, ask, byId, chosen, clearProblems, notices, showProblem } from "./server.js";

const ASPECTS = { BP: "biological process", MF: "molecular function", CC: "cellular component" };
const linkTo = (name) => `#lookup=${encodeURIComponent(name)}`;
const TERM = [
  { key: "name", heading: "Term", kind: "text" },
  { key: "term", heading: "GO id", kind: "name", link: linkTo },
];
const plain = (key, heading) => ({ key, heading, kind: "name" });
const geneColumns = (symbol, id) => [plain(symbol, "Gene"), { ...plain(id, "Id"), link: linkTo }];
let latest = 0;

function table(heading, name, records, columns) {
  if (!records.length) return [];
  const [host, keys] = [element("div", { className: "table" }), Object.keys(records[0])];
  host.dataset.table = name;
  const cell = (value) => (Array.isArray(value) ? value.join("|") : value);
  showTable(host, { name, columns, keys, rows: records.map((record) => keys.map((key) => cell(record[key]))) });
  return [element("h2", {}, heading), host];
}

function graph(of) {
  const src = address("graph", { of, ...chosen() });
  const image = element("img", { src, alt: `The GO graph above ${of}` });
  const frame = element("div", { className: "graph", tabIndex: 0 }, image);
  image.onerror = () => frame.replaceWith(element("p", { className: "note" }, "The graph could not be drawn."));
  image.onload = () => {
    // A graph that nearly fits is shrunk. A larger one scrolls, from its middle.
    if (image.naturalWidth < 1.4 * frame.clientWidth) frame.classList.add("fitted");
    else frame.scrollTo((frame.scrollWidth - frame.clientWidth) / 2, (frame.scrollHeight - frame.clientHeight) / 2);
  };
  const whole = element("a", { href: src, target: "_blank" }, "Open the graph by itself");
  return [element("h2", {}, "Graph"), frame, element("p", {}, whole)];
}

const heading = (title, details) => [element("h1", {}, title), element("p", { className: "muted" }, details)];

async function termPage(id) {
  const page = await ask(address("term", { id, dataset: chosen().dataset }));
  const { term } = page;
  const replacements = term.replaced_by.flatMap((one) => [" It was replaced by ", element("a", { href: linkTo(one) }, one), "."]);
  return [
    ...heading(term.name, `${term.term} · ${ASPECTS[term.aspect]}`),
    ...notices(page),
    element("p", {}, term.definition ?? ""),
    element("p", { className: "muted" }, term.synonyms.length ? `Also called: ${term.synonyms.join("; ")}` : ""),
    ...(term.obsolete ? [element("p", { className: "note" }, "This term is obsolete.", ...replacements)] : graph(term.term)),
    ...table("Parents", "parents", page.parents, TERM),
    ...table("Children", "children", page.children, TERM),
    ...table(`Genes at or below this term: ${page.annotations.length.toLocaleString("en")}`, "genes", page.annotations,
      [...geneColumns("symbol", "id"), { ...TERM[0], heading: "Annotated to, for example" }, plain("evidence", "Evidence")]),
  ];
}

async function genePage(name) {
  const page = await ask(address("gene", { name, ...chosen() }));
  const { gene } = page;
  return [
    ...heading(gene.symbol || gene.id, `${gene.id} · matched by ${gene.matched_by}`),
    ...(gene.status === "ok" ? [] : [element("p", { className: "note" }, "This gene has no term in the chosen aspect.")]),
    ...notices({ notices: page.notices.filter((text) => text.includes("\n")) }),
    ...table("The genes most like it", "neighbours", page.neighbours,
      [...geneColumns("neighbour_symbol", "neighbour"), { key: "score", heading: "Similarity", kind: "score" }]),
    ...table("Its terms", "annotations", page.annotations, [...TERM, plain("aspect", "Aspect"), plain("evidence", "Evidence")]),
    ...(gene.status === "ok" ? graph(gene.id) : []),
  ];
}

// Words may name a gene and occur in terms too, so both are shown.
async function pageFor(query) {
  if (/^GO[:_] ?\d/i.test(query)) return termPage(query);
  const [gene, matches] = await Promise.all([
    genePage(query).catch((problem) => (problem.field === "name" ? problem : Promise.reject(problem))),
    ask(address("terms", { q: query })),
  ]);
  if (gene instanceof Problem && !matches.total) throw new Problem("query", `No term has these words. ${gene.message}`);
  const shown = matches.total > matches.terms.length ? `the best ${matches.terms.length} of ` : "";
  const title = `Terms that match: ${shown}${matches.total.toLocaleString("en")}`;
  const doubt = /\(ambiguous: /.test(gene.message) ? [element("p", { className: "note" }, gene.message)] : [];
  return [...(gene instanceof Problem ? doubt : gene), ...table(title, "terms", matches.terms, [...TERM, plain("aspect", "Aspect")])];
}

export async function lookUp(query) {
  const turn = ++latest;
  clearProblems();
  byId("query").value = query;
  byId("found").replaceChildren(element("p", { className: "muted" }, "Looking…"));
  const page = await pageFor(query).catch((problem) => problem);
  if (turn !== latest) return;
  byId("found").replaceChildren(...(page instanceof Error ? [] : page));
  if (page instanceof Error) showProblem(page, "query");
}

byId("lookup-form").onsubmit = (event) => {
  event.preventDefault();
  const query = byId("query").value.trim();
  if (!query) showProblem(new Problem("query", "Type a gene, a GO id or some words."));
  else if (location.hash === linkTo(query)) lookUp(query);
  else location.hash = linkTo(query);
};
