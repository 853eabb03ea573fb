// Reacting without leaving the game page.
"use strict";

(() => {
  const form = document.getElementById("reacting");
  if (!form) return;
  const linkOf = (element) => element.closest(".post")?.querySelector(".react");
  const chip = (post, emoji) => post.querySelector(`[id^="reactions-"] > [value="${emoji}"]`);

  // The set to pick from

  function closeSet() {
    const set = document.querySelector(".reaction-set");
    if (!set) return;
    const link = linkOf(set);
    link.ariaExpanded = false;
    if (set.contains(document.activeElement)) link.focus({ preventScroll: true });
    set.remove();
  }

  function openSet(link) {
    const post = link.closest(".post");
    const set = document.getElementById("reaction-set").content.firstElementChild.cloneNode(true);
    set.querySelector("a").href = link.href;
    for (const button of set.querySelectorAll("button")) {
      button.formAction = new URL("../react/", link.href);
      if (chip(post, button.value)?.name !== "take_back") continue;
      button.name = "take_back";
      button.ariaPressed = true;
    }
    post.append(set);
    link.ariaExpanded = true;
    set.firstElementChild.focus();
  }

  document.addEventListener("click", (event) => {
    if (event.target.closest(".reaction-set")) return;
    const link = event.target.closest(".react");
    const wasOpen = link?.ariaExpanded === "true";
    closeSet();
    // For whoever cannot post just now it stays a link, to the names.
    if (!link || document.querySelector(".composer-note:is(.closed, .used-up)")) return;
    event.preventDefault();
    if (!wasOpen) openSet(link);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeSet());

  // Sending

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { name, value, formAction } = event.submitter;
    const body = new URLSearchParams({ [name]: value, csrfmiddlewaretoken: form.csrfmiddlewaretoken.value });
    // The poll keeps the composer's phase and promise of namelessness up to date, and not this form's.
    for (const field of document.querySelectorAll("#composer-state > input")) body.set(field.name, field.value);
    closeSet();
    const headers = { "HX-Request": "true" };
    const reply = await fetchInTime(formAction, { method: "POST", body, headers }).catch(() => null);
    if (reply?.status === 204) notSent.hidden = true;
    else sayNotSent(reply?.status === 409 ? await reply.text() : undefined);
    htmx.trigger(document.body, "refresh");
  });

  // A poll replaces the buttons, and the focus stays where it was

  let focused = null;
  document.addEventListener("htmx:oobBeforeSwap", ({ detail: { target } }) => {
    if (!target.matches(".reactions") || !target.contains(document.activeElement)) return;
    focused = { post: target.closest(".post"), emoji: document.activeElement.value };
  });
  document.addEventListener("htmx:oobAfterSwap", () => {
    if (focused) (chip(focused.post, focused.emoji) ?? linkOf(focused.post))?.focus({ preventScroll: true });
    focused = null;
  });
})();
