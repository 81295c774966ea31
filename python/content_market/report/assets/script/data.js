// The rows of each block. Users' text reaches the page only as data.
const isSimulated = "simulated" in document.body.dataset;
const loaded = new Map();

async function unpacked(block) {
  const data = JSON.parse(block.querySelector(":scope > script").textContent);
  if (data.gzip) {
    const letters = atob(data.gzip);
    const bytes = new Uint8Array(letters.length).map((_, place) => letters.charCodeAt(place));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    data.values = await new Response(stream).json();
  }
  data.rows = data.values[0].map((_, row) => data.values.map((column) => column[row]));
  return data;
}

function dataOf(block) {
  if (!loaded.has(block)) loaded.set(block, unpacked(block));
  return loaded.get(block);
}

function withKey(data, column, key) {
  const place = data.columns.indexOf(column);
  return data.rows.filter((row) => String(row[place]) === key);
}

// In a picker's page, the rows of the chosen key.
function shownRows(block, data) {
  return data.key ? withKey(data, data.key, block.closest(".view").dataset.key) : data.rows;
}

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// A link to a picker's page, where this report has that picker.
function linked(text, kind, key) {
  const hasPage = key !== null && document.querySelector(`[data-picker="${kind}"]`);
  return hasPage ? make("a", { href: `#${kind}/${encodeURIComponent(key)}` }, text) : text;
}

function shown(value, type) {
  if (value === null) return "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (type === "day") return value.slice(0, 10);
  if (type === "time") return value.slice(0, 16).replace("T", " ");
  if (type !== "number") return value;
  const isWhole = Number.isInteger(value) || Math.abs(value) >= 100;
  if (!isWhole && Math.abs(value) < 0.001) return value > 0 ? "< 0.001" : "0";
  const digits = isWhole ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString("en-US", digits).replace("-", "−");
}
