// A term's page.
import { fileName } from "./basis.js";
import { graph } from "./graph.js";
import { ASPECTS, column, linked, lookUp, number, paragraph, table } from "./parts.js";

export const TERM_COLUMNS = [column("name", "Term", "text"), linked(column("term", "GO id"))];
export const QUALIFIER = column("qualifier", "Qualifier");

const termList = (lead, terms) => terms.length
  ? [paragraph("", lead), element("ul", {}, ...terms.map(({ term, name }) => element("li", {}, lookUp(term), ` ${name}`)))]
  : [];

function obsolete({ term, replacements, consider }) {
  return [element("div", { className: "note" },
    paragraph("", element("b", {}, "This term is obsolete."), term.comment ? ` GO says: ${term.comment}` : ""),
    ...termList("It was replaced by:", replacements),
    ...termList("GO suggests these in its place:", consider),
  )];
}

function live({ term, parents, children, annotations, basis }, choices) {
  const file = fileName(term.term, basis);
  const genes = table({
    name: "genes", file,
    heading: `Genes at or below this term: ${number(annotations.length)}`,
    records: annotations,
    columns: [
      column("symbol", "Gene"), linked(column("id", "Id")), QUALIFIER,
      linked(column("name", "Annotated to, for example", "text"), "term"), column("evidence", "Evidence"),
    ],
  });
  return [
    ...graph("The graph above it", { of: term.term, ...choices }, file),
    ...table({ name: "parents", heading: "Parents", records: parents, columns: TERM_COLUMNS, file }),
    ...table({ name: "children", heading: "Children", records: children, columns: TERM_COLUMNS, file }),
    ...(genes.length ? genes : [
      element("h2", {}, "Genes"),
      paragraph("note", `No gene of ${basis.dataset} is annotated to this term, or to one below it.`),
    ]),
  ];
}

export function termPage(page, choices) {
  const { term } = page;
  return {
    title: term.name,
    details: [term.term, ASPECTS[term.aspect]],
    content: [
      paragraph("", term.definition ?? ""),
      paragraph("muted", term.synonyms.length ? `Also called: ${term.synonyms.join("; ")}` : ""),
      ...(term.obsolete ? obsolete(page) : live(page, choices)),
    ],
  };
}
