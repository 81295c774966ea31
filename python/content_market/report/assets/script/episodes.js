// An episode: the two series' posts on one story, as two lanes of time and then in words.
function lane(posts, place) {
  const marks = posts.map(({ time, number }) => {
    const mark = make("span", { className: "mark", title: shown(time, "time") }, number);
    mark.style.left = `${100 * place(time)}%`;
    return mark;
  });
  return make("div", { className: "lane" }, ...marks);
}

function episodeOf(posts) {
  posts.forEach((post, place) => (post.number = place + 1));
  const [first, last] = [posts[0], posts.at(-1)];
  const since = (time) => Date.parse(time) - Date.parse(first.time);
  const place = (time) => since(time) / (since(last.time) || 1);
  const sides = [false, true].map((side) => posts.filter((post) => post.is_effect === side));
  const ends = [first, last].map(({ time }) => make("span", {}, shown(time, "time")));
  const lanes = make("div", { className: "lanes", ariaHidden: "true" });
  lanes.append(...sides.map((side) => lane(side, place)), make("div", { className: "ends quiet" }, ...ends));
  const words = (post) =>
    make(
      "p",
      { dir: "auto" },
      make("span", { className: "mark" }, post.number),
      make("span", { className: "quiet" }, ` ${shown(post.time, "time")} `),
      post.post ?? "(no text)",
    );
  const columns = sides.map((side) =>
    make("div", {}, make("strong", {}, side[0]?.series ?? ""), ...side.map(words)),
  );
  const heading = make("h4", {}, first.is_for ? "For: " : "Against: ", linked(first.label, "story", first.story));
  return make("div", { className: "episode" }, heading, lanes, make("div", { className: "sides" }, ...columns));
}

function episodesOf({ columns }, rows) {
  const episodes = new Map();
  for (const row of rows) {
    const post = Object.fromEntries(columns.map((name, place) => [name, row[place]]));
    episodes.set(post.episode, [...(episodes.get(post.episode) ?? []), post]);
  }
  return [...episodes.values()].map(episodeOf);
}
