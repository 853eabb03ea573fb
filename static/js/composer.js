// The composer: its draft, what a post will count as, and quotes.
"use strict";

(() => {
  const composer = document.getElementById("composer");
  const text = document.getElementById("text");
  const hint = document.getElementById("vote-hint");
  const { base, reader } = document.querySelector(".talk").dataset;

  function post(path, values) {
    const body = new URLSearchParams({ ...values, csrfmiddlewaretoken: composer.csrfmiddlewaretoken.value });
    return fetch(base + path, { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true });
  }

  // The draft outlives a reload or an expired sign-in, but not the tab: it may be a secret

  const draft = `draft ${reader} ${base}`;
  let sending = null;
  let hinting = null;

  function keep() {
    if (text.value) sessionStorage.setItem(draft, text.value);
    else sessionStorage.removeItem(draft);
    clearTimeout(hinting);
    hinting = setTimeout(sayWhatItCountsAs, 600);
  }

  async function sayWhatItCountsAs() {
    const asked = text.value;
    const mayVote = composer.querySelector("[data-reads-votes]") && /\*\*|__|\[(b|v)/i.test(asked);
    const reply = mayVote && (await post("send/", { text: asked, preview: "vote" }).catch(() => null));
    const html = reply && reply.ok && !reply.redirected ? await reply.text() : "";
    if (text.value === asked) hint.innerHTML = html.trim();
  }

  if (reader) {
    const saved = sessionStorage.getItem(draft) ?? "";
    if (!text.value.includes(saved)) text.value = text.value ? `${saved}\n\n${text.value}` : saved;
    text.addEventListener("input", keep);
  }
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) composer.requestSubmit();
  });
  composer.addEventListener("htmx:beforeRequest", () => {
    sending = text.value;
    clearTimeout(hinting);
    hint.replaceChildren();
  });
  composer.addEventListener("sent", () => {
    // Whatever was typed while it was on its way is the start of the next post.
    if (text.value.startsWith(sending)) text.value = text.value.slice(sending.length).trimStart();
    keep();
  });

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-quote]");
    if (!link) return;
    event.preventDefault();
    const reply = await fetch(link.href, { headers: { "HX-Request": "true" } });
    if (!reply.ok) return;
    text.value = [text.value.trimEnd(), await reply.text()].filter(Boolean).join("\n\n");
    text.focus();
    text.setSelectionRange(text.value.length, text.value.length);
    keep();
  });
})();
