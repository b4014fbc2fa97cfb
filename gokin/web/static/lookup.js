// Looking up a term or a gene. Words may name a gene and occur in terms too, so both are shown.
import { go, here } from "./address.js";
import { basisLine, fileName } from "./basis.js";
import { genePage } from "./gene.js";
import { byId, column, lookUp, notices, number, paragraph, table, turns } from "./parts.js";
import { clearProblems, showProblem } from "./problems.js";
import { Problem, get } from "./server.js";
import { TERM_COLUMNS, termPage } from "./term.js";

const [form, found] = [byId("lookup-form"), byId("found")];
const turn = turns();

function candidates({ candidates: genes, basis }, query) {
  if (!genes.length) return [];
  const lead = {
    ambiguous: `“${query}” is a name of ${genes.length} genes in ${basis.dataset}. Which do you mean?`,
    near: `No gene of ${basis.dataset} is called “${query}”. Did you mean one of these?`,
  }[genes[0].status];
  const item = ({ id, symbol }) => element("li", {}, lookUp(id, symbol || id), " ", element("small", {}, symbol ? id : ""));
  return [paragraph("", lead), element("ul", { className: "candidates" }, ...genes.map(item))];
}

function matchingTerms({ matches: { terms, total, near }, basis }, query) {
  const isCut = total > terms.length;
  const [heading, host] = table({
    name: "terms",
    heading: near ? `No term has these words. Terms that match “${near}”: ${number(total)}` : `Terms that match: ${number(total)}`,
    records: terms,
    columns: [...TERM_COLUMNS, column("aspect", "Aspect")],
    file: fileName(query, basis),
    ...(isCut && { placeholder: `Search these ${terms.length}` }),
  });
  const remark = `The table, its search and its download have only the best ${terms.length}. To find the others, look up more words.`;
  return host ? [heading, ...(isCut ? [paragraph("muted", remark)] : []), host] : [];
}

function pageFor(answer, query, choices) {
  const { basis } = answer;
  if (answer.term) return termPage({ ...answer.term, basis }, choices);
  const terms = matchingTerms(answer, query);
  const page = answer.gene ? genePage({ ...answer.gene, basis }, choices) : { title: query, details: [], content: candidates(answer, query) };
  if (page.content.length + terms.length) return { ...page, content: [...page.content, ...terms] };
  throw new Problem("q", `No gene of ${basis.dataset} and no term is called “${query}”, or anything near it.`);
}

// Resolves to the name of what was found.
async function show(usable) {
  const [isLatest, { query, dataset, aspect, at }] = [turn(), here()];
  clearProblems(form);
  byId("query").value = query;
  found.replaceChildren();
  if (!query || !usable) return undefined;
  found.append(element("p", { className: "working", role: "status" }, "Looking…"));
  try {
    const answer = await get("lookup", { q: query, dataset, aspect, at });
    if (!isLatest()) return undefined;
    const { title, details, content } = pageFor(answer, query, { dataset, aspect, at });
    const heading = element("h1", { tabIndex: -1 }, title);
    found.replaceChildren(heading, paragraph("muted", details.filter(Boolean).join(" · ")), basisLine(answer.basis), ...notices(answer), ...content);
    // The link that led here is gone, and the keyboard's place with it.
    if (document.activeElement === document.body) heading.focus({ preventScroll: true });
    return title;
  } catch (problem) {
    if (!isLatest()) return undefined;
    found.replaceChildren();
    showProblem(problem, form, "q");
    return query;
  }
}

form.onsubmit = (event) => {
  event.preventDefault();
  const query = byId("query").value.trim();
  if (query) go({ query });
  else showProblem(new Problem("q", "Type a gene, a GO id or some words."), form, "q");
};

export const lookup = { title: "Look up", usesAspect: true, show };
