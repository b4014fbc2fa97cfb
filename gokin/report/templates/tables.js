// Tables that sort, search and download. Text reaches the page as text nodes only, never as HTML.
const PAGE_ROWS = 10;
const SHOWN_IN_LIST = 6;
const PRINTED_IN_LIST = 12;
const NUMBERS = {
  count: (value) => value.toLocaleString("en"),
  score: (value) => value.toFixed(2),
  precise: (value) => value.toPrecision(3),
  number: (value) => value.toFixed(1),
  p: (value) => (value < 1e-300 ? "< 1e-300" : value < 0.001 ? value.toExponential(1) : value.toPrecision(2)),
};
const collator = new Intl.Collator("en", { numeric: true });

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function saveFile(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = FORMULA.test(value) ? `'${value}` : value;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function saveCsv(name, rows) {
  // Without the byte-order mark, Excel misreads letters beyond ASCII.
  const lines = rows.map((row) => `${row.map(csvCell).join(",")}\r\n`);
  saveFile(`${name}.csv`, `\ufeff${lines.join("")}`, "text/csv");
}

function listCell(value, most) {
  const names = value.split("|");
  if (names.length <= most + 1) return names.join(", ");
  const more = element("button", { type: "button", className: "link more" }, `${names.length - most}\u00a0more`);
  const cell = element("span", {}, `${names.slice(0, most).join(", ")} and `, more);
  more.onclick = () => cell.replaceChildren(names.join(", "));
  return cell;
}

// Such as "15 of 44, against 120 of 2,719".
function countsCell(record) {
  const of = (side) => `${NUMBERS.count(record[`${side}_count`])}\u00a0of\u00a0${NUMBERS.count(record[`${side}_size`])}`;
  return `${of("study")}, against\u00a0${of("background")}`;
}

function cellContent(record, { key, kind, link }, listed) {
  const value = record[key];
  if (value === null || value === "") return "";
  if (link) return element("a", { href: link(value, record) }, value);
  if (kind === "counts") return countsCell(record);
  return kind === "list" ? listCell(value, listed) : (NUMBERS[kind] ?? String)(value);
}

// Spaces join words that a row must all have. Commas and semicolons part alternatives.
function searchTerms(text) {
  const alternatives = text.toLowerCase().split(/[,;]/).map((one) => one.split(/\s+/).filter(Boolean));
  return alternatives.filter((words) => words.length);
}

// `keys` names the cells of each row. `columns` are those shown, each with its key, heading and kind.
// `view` is the search, order and page to start with, as `onview` was given them after a change.
function showTable(host, { name, columns, keys, rows, file = name, placeholder = "Search", view = {}, onview }) {
  const places = columns.map((column) => keys.indexOf(column.key));
  const isNumeric = ({ kind }) => kind in NUMBERS || kind === "counts";
  const whole = (value, least) => Math.max(least, Math.floor(Number(value)) || 0);
  let order = String(view.sort ?? ""); // a column's key, after "-" if it descends
  let first = whole(view.first, 0);
  let pageRows = whole(view.rows, rows.length <= 2 * PAGE_ROWS ? 2 * PAGE_ROWS : PAGE_ROWS);
  let matching = rows;

  const button = (text, onclick, className = "") => element("button", { type: "button", onclick, className }, text);
  const search = element("input", {
    type: "search", placeholder, value: view.search ?? "", ariaLabel: `Search ${name}`, oninput: () => { select(); turnTo(0); },
  });
  const download = button("Download CSV", () => saveCsv(file, [keys, ...matching]), "pushed");
  const position = element("span", { className: "muted", role: "status" });
  const back = button("Previous", () => turnTo(first - pageRows), "pushed");
  const forward = button("Next", () => turnTo(first + pageRows));
  const longer = button("More rows", () => { pageRows *= 5; turnTo(0); }, "link");
  const body = element("tbody");
  const headings = columns.map(({ key, heading, kind }) => element("th", { scope: "col", className: kind, abbr: heading },
    button(heading, () => { order = order === key ? `-${key}` : key; select(); turnTo(0); })));

  function select() {
    const alternatives = searchTerms(search.value);
    const searched = places.filter((_, at) => !isNumeric(columns[at]) || columns[at].key === "cluster");
    const has = (row, word) => searched.some((place) => String(row[place] ?? "").toLowerCase().includes(word));
    matching = rows.filter((row) => !alternatives.length || alternatives.some((words) => words.every((word) => has(row, word))));
    download.textContent = matching.length < rows.length ? "Download matches" : "Download CSV";

    const sign = order.startsWith("-") ? -1 : 1;
    const at = columns.findIndex(({ key }) => key === order.replace(/^-/, ""));
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    if (at < 0) return;
    headings[at].ariaSort = sign > 0 ? "ascending" : "descending";
    const compare = isNumeric(columns[at]) ? (a, b) => a - b : collator.compare;
    const empty = (value) => value === null || value === "";
    matching.sort((one, other) => {
      const [a, b] = [one[places[at]], other[places[at]]];
      return empty(a) - empty(b) || sign * compare(a, b);
    });
  }

  function draw(start = first, count = pageRows, listed = SHOWN_IN_LIST) {
    const shown = matching.slice(start, start + count);
    body.replaceChildren();
    for (const cells of shown) {
      const record = Object.fromEntries(keys.map((key, at) => [key, cells[at]]));
      body.append(element("tr", {}, ...columns.map((column) =>
        element("td", { className: column.kind }, cellContent(record, column, listed)))));
    }
    const [from, to, total] = [start + 1, start + shown.length, matching.length].map(NUMBERS.count);
    const narrowed = matching.length < rows.length && count === Infinity ? ` that match “${search.value}”` : "";
    position.textContent = shown.length ? `${from}–${to} of ${total}${narrowed}` : "No rows";
    back.hidden = forward.hidden = longer.hidden = matching.length <= pageRows;
    back.disabled = first === 0;
    forward.disabled = first + pageRows >= matching.length;
  }

  function turnTo(row) {
    first = Math.max(row, 0);
    draw();
    onview?.({ search: search.value, sort: order, first, rows: pageRows });
  }

  host.replaceChildren(
    element("div", { className: "tools" }, search, download),
    element("div", { className: "scrolls" }, element("table", {}, element("thead", {}, element("tr", {}, ...headings)), body)),
    element("div", { className: "tools" }, position, longer, back, forward),
  );
  host.dataset.pages = "";
  host.showForPrint = (printing) => (printing ? draw(0, Infinity, PRINTED_IN_LIST) : draw());
  select();
  if (first >= matching.length) first = 0;
  draw();
}

// Paper has no next page to turn to, so every table that is on show is printed whole.
for (const [event, printing] of [["beforeprint", true], ["afterprint", false]]) {
  addEventListener(event, () => {
    for (const host of document.querySelectorAll("[data-pages]")) {
      if (!host.closest("details:not([open]), [hidden]")) host.showForPrint(printing);
    }
  });
}

// `prefix` starts the name of each download.
function activateReport(root, { prefix = "" } = {}) {
  for (const data of root.querySelectorAll(".table > script")) {
    const table = JSON.parse(data.textContent);
    showTable(data.parentElement, { ...table, file: prefix + table.name });
  }
  for (const figure of root.querySelectorAll("figure")) {
    const [image, enlarge, save] = figure.querySelectorAll("img, button");
    const bytes = () => Uint8Array.from(atob(image.src.split(",")[1]), (letter) => letter.charCodeAt(0));
    save.onclick = () => saveFile(prefix + save.dataset.save, bytes(), "image/svg+xml");
    image.onclick = enlarge.onclick = () => {
      enlarge.textContent = figure.classList.toggle("enlarged") ? "Shrink" : "Enlarge";
    };
  }
}

activateReport(document);
