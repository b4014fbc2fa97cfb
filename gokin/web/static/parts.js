// Pieces that every view is made of. `element`, `showTable` and `saveFile` come from the report's tables.js.
import { keepTableView, lookUpLink, tableView } from "./address.js";

export const ASPECTS = { BP: "biological process", MF: "molecular function", CC: "cellular component" };

export const byId = (id) => document.getElementById(id);
export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const paragraph = (className, ...content) => element("p", { className }, ...content);
export const notices = (answer) => answer.notices.map((text) => paragraph("notice", text));
export const warnings = (answer) => answer.warnings.map((text) => paragraph("note lines", text));
export const folded = (summary, ...content) => element("details", {}, element("summary", {}, summary), ...content);
export const button = (text, onclick, properties = {}) => element("button", { type: "button", onclick, ...properties }, text);
export const lookUp = (query, text = query) => element("a", { href: lookUpLink(query) }, text);

export const column = (key, heading, kind = "name") => ({ key, heading, kind });
// Its cells lead to the look-up of the row's `target`.
export const linked = (shown, target = shown.key) => ({ ...shown, link: (_, row) => lookUpLink(row[target]) });

// A table whose page, order and search are kept in the address. `file` is how its download's name starts.
export function table({ name, heading, records, columns, file, ...more }) {
  if (!records.length) return [];
  const [host, keys] = [element("div", { className: "table" }), Object.keys(records[0])];
  const cell = (value) => (Array.isArray(value) ? value.join("|") : value);
  const rows = records.map((record) => keys.map((key) => cell(record[key])));
  const filled = columns.filter(({ key }) => records.some((record) => (record[key] ?? "") !== ""));
  host.dataset.table = name;
  showTable(host, {
    ...more, name, keys, rows,
    columns: filled,
    file: `${file}-${name}`,
    view: tableView(name),
    onview: (view) => keepTableView(name, view),
  });
  return [...(heading ? [element("h2", {}, heading)] : []), host];
}

// Gives a function that tells whether this is still the last turn taken, so that a slow answer never replaces a later one.
export function turns() {
  let latest = 0;
  return () => {
    const turn = ++latest;
    return () => turn === latest;
  };
}

export function afterTyping(act) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, 300);
  };
}
