// Naming the release and the dataset that an answer was made from, on the page and in a download's name.
import { paragraph } from "./parts.js";

export const dated = (name, date) => (date ? `${name} (${date})` : name);

export function releaseText({ release, ontology, go_release: published, edited }) {
  return [`release ${release}${edited ? ", edited by hand" : ""}`, (published || ontology) && `GO ${published || ontology}`].filter(Boolean).join(" · ");
}

export function basisLine(basis) {
  const dataset = basis.dataset ? `${dated(basis.dataset, basis.dataset_date)} · ` : "";
  return paragraph("basis-line", `From ${dataset}${releaseText(basis)}`);
}

export function fileName(subject, { dataset, release }) {
  const parts = [subject.slice(0, 60), dataset, `release-${release}`].filter(Boolean);
  return parts.join("-").replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-/, "");
}
