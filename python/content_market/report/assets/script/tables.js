// Tables and notes.
const FIRST_ROWS = 12;

// The columns that are shown, each with the way to a cell's content.
function shownColumns({ columns, types, key, picker }) {
  const content = (place) => (row) => {
    const text = shown(row[place], types[place]);
    if (columns[place] === picker?.name) {
      return linked(text, picker.kind, row[columns.indexOf(picker.key)]);
    }
    const kind = columns[place + 1]?.match(/^link:(.*)/)?.[1];
    return kind ? linked(text, kind, row[place + 1]) : text;
  };
  const isKey = (name) => name === key || (name === picker?.key && name === name.toLowerCase());
  return columns
    .map((name, place) => ({ name, place, type: types[place], content: content(place) }))
    .filter(({ name }) => !isKey(name) && name !== "words" && !name.startsWith("link:"));
}

function sorted(rows, { place, type }, sign) {
  const compare = type === "number" ? (one, other) => one - other : new Intl.Collator().compare;
  return rows.toSorted(
    (one, other) =>
      (one[place] === null) - (other[place] === null) || sign * compare(one[place], other[place]),
  );
}

function tableOf(data, rows) {
  const columns = shownColumns(data).filter(({ place }) => rows.some((row) => row[place] !== null));
  const [body, more] = [make("tbody"), make("button", { className: "more" })];
  let count = rows.length <= FIRST_ROWS + 3 ? rows.length : FIRST_ROWS;

  function cell(row, { name, place, type, content }) {
    const className = row[place] === null ? "empty" : row[place].length > 28 ? "long" : "";
    const element = make("td", { className: `${type} ${className}` }, content(row));
    if (type === "text") element.dir = "auto";
    element.dataset.label = name;
    return element;
  }
  function fill() {
    const line = (row) => make("tr", {}, ...columns.map((column) => cell(row, column)));
    body.replaceChildren(...rows.slice(0, count).map(line));
    more.hidden = count >= rows.length;
    more.textContent = `Show more (${shown(count, "number")} of ${shown(rows.length, "number")} shown)`;
  }
  const headings = columns.map((column) => {
    const heading = make("th", { scope: "col", className: column.type }, make("button", {}, column.name));
    heading.onclick = () => {
      const isAscending = heading.ariaSort ? heading.ariaSort === "descending" : column.type !== "number";
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = isAscending ? "ascending" : "descending";
      rows = sorted(rows, column, isAscending ? 1 : -1);
      fill();
    };
    return heading;
  });
  more.onclick = () => {
    count *= 5;
    fill();
  };
  fill();
  return [make("table", {}, make("thead", {}, make("tr", {}, ...headings)), body), more];
}

function noteOf(data, [row]) {
  return shownColumns(data)
    .filter(({ place }) => row[place] !== null && row[place] !== "")
    .map(({ name, content }) => {
      const label = data.isLabelled ? [make("strong", {}, `${name}: `)] : [];
      return make("p", {}, ...label, content(row));
    });
}
