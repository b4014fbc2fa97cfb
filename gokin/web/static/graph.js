// The GO graph above a term or a gene's terms. It starts fitted to its frame, and zooms.
import { button, paragraph } from "./parts.js";
import { fetched } from "./server.js";

const STEP = 1.6;
const LARGEST = 3;

function zoomable(frame, image) {
  const fitted = () => Math.min(1.25, (frame.offsetWidth - 4) / image.naturalWidth, (frame.offsetHeight - 4) / image.naturalHeight);
  let scale; // none while it is fitted

  // The point under `pointer`, or else the frame's middle, stays where it is.
  function zoom(factor, pointer) {
    const [box, before] = [frame.getBoundingClientRect(), image.getBoundingClientRect()];
    const [x, y] = pointer ? [pointer.clientX, pointer.clientY] : [box.x + box.width / 2, box.y + box.height / 2];
    const wanted = Math.min(LARGEST, (scale ?? fitted()) * factor);
    scale = wanted > fitted() * 1.01 ? wanted : undefined;
    image.style.width = `${image.naturalWidth * (scale ?? fitted())}px`;
    const after = image.getBoundingClientRect();
    const grown = after.width / before.width;
    frame.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
  }

  new ResizeObserver(() => scale || zoom(0)).observe(frame, { box: "border-box" });
  image.onclick = (event) => zoom(STEP ** 2, event);
  frame.onkeydown = (event) => {
    const factor = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 }[event.key];
    if (factor !== undefined && !event.ctrlKey && !event.metaKey) zoom(factor);
  };
  // A pinch on a touchpad arrives as the wheel with Ctrl.
  frame.onwheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 200), event);
  };
  return [button("Zoom in", () => zoom(STEP)), button("Zoom out", () => zoom(1 / STEP)), button("Fit", () => zoom(0))];
}

async function load(frame, tools, parameters, file) {
  try {
    const picture = await (await fetched("graph", parameters)).blob();
    const image = element("img", { src: URL.createObjectURL(picture), alt: frame.ariaLabel });
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
    frame.replaceChildren(image);
    const save = button("Save as SVG", () => saveFile(`${file}-graph.svg`, picture, picture.type), { className: "pushed" });
    tools.replaceChildren(...zoomable(frame, image), save);
  } catch (problem) {
    frame.replaceChildren(paragraph("note", `The graph could not be drawn. ${problem.message}`));
  }
  frame.ariaBusy = null;
}

export function graph(title, parameters, file) {
  const waiting = element("p", { className: "working", role: "status" }, "Drawing the graph…");
  const frame = element("div", { className: "graph", tabIndex: 0, role: "group", ariaLabel: title, ariaBusy: "true" }, waiting);
  const tools = element("div", { className: "tools graph-tools" });
  load(frame, tools, parameters, file);
  return [element("h2", {}, title), tools, frame];
}
