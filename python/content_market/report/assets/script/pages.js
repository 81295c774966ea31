// Shows the page that the address names, and draws the blocks that can be seen.
const overview = document.querySelector("#overview");
const search = document.querySelector("input[type=search]");
const CONTENTS = { table: tableOf, note: noteOf, episodes: episodesOf };
const reportTitle = document.title;
let [queue, waiting, overviewScroll] = [Promise.resolve(), 0, 0];

function enqueue(job) {
  document.body.ariaBusy = "true";
  waiting += 1;
  queue = queue.then(job).catch(console.error).then(() => (document.body.ariaBusy = String(--waiting > 0)));
}

async function draw(block) {
  const isChart = block.dataset.draw === "chart";
  const state = `${block.closest(".view")?.dataset.key} ${isChart && document.body.clientWidth}`;
  const isAside = !block.closest(".view") && block.matches("details:not([open])");
  if (block.parentElement.closest("[hidden], details:not([open])") || isAside || block.drawn === state) return;
  block.drawn = state;
  const data = await dataOf(block);
  const [rows, drawing] = [shownRows(block, data), block.querySelector(".drawing")];
  block.hidden = !rows.length;
  if (block.hidden) drawing.replaceChildren();
  else if (isChart) await drawChart(drawing, data, rows);
  else drawing.replaceChildren(...CONTENTS[block.dataset.draw](data, rows));
  // A pause after each chart lets the page be read meanwhile.
  if (isChart) await new Promise((resume) => setTimeout(resume));
}

async function drawAll() {
  for (const block of document.querySelectorAll("[data-draw]")) await draw(block);
}

async function headingOf(kind, key) {
  if (kind === "find") return `Found by “${key}”`;
  const data = await dataOf(document.querySelector(`[data-picker="${kind}"] > .table`));
  const [row] = withKey(data, data.picker.key, key);
  const name = row ? row[data.columns.indexOf(data.picker.name)] : `${key} is not in this report`;
  return kind === "pair" ? name : `${kind[0].toUpperCase()}${kind.slice(1)}: ${name}`;
}

async function showPage() {
  const [kind, ...rest] = location.hash.slice(1).split("/");
  const key = new URLSearchParams(`key=${rest.join("/").replaceAll("+", "%2B")}`).get("key");
  const views = [...document.querySelectorAll(".view")];
  const view = views.find((each) => each.dataset.view === kind);
  const isBack = overview.hidden && !view;
  if (view && !overview.hidden) overviewScroll = scrollY;
  for (const each of [overview, ...views]) each.hidden = each !== (view ?? overview);
  const isTyping = document.activeElement === search;
  if (search && !(isTyping && kind === "find" && search.value.trim() === key)) search.value = kind === "find" ? key : "";
  document.title = reportTitle;
  if (view) {
    const heading = view.querySelector("h2");
    document.title = heading.textContent = await headingOf(kind, key);
    view.dataset.key = key;
    if (kind === "find") view.querySelector(".results").replaceChildren(...(await resultsOf(key)));
    if (!isTyping) heading.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  const section = kind.startsWith("section-") && document.getElementById(kind);
  if (section) section.firstElementChild.open = true;
  await drawAll();
  if (isBack && overviewScroll) scrollTo(0, overviewScroll);
  else if (section) section.scrollIntoView();
}

function find() {
  const query = search.value.trim();
  const address = query ? `#find/${encodeURIComponent(query)}` : "#overview";
  // One search is one step back, however many letters it has.
  history[location.hash.startsWith("#find/") ? "replaceState" : "pushState"](null, "", address);
  enqueue(async () => search.value.trim() === query && showPage());
}

if (search) {
  search.oninput = find;
  search.form.onsubmit = (event) => event.preventDefault();
}
for (const button of document.querySelectorAll("[data-save]")) {
  button.onclick = () => enqueue(() => save(button.closest("figure"), button.dataset.save));
}
history.scrollRestoration = "manual";
document.addEventListener("toggle", () => enqueue(drawAll), true);
window.onhashchange = () => enqueue(showPage);
window.onresize = () => setTimeout(() => enqueue(drawAll), 300);
enqueue(showPage);
