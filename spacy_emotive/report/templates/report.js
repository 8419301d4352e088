// The page is whole without this script, which adds the filter and the saving of charts.
const POSTS_AT_FIRST = 12;
const posts = [...document.querySelectorAll("[data-kinds]")];
const filters = [...document.querySelectorAll("[data-filter]")];
const more = document.getElementById("more");

const postsOf = (filter) =>
  posts.filter((post) => post.dataset.kinds.split(",").includes(filter.dataset.filter));

function show(filter, limit) {
  const matching = postsOf(filter);
  const shown = new Set(matching.slice(0, limit));
  for (const post of posts) post.hidden = !shown.has(post);
  for (const other of filters) other.setAttribute("aria-pressed", other === filter);
  more.hidden = shown.size === matching.length;
  more.textContent = `Show all ${matching.length}`;
  more.onclick = () => show(filter, Infinity);
}

for (const filter of filters) {
  filter.hidden = postsOf(filter).length === 0;
  filter.onclick = () => show(filter, POSTS_AT_FIRST);
}
if (filters.length) {
  filters[0].parentElement.hidden = false;
  show(filters[0], POSTS_AT_FIRST);
}

for (const button of document.querySelectorAll("[data-save]")) {
  button.hidden = false;
  button.onclick = () => {
    const chart = button.closest("figure").querySelector(".wide svg");
    const link = document.createElement("a");
    link.href = "data:image/svg+xml," + encodeURIComponent(new XMLSerializer().serializeToString(chart));
    link.download = button.dataset.save;
    link.click();
  };
}
