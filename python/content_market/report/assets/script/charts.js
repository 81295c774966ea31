// Draws the charts, and saves them.
const LETTER_WIDTH = 6.4;
const LINE_HEIGHT = 14;

function wrapped(text, width) {
  const letters = Math.max(8, Math.floor(width / LETTER_WIDTH));
  return text.match(new RegExp(`\\S.{0,${letters - 1}}(?=\\s|$)|\\S{${letters}}`, "gu")) ?? [text];
}

// Names along the side are wrapped, and never cut. Gives the room that they take.
function wrapNames(spec, values, width) {
  const chart = spec.spec ?? spec;
  if (!chart.height.step) return 40;
  const room = Math.min(300, Math.round(width * 0.45));
  const { field } = chart.layer.findLast((layer) => layer.encoding.y).encoding.y;
  const lines = values.map((value) => wrapped(String(value[field]), room));
  values.forEach((value, row) => (value[field] = lines[row].join("\n")));
  chart.height.step = 6 + LINE_HEIGHT * Math.max(...lines.map((line) => line.length));
  const raised = { expr: `(1 - length(split(datum.label, '\\n'))) * ${LINE_HEIGHT / 2}` };
  Object.assign(spec.config.axisYDiscrete, { labelLimit: 0, labelOffset: raised });
  return room;
}

// Vega-Lite cannot fit panels to a width, so the room for labels and gaps is set aside here.
function fitted(spec, values, width) {
  const room = width - wrapNames(spec, values, width);
  for (const { encoding } of (spec.spec ?? spec).layer) {
    if (encoding.x.title) encoding.x.title = wrapped(encoding.x.title, room - 30).join("\n");
  }
  spec.config.lineBreak = "\n";
  spec.config.legend.direction = width < 560 ? "vertical" : "horizontal";
  const distinct = (channel) => new Set(values.map((value) => value[channel.field])).size;
  if (!spec.facet) {
    const height = spec.height.step * distinct(spec.layer.at(-1).encoding.y) || spec.height;
    return { ...spec, width, height, autosize: { type: "fit-x", contains: "padding" } };
  }
  const panels = distinct(spec.facet);
  const most = Math.max(1, Math.floor(room / (spec.spec.height.step ? 140 : 280)));
  const columns = Math.ceil(panels / Math.ceil(panels / most)) || 1;
  const gap = spec.resolve.scale.y === "shared" ? 20 : 50;
  if (columns === 1) spec.resolve.axis = { x: "independent" };
  return { ...spec, columns, spec: { ...spec.spec, width: Math.floor(room / columns) - gap } };
}

async function drawChart(drawing, data, rows) {
  if (!data.spec) return;
  const values = rows.map((row) => Object.fromEntries(row.map((value, place) => [`c${place}`, value])));
  const spec = fitted(structuredClone(data.spec), values, drawing.clientWidth);
  if (isSimulated) spec.title = "Simulated data";
  data.view?.finalize();
  // The old height is held while the chart is redrawn, so that the page does not jump.
  drawing.style.minHeight = `${drawing.clientHeight}px`;
  data.view = await vegaEmbed(drawing, { ...spec, data: { values } }, { renderer: "svg", actions: false });
  drawing.style.minHeight = "";
}

function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  // A spreadsheet would run a cell that starts like a formula.
  return `"${value.replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;
}

function titled(svg, title) {
  const element = (tag, attributes, ...children) => {
    const made = document.createElementNS(svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  };
  const [width, height] = ["width", "height"].map((name) => Number(svg.getAttribute(name)));
  const lines = wrapped(title, width / 1.4);
  const top = 20 * lines.length + 12;
  const font = { "font-family": "Helvetica, Arial, sans-serif", "font-size": 15, "font-weight": "bold" };
  return element(
    "svg",
    { width, height: height + top, viewBox: `0 0 ${width} ${height + top}` },
    element("title", {}, title),
    element("rect", { width, height: height + top, fill: "#fff" }),
    ...lines.map((line, place) => element("text", { x: 5, y: 20 * (place + 1), ...font }, line)),
    element("g", { transform: `translate(0 ${top})` }, svg.cloneNode(true)),
  );
}

async function save(figure, format) {
  const data = await dataOf(figure);
  const headings = [figure.closest(".view")?.querySelector("h2"), figure.querySelector("h3")];
  const title = headings.filter(Boolean).map((heading) => heading.textContent).join(". ");
  const lines = [data.columns, ...shownRows(figure, data)];
  const content =
    format === "svg"
      ? new XMLSerializer().serializeToString(titled(figure.querySelector(".drawing svg"), title))
      : "\ufeff" + lines.map((line) => line.map(csvCell).join(",") + "\r\n").join("");
  const name = `${isSimulated ? "simulated " : ""}${title}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  make("a", { download: `${name.slice(0, 120)}.${format}`, href: URL.createObjectURL(new Blob([content])) }).click();
}
