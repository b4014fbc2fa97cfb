// The themes of a table of terms.
import { Job } from "./job.js";
import { button, column, counted, linked, paragraph, table, warnings } from "./parts.js";

const LIST = column("list", "List");
const TERM = [column("name", "Term", "text"), linked(column("term", "GO id")), column("aspect", "Aspect")];

function picture(svg, file) {
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "A tree map of the themes, which the tables below list" });
  const save = button("Save as SVG", () => saveFile(`${file}-themes.svg`, svg, "image/svg+xml"), { className: "link" });
  return element("figure", {}, image, element("figcaption", {}, save));
}

function present(answer, file) {
  const { terms } = answer;
  if (!terms.length) return [paragraph("note", "No term is significant, so there are no themes.")];
  const members = Map.groupBy(terms, (row) => JSON.stringify([row.list, row.representative]));
  const themes = [...members.values()].map((rows) => ({ ...rows.find((row) => row.term === row.representative), terms: rows.length }));
  const p = "p_adjusted" in terms[0] ? column("p_adjusted", "Adjusted p", "p") : column("p_value", "p", "p");
  return [
    element("h2", {}, `${counted(terms.length, "term")} in ${counted(themes.length, "theme")}`),
    ...warnings(answer),
    picture(answer.picture, file),
    ...table({ name: "themes", heading: "Themes", records: themes, columns: [LIST, ...TERM, p, column("terms", "Terms", "count"), column("symbols", "Genes", "list")], file }),
    ...table({ name: "terms", heading: "Every term", records: terms, columns: [LIST, ...TERM, p, column("representative_name", "Theme", "text")], file }),
  ];
}

export const summarize = new Job({ view: "summarize", title: "Summarise terms", route: "summarize", subject: "terms", present });
