// Finds rows of every picker by their words, and by a day or a month.
const MONTHS = "january february march april may june july august september october november december".split(" ");
const MONTH = `(${MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join("|")}|sept)\\b\\.?`;
const [DAY, YEAR] = ["(\\d\\d?)(?:st|nd|rd|th)?\\b", "(?:,? (\\d{4}))?"];
// Each way to write a date, with the groups that hold its year, month and day.
const DATES = [
  [/\b(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?\b/, 1, 2, 3],
  [new RegExp(`\\b${DAY}(?: of)? ${MONTH}${YEAR}`), 3, 2, 1],
  [new RegExp(`\\b${MONTH} ${DAY}${YEAR}`), 3, 1, 2],
  [new RegExp(`\\b${MONTH} (\\d{4})`), 2, 1, 3],
];

function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

function parsed(query) {
  let [text, date] = [folded(query), null];
  const form = DATES.find(([pattern]) => pattern.test(text));
  if (form) {
    const found = text.match(form[0]);
    const [year, month, day] = form.slice(1).map((group) => found[group]);
    const number = Number(month) || MONTHS.findIndex((name) => name.startsWith(month)) + 1;
    const [mm, dd] = [number, day ?? ""].map((part) => part && String(part).padStart(2, "0"));
    date = new RegExp(`^${year ?? "...."}-${mm}-${dd}`);
    text = text.replace(form[0], " ");
  }
  return { date, words: text.split(/[\s,@#"“”]+/).filter(Boolean) };
}

function matching(data, { date, words }) {
  const ofType = (row, ...types) => row.filter((value, place) => value && types.includes(data.types[place]));
  data.texts ??= data.rows.map((row) => folded(ofType(row, "text").join(" ")));
  return data.rows.filter(
    (row, place) =>
      words.every((word) => data.texts[place].includes(word)) &&
      (!date || ofType(row, "time", "day").some((time) => date.test(time))),
  );
}

async function resultsOf(query) {
  const results = [];
  for (const table of document.querySelectorAll("[data-picker] > .table")) {
    const data = await dataOf(table);
    const rows = matching(data, parsed(query));
    const title = `${table.querySelector("summary").textContent}: ${shown(rows.length, "number")}`;
    if (rows.length) results.push(make("div", { className: "table" }, make("h3", {}, title), ...tableOf(data, rows)));
  }
  return results.length ? results : [make("p", {}, "Nothing was found. Try one word, or a date such as 31 December.")];
}
