// Genes ranked by their likeness to seeds.
import { Job } from "./job.js";
import { column, linked, paragraph, table, warnings } from "./parts.js";

const COLUMNS = [
  column("rank", "Rank", "count"), column("symbol", "Gene"), linked(column("id", "Id")),
  column("score", "Score", "precise"), column("term_names", "The terms that count most", "list"),
];

function validation({ auc, auc_by_term_count: byTermCount }) {
  if (auc === undefined) return [];
  return [paragraph("", `Seeds that are held out are found again with an AUC of ${auc.toFixed(2)}, where 0.5 is chance and 1 is perfect. `,
    `Ranking genes by their number of terms alone gives ${byTermCount.toFixed(2)}.`)];
}

function present(answer, file) {
  const unranked = answer.genes.filter((gene) => gene.rank === null);
  return [
    element("h2", {}, "The genes most like the seeds"),
    ...validation(answer.settings),
    ...warnings(answer),
    ...table({ name: "ranking", records: answer.genes.filter((gene) => gene.rank !== null), columns: COLUMNS, file }),
    ...table({ name: "unranked", heading: "Not ranked", records: unranked, columns: [column("gene", "Gene"), column("status", "Why")], file }),
  ];
}

export const rank = new Job({ view: "rank", title: "Rank genes", route: "prioritize", subject: "seeds", aspect: "all", present });
