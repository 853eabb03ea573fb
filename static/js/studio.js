// Conveniences for the studio's forms. Each form works without them.
"use strict";

document.body.classList.add("scripted");
const editor = document.getElementById("editor");

function addChip(select) {
  const box = Object.assign(document.createElement("input"), {
    type: "checkbox",
    name: select.name,
    value: select.value,
    checked: true,
  });
  const label = document.createElement("label");
  label.append(box, select.selectedOptions[0].text);
  const chip = Object.assign(document.createElement("span"), { className: "chip" });
  chip.append(label);
  select.before(chip);
  select.value = "";
}

// Arrow keys change a closed list at every step, so the keyboard's choice waits for Enter or Tab.
let isBrowsing = false;
document.addEventListener("pointerdown", () => (isBrowsing = false));
document.addEventListener("keydown", ({ key }) => (isBrowsing = !["Enter", "Tab"].includes(key)));

function settle(select) {
  if (select.matches("[data-adds]") && select.value) addChip(select);
  if (select.matches("[data-redraws]") && !select.selectedOptions[0].defaultSelected) {
    select.form.requestSubmit(select.parentElement.querySelector(".redraw"));
  }
}

document.addEventListener("change", ({ target }) => isBrowsing || settle(target));
document.addEventListener("focusout", ({ target }) => settle(target));

document.addEventListener("input", ({ target }) => {
  // A condition's summary is written by the server, and is out of date until the form is saved.
  target.closest(".filter > details")?.querySelector("[data-brief]").replaceChildren("…");
  if (!editor?.contains(target)) return;
  editor.dataset.unsaved = "";
  document.body.dispatchEvent(new Event("edited"));
});

document.addEventListener("submit", ({ target }) => delete target.dataset.unsaved);
window.addEventListener("beforeunload", (event) => {
  if (editor && "unsaved" in editor.dataset) event.preventDefault();
});

const wanted =
  document.querySelector("[data-focus]") ??
  (location.hash.startsWith("#at-") ? document.getElementById(location.hash.slice(1)) : null);
if (wanted) {
  for (let fold = wanted; (fold = fold.parentElement?.closest("details")); ) fold.open = true;
  wanted.scrollIntoView({ block: "nearest" });
  const first = wanted.querySelector("select, input:not([type=hidden]), textarea, button");
  (wanted.matches("[tabindex]") ? wanted : first)?.focus({ preventScroll: true });
}
