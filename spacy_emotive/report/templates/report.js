// The page reads without this script. It opens the posts behind a number, compares any two groups, and saves charts.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function unpack(element) {
  const bytes = Uint8Array.from(atob(element.dataset.packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

function titleOf(link) {
  if (link.dataset.title) return link.dataset.title;
  const cell = link.closest("td");
  const heading = cell.closest("table").rows[0].cells[cell.cellIndex].textContent;
  return `${heading[0].toUpperCase()}${heading.slice(1)}, ${cell.parentElement.cells[0].textContent}`;
}

function showPosts(link) {
  const dialog = document.querySelector("dialog");
  const pool = document.getElementById("pool").content.children;
  const posts = link.dataset.posts.split(",").map((place) => pool[place].cloneNode(true));
  const total = Number(link.dataset.of);
  const rest = posts.length < total ? ", drawn at random" : "";
  dialog.querySelector("h2").textContent = titleOf(link);
  dialog.querySelector(".note").textContent =
    `${posts.length} of ${total.toLocaleString("en")} post${total === 1 ? "" : "s"}${rest}`;
  dialog.querySelector(".posts").replaceChildren(...posts);
  dialog.showModal();
  dialog.scrollTop = 0;
}

for (const link of all("[data-posts]")) {
  link.href = "#examples";
  link.setAttribute("aria-haspopup", "dialog");
  link.onclick = (event) => {
    event.preventDefault();
    showPosts(link);
  };
}
for (const dialog of all("dialog")) {
  dialog.querySelector("button").onclick = () => dialog.close();
  dialog.onclick = (event) => event.target === dialog && dialog.close();
}

for (const pair of all("#pair")) {
  const choices = all("select", pair);
  let cellsByPair;
  pair.onchange = async () => {
    cellsByPair ??= await unpack(pair).json();
    // Each pair is stored once, with the larger group first. The headings say which that is.
    const places = choices.map((choice) => choice.selectedIndex).sort((a, b) => a - b);
    all(".name", pair).forEach((heading, side) => (heading.textContent = choices[0][places[side]].text));
    all("tbody tr", pair).forEach((row, line) =>
      all("td", row).forEach((cell, column) => (cell.textContent = cellsByPair[places]?.[line][column] ?? "–")),
    );
  };
}

for (const button of all("[data-save]")) {
  button.onclick = async () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await unpack(button).blob());
    link.download = button.dataset.save;
    link.click();
  };
}

for (const control of all(".saving, .more, .choice")) control.hidden = false;
