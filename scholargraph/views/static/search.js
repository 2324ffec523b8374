// Suggestions as you type. The main box opens the chosen item; one with a kind in `data-suggest` takes its id.
"use strict";

const PAUSE_MS = 80;

function suggest(input, number) {
  const list = Object.assign(document.createElement("ul"), { id: `suggestions-${number}`, role: "listbox" });
  input.closest(".suggesting").append(list);
  Object.assign(input, { role: "combobox", autocomplete: "off", ariaAutoComplete: "list" });
  input.setAttribute("aria-controls", list.id);
  let hits = [];
  let active = -1;
  let timer;

  function show(found) {
    hits = found;
    list.replaceChildren(...hits.map(option));
    list.hidden = !hits.length;
    input.ariaExpanded = String(!list.hidden);
    activate(-1);
  }

  function option(hit, place) {
    const row = Object.assign(document.createElement("li"), { id: `${list.id}-${place}`, role: "option" });
    row.append(hit.name, Object.assign(document.createElement("small"), { textContent: hit.about }));
    row.addEventListener("mousedown", () => choose(hit));
    return row;
  }

  function activate(place) {
    active = place;
    [...list.children].forEach((row, index) => (row.ariaSelected = String(index === active)));
    input.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
  }

  function choose(hit) {
    if (input.dataset.suggest) input.value = hit.id;
    else location.href = hit.address;
    show([]);
  }

  async function ask() {
    const q = input.value;
    const answer = await fetch(`/suggest?${new URLSearchParams({ q, kind: input.dataset.suggest })}`);
    const found = answer.ok ? await answer.json() : [];
    if (q === input.value && input === document.activeElement) show(found);
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    activate(-1);
    timer = setTimeout(ask, PAUSE_MS);
  });
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", (event) => {
    if (!hits.length) return;
    if (event.key === "ArrowDown") activate((active + 1) % hits.length);
    else if (event.key === "ArrowUp") activate((Math.max(active, 0) + hits.length - 1) % hits.length);
    else if (event.key === "Enter" && active >= 0) choose(hits[active]);
    else if (event.key === "Escape") show([]);
    else return;
    event.preventDefault();
  });
  show([]);
  if (input === document.activeElement && input.value) ask(); // typed before this script arrived
}

document.querySelectorAll("[data-suggest]").forEach(suggest);
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, select")) {
    event.preventDefault();
    document.getElementById("search").focus();
  }
});
