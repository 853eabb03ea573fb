// Conveniences for every page. Each page works without them.
"use strict";

const DOUBLE_CLICK_MS = 3000;

function enhance(root) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const field of root.querySelectorAll("[data-time-zone]")) {
    const offered = !field.options || [...field.options].some((option) => option.value === zone);
    if (zone && offered && !field.value) field.value = zone;
  }
  for (const button of root.querySelectorAll("[data-copy], [data-reveal]")) button.hidden = false;
  for (const link of root.querySelectorAll("a[data-return]")) {
    link.search = new URLSearchParams({ next: location.pathname + location.search });
  }
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // A site on plain HTTP has no clipboard API.
    if (!document.execCommand("copy")) return;
  }
  button.querySelector("span").textContent = button.dataset.copied;
}

document.addEventListener("click", ({ target }) => {
  closeMenus(target);
  const copier = target.closest("[data-copy]");
  if (copier) copy(copier);
  if (target === notSent) notSent.hidden = true;
});

document.addEventListener("change", ({ target }) => {
  const reveal = target.closest("[data-reveal]");
  if (reveal) {
    document.getElementById(reveal.dataset.reveal).type = target.checked ? "text" : "password";
  }
});

document.addEventListener("focusin", ({ target }) => closeMenus(target));

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  document.querySelector("details.menu[open] > summary")?.focus();
  closeMenus(null);
});

const sentAt = new WeakMap();
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-once]")) return;
  if (event.timeStamp - (sentAt.get(form) ?? -Infinity) < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt.set(form, event.timeStamp);
});

const notSent = document.getElementById("not-sent");
const usualReason = notSent.textContent;

function sayNotSent(reason = usualReason) {
  notSent.textContent = reason;
  notSent.hidden = false;
}

// The site's own refusal says why. A proxy's is not JSON.
function reasonIn(xhr) {
  const isJson = xhr.getResponseHeader("Content-Type") === "application/json";
  return isJson && [403, 503].includes(xhr.status) ? JSON.parse(xhr.responseText).detail : undefined;
}

// htmx drops a failed request silently. A poll will try again, but a person must be told.
for (const name of ["sendError", "responseError", "timeout", "afterRequest"]) {
  document.addEventListener(`htmx:${name}`, ({ detail }) => {
    const asked = detail.requestConfig?.triggeringEvent?.type;
    if (detail.requestConfig?.verb === "get" || !["submit", "click"].includes(asked)) return;
    if (name !== "afterRequest") sayNotSent(reasonIn(detail.xhr));
    else if (detail.successful) notSent.hidden = true;
  });
}

document.addEventListener("htmx:load", ({ target }) => enhance(target));

enhance(document);
document.querySelector("main [aria-invalid=true]")?.focus();
