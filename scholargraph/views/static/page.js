// What the report and the explorer share: saving figures, sorting tables, and lighting up a node's links.
"use strict";

function save(figure) {
  const picture = figure.querySelector("svg").cloneNode(true);
  for (const link of picture.querySelectorAll("a")) link.removeAttribute("href");
  const file = new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  const name = figure.querySelector("h3").textContent.toLowerCase().match(/[\p{L}\p{N}]+/gu).join("-");
  const download = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: `${name.slice(0, 80)}.svg`,
  });
  download.click();
}

function sort(heading) {
  const body = heading.closest("table").tBodies[0];
  const was = heading.ariaSort ?? (heading.classList.contains("number") ? "ascending" : "descending");
  const way = was === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.children) other.ariaSort = null;
  heading.ariaSort = way > 0 ? "ascending" : "descending";
  const collator = new Intl.Collator(undefined, { numeric: true });
  const rows = [...body.rows].sort((...pair) => {
    const [a, b] = pair.map((row) => row.cells[heading.cellIndex]);
    const blanksLast = !a.hasChildNodes() - !b.hasChildNodes();
    return blanksLast || way * (a.dataset.order - b.dataset.order || collator.compare(a.textContent, b.textContent));
  });
  body.append(...rows);
}

function light({ target }) {
  const id = target.closest("[data-node]")?.dataset.node;
  for (const link of target.closest("figure")?.querySelectorAll("[data-from]") ?? []) {
    link.classList.toggle("lit", id === link.dataset.from || id === link.dataset.to);
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-save]")) save(target.closest("figure"));
  if (target.matches("[data-sort]")) sort(target.closest("th"));
});
document.addEventListener("mouseover", light);
document.addEventListener("focusin", light);
