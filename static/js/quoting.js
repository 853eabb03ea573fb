// Quotes go straight into the draft, which follows its author from page to page. The reader
// stays where they are, to quote more, and a tray leads to the composer.
"use strict";

(() => {
  const { text } = editor;
  const tray = document.getElementById("quote-tray");
  const [status, pickButton, replyButton] = tray.children;
  const quotes = () => text.value.match(/\[quote=[^\n]* post=\d+\]/g)?.length ?? 0;
  let picked = null;
  let waiting = false; // there is a quote that its author has not yet come down to
  let failed = false;

  function draw() {
    const count = tray.dataset.count.replace("%s", quotes());
    pickButton.hidden = !picked;
    replyButton.hidden = !waiting || Boolean(picked);
    status.textContent = failed ? tray.dataset.failed : replyButton.hidden ? "" : count;
    tray.classList.toggle("open", Boolean(picked) || waiting || failed);
  }

  function reply() {
    text.focus();
    text.setSelectionRange(text.value.length, text.value.length);
    text.scrollTop = text.scrollHeight;
  }

  async function quote(post, words, goesToReply) {
    const answer = await editor.post(`posts/${post.dataset.number}/quote/`, { words });
    const quoted = await answer?.text();
    const end = text.value.length;
    failed = !quoted;
    if (failed) {
      setTimeout(() => ((failed = false), draw()), 5000);
    } else if (goesToReply || text.form.getBoundingClientRect().top < innerHeight - 100) {
      editor.replace(end, end, text.value.includes(quoted.trim()) ? "" : editor.gap(end) + quoted);
    } else {
      if (!text.value.includes(quoted.trim())) text.value += editor.gap(end) + quoted;
      text.dispatchEvent(new Event("input", { bubbles: true }));
      waiting = true;
    }
    draw();
  }

  // The selected words of one post, less any that it only quotes: those are not its author's.
  function selected() {
    const selection = getSelection();
    if (selection.isCollapsed) return null;
    const range = selection.getRangeAt(0).cloneRange();
    const start = range.startContainer.parentElement.closest(".post-body") ?? range.startContainer.closest?.(".post-body");
    const post = start?.closest(".post[data-number]");
    if (!post?.querySelector("[data-quote]")) return null;
    if (!start.contains(range.endContainer)) range.setEnd(start, start.childNodes.length);
    const around = range.commonAncestorContainer;
    if ((around.closest ? around : around.parentElement).closest("blockquote")) return null;
    const copy = range.cloneContents();
    for (const other of copy.querySelectorAll("blockquote, button")) other.remove();
    for (const block of copy.querySelectorAll("p, li, tr, pre, summary")) block.append("\n");
    const words = copy.textContent.trim();
    return words ? { post, words } : null;
  }

  function quotePicked(event) {
    const { post, words } = picked;
    picked = null;
    getSelection().removeAllRanges();
    quote(post, words, event.detail === 0);
  }

  let settling = null;
  document.addEventListener("selectionchange", () => {
    // A tap clears the selection just before it lands on the button.
    const found = selected();
    clearTimeout(settling);
    settling = setTimeout(() => ((picked = found), draw()), found ? 0 : 300);
  });
  document.addEventListener("click", (event) => {
    const post = event.target.closest("a[data-quote]")?.closest(".post[data-number]");
    if (!post) return;
    event.preventDefault();
    // From the keyboard, the tray is too many stops away.
    if (picked?.post === post) quotePicked(event);
    else quote(post, "", event.detail === 0);
  });
  pickButton.addEventListener("mousedown", (event) => event.preventDefault());
  pickButton.addEventListener("click", quotePicked);
  replyButton.addEventListener("click", reply);
  text.addEventListener("focus", () => ((waiting = false), draw()));
  new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && ((waiting = false), draw())).observe(text);
})();
