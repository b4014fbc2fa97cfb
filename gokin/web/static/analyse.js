// The report on a gene list or a study.
import { categoryNames } from "./catalogue.js";
import { Builder } from "./categories.js";
import { Job } from "./job.js";
import { button, byId, paragraph } from "./parts.js";

// The report's links lead to its own sections, and must not replace the page's address.
function followInPlace(event) {
  const target = event.target.closest('a[href^="#"]')?.hash.slice(1);
  if (!target) return;
  event.preventDefault();
  byId(target).tabIndex = -1;
  byId(target).focus({ preventScroll: true });
  byId(target).scrollIntoView();
}

function present(answer, file) {
  const report = document.adoptNode(new DOMParser().parseFromString(answer.html, "text/html").querySelector(".report"));
  activateReport(report, { prefix: `${file}-` });
  report.addEventListener("click", followInPlace);
  const download = button("Download the report", () => saveFile(`${file}-report.html`, answer.html, "text/html"), { className: "primary" });
  return [
    paragraph("actions", download, element("small", {}, "One file that works offline, to keep or to send.")),
    report,
  ];
}

class Analyse extends Job {
  show(usable) {
    byId("category-names").replaceChildren(...categoryNames().map((name) => new Option(name, name)));
    this.draft.show("categories");
    return super.show(usable);
  }
}

export const analyse = new Analyse({
  view: "analyse",
  title: "Analyse a list",
  route: "report",
  subject: "genes",
  usesAspect: true,
  present,
  adjust: (fields) => ({ ...fields, categories: builder.chosen() }),
});
const builder = new Builder(analyse.draft);
