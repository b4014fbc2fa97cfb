// Tables that sort, search and download. Text reaches the page as text nodes only, never as HTML.
const PAGE_ROWS = 10;
const SHOWN_IN_LIST = 6;
const NUMBERS = {
  count: (value) => value.toLocaleString("en"),
  score: (value) => value.toFixed(2),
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

function listCell(value) {
  const names = value.split("|");
  if (names.length <= SHOWN_IN_LIST + 1) return names.join(", ");
  const more = element("button", { type: "button", className: "link" }, `${names.length - SHOWN_IN_LIST}\u00a0more`);
  const cell = element("span", {}, `${names.slice(0, SHOWN_IN_LIST).join(", ")} and `, more);
  more.onclick = () => cell.replaceChildren(names.join(", "));
  return cell;
}

function cellContent(value, { kind, link }) {
  if (value === null || value === "") return "";
  if (link) return element("a", { href: link(value) }, value);
  return kind === "list" ? listCell(value) : (NUMBERS[kind] ?? String)(value);
}

// `keys` names the cells of each row. `columns` are those shown, each with its key, heading and kind.
function showTable(host, { name, columns, keys, rows }) {
  const places = columns.map((column) => keys.indexOf(column.key));
  let sorted = rows;
  let matching = rows;
  let first = 0;
  let pageRows = rows.length <= 2 * PAGE_ROWS ? 2 * PAGE_ROWS : PAGE_ROWS;

  const button = (text, onclick, className = "") => element("button", { type: "button", onclick, className }, text);
  const search = element("input", { type: "search", placeholder: "Search", ariaLabel: `Search ${name}`, oninput: filter });
  const download = button("Download CSV", () => saveCsv(name, [keys, ...matching]), "pushed");
  const position = element("span", { className: "muted", role: "status" });
  const back = button("Previous", () => turnTo(first - pageRows), "pushed");
  const forward = button("Next", () => turnTo(first + pageRows));
  const longer = button("More rows", () => { pageRows *= 5; turnTo(0); }, "link");
  const body = element("tbody");
  const headings = columns.map((column, at) =>
    element("th", { scope: "col", className: column.kind }, button(column.heading, () => sortBy(at))));

  function sortBy(at) {
    const sign = headings[at].ariaSort === "ascending" ? -1 : 1;
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    headings[at].ariaSort = sign > 0 ? "ascending" : "descending";
    const compare = columns[at].kind in NUMBERS ? (a, b) => a - b : collator.compare;
    const empty = (value) => value === null || value === "";
    sorted = [...rows].sort((one, other) => {
      const [a, b] = [one[places[at]], other[places[at]]];
      return empty(a) - empty(b) || sign * compare(a, b);
    });
    filter();
  }

  function filter() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const searched = places.filter((_, at) => !(columns[at].kind in NUMBERS) || columns[at].key === "cluster");
    matching = sorted.filter((row) =>
      words.every((word) => searched.some((place) => String(row[place] ?? "").toLowerCase().includes(word))));
    download.textContent = matching.length < rows.length ? "Download matches" : "Download CSV";
    turnTo(0);
  }

  function turnTo(row) {
    first = row;
    const shown = matching.slice(first, first + pageRows);
    body.replaceChildren(...shown.map((cells) => element("tr", {}, ...columns.map((column, at) =>
      element("td", { className: column.kind }, cellContent(cells[places[at]], column))))));
    const [from, to, total] = [first + 1, first + shown.length, matching.length].map(NUMBERS.count);
    position.textContent = shown.length ? `${from}–${to} of ${total}` : "No rows";
    back.hidden = forward.hidden = longer.hidden = matching.length <= pageRows;
    back.disabled = first === 0;
    forward.disabled = first + pageRows >= matching.length;
  }

  host.replaceChildren(
    element("div", { className: "tools" }, search, download),
    element("div", { className: "scrolls" }, element("table", {}, element("thead", {}, element("tr", {}, ...headings)), body)),
    element("div", { className: "tools" }, position, longer, back, forward),
  );
  filter();
}

function activateReport(root) {
  for (const data of root.querySelectorAll(".table > script")) showTable(data.parentElement, JSON.parse(data.textContent));
  for (const figure of root.querySelectorAll("figure")) {
    const [image, enlarge, save] = figure.querySelectorAll("img, button");
    const bytes = () => Uint8Array.from(atob(image.src.split(",")[1]), (letter) => letter.charCodeAt(0));
    save.onclick = () => saveFile(save.dataset.save, bytes(), "image/svg+xml");
    image.onclick = enlarge.onclick = () => {
      enlarge.textContent = figure.classList.toggle("enlarged") ? "Shrink" : "Enlarge";
    };
  }
}

activateReport(document);
