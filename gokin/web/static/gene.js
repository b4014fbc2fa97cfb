// A gene's page.
import { link } from "./address.js";
import { fileName } from "./basis.js";
import { graph } from "./graph.js";
import { ASPECTS, column, linked, lookUp, paragraph, table } from "./parts.js";
import { QUALIFIER, TERM_COLUMNS } from "./term.js";

const ANNOTATION = [QUALIFIER, ...TERM_COLUMNS, column("aspect", "Aspect"), column("evidence", "Evidence")];

function withoutTerms({ obsolete }, aspect) {
  const where = aspect in ASPECTS ? ` in ${ASPECTS[aspect]}` : "";
  const others = where ? [" ", element("a", { href: link({ aspect: "all" }) }, "Look in all three aspects")] : [];
  return paragraph("note", obsolete.length ? `This gene’s only terms${where} are obsolete.` : `This gene has no term${where}.`, ...others);
}

export function genePage(page, choices) {
  const { gene, annotations } = page;
  const title = gene.symbol || gene.id;
  const file = fileName(`${title} ${choices.aspect}`, page.basis);
  const products = gene.products.flatMap((id) => [" ", lookUp(id)]);
  const terms = (name, heading) => table({ name, heading, records: page[name], columns: ANNOTATION, file });
  return {
    title,
    details: [gene.id, ASPECTS[choices.aspect] ?? "all three aspects", `matched by ${gene.matched_by}`],
    content: [
      ...(products.length ? [paragraph("", "This is the gene’s product with the most terms. Its others:", ...products)] : []),
      ...(annotations.length ? [] : [withoutTerms(page, choices.aspect)]),
      ...terms("annotations", "Its terms"),
      ...terms("negated", "Terms that it is known not to have"),
      ...terms("obsolete", "Its obsolete terms, which no analysis uses"),
      ...table({
        name: "neighbours", heading: "The genes most like it", records: page.neighbours, file,
        columns: [column("neighbour_symbol", "Gene"), linked(column("neighbour", "Id")), column("score", "Similarity", "score")],
      }),
      ...(annotations.length ? graph("The graph above its terms", { of: gene.id, ...choices }, file) : []),
    ],
  };
}
