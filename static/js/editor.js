// The box that posts are written in, and its toolbar. The other writing scripts build on `editor`.
"use strict";

const editor = (() => {
  const box = document.querySelector(".editor");
  const text = box.querySelector("textarea");
  const [toolbar, moreTools] = box.querySelectorAll("[role=toolbar]");

  // Typed as if by hand, since setting the value would empty the browser's undo history.
  function replace(start, end, typed, from = typed.length, to = from) {
    text.focus();
    text.setSelectionRange(start, end);
    const command = typed || start === end ? "insertText" : "delete";
    const isTyped = document.activeElement === text && document.execCommand(command, false, typed);
    if (!isTyped) text.setRangeText(typed, start, end);
    text.setSelectionRange(start + from, start + to);
    text.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // What it takes for text put at `at` to start a paragraph.
  function gap(at) {
    const before = text.value.slice(0, at);
    return before ? "\n\n".slice(before.match(/\n{0,2}$/)[0].length) : "";
  }

  function post(path, values, isWanted = (reply) => reply.ok) {
    const body = new FormData();
    body.set("csrfmiddlewaretoken", text.form.csrfmiddlewaretoken.value);
    for (const [name, value] of Object.entries(values)) body.set(name, value);
    // A picture is given time to travel at 50 KB a second.
    const extraMs = Math.ceil((values.picture?.size ?? 0) / 50);
    const options = { method: "POST", body, headers: { "HX-Request": "true" } };
    return fetchInTime(box.dataset.address + path, options, extraMs).then(
      (reply) => (isWanted(reply) && !reply.headers.has("HX-Redirect") ? reply : null),
      () => null,
    );
  }

  function say(words, tone = "info") {
    const note = Object.assign(document.createElement("p"), { className: `callout ${tone}`, textContent: words });
    box.querySelector(".editor-note").replaceChildren(...(words ? [note] : []));
  }

  // The selection, less the spaces at its ends: a marker beside a space is no marker.
  function selection() {
    const picked = text.value.slice(text.selectionStart, text.selectionEnd);
    const start = text.selectionStart + picked.length - picked.trimStart().length;
    return { start, end: start + picked.trim().length, picked: picked.trim() };
  }

  function wrap(open, close = open) {
    const { start, end, picked } = selection();
    const [before, after] = [text.value.slice(0, start), text.value.slice(end)];
    // Two stars are bold, and not italics to be taken off.
    const isBold = open === "*" && before.match(/\**$/)[0].length === 2;
    if (before.endsWith(open) && after.startsWith(close) && !isBold) {
      replace(start - open.length, end + close.length, picked, 0, picked.length);
    } else {
      replace(start, end, open + picked + close, open.length, open.length + picked.length);
    }
  }

  // Markdown's markers stop at a paragraph's end, and BBCode's do not.
  const inline = (marker, tag) => () =>
    selection().picked.includes("\n") ? wrap(`[${tag}]`, `[/${tag}]`) : wrap(marker);

  const actions = {
    bold: inline("**", "b"),
    italic: inline("*", "i"),
    spoiler: inline("||", "spoiler"),
    quote: () => wrap("[quote]", "[/quote]"),
    link() {
      const { start, end, picked } = selection();
      if (/^https?:\/\/\S+$/.test(picked)) return replace(start, end, `[](${picked})`, 1);
      const typed = `[${picked}](https://)`;
      return picked ? replace(start, end, typed, picked.length + 3, typed.length - 1) : replace(start, end, typed, 1);
    },
    list() {
      const start = text.value.slice(0, text.selectionStart).lastIndexOf("\n") + 1;
      const end = `${text.value}\n`.indexOf("\n", selection().end);
      const lines = text.value.slice(start, end).split("\n");
      const isList = lines.every((line) => line.startsWith("- "));
      replace(start, end, lines.map((line) => (isList ? line.slice(2) : `- ${line}`)).join("\n"));
    },
    vote() {
      const { start, end, picked } = selection();
      // A paragraph of its own, out of reach of a `>` quote above it (C12).
      const opening = `${gap(start)}**${text.form.querySelector("[data-reads-votes]").dataset.readsVotes} ${picked}`;
      replace(start, end, `${opening}**`, opening.length);
    },
    more(button) {
      button.ariaExpanded = moreTools.hidden;
      moreTools.hidden = !moreTools.hidden;
    },
    // A second colour replaces the first, and the same one takes it off.
    colour({ value }) {
      const { start, end, picked } = selection();
      const open = `[color=${value}]`;
      const old = text.value.startsWith("[/color]", end) && text.value.slice(0, start).match(/\[color=[^\]]*\]$/)?.[0];
      if (!old || old === open) return wrap(open, "[/color]");
      replace(start - old.length, end, open + picked, open.length, open.length + picked.length);
    },
    // An empty table, or the selected lines as rows. A spreadsheet parts its cells with tabs.
    table({ dataset: { heading } }) {
      const { selectionStart: start, selectionEnd: end } = text; // untrimmed: the first cell may be empty
      const lines = selection().picked ? text.value.slice(start, end).split("\n").filter(Boolean) : [`${heading}\t${heading}`, "\t", "\t"];
      const rows = lines.map((line) => line.replaceAll("|", "\\|").split("\t"));
      const columns = Array.from({ length: Math.max(...rows.map((row) => row.length)) });
      rows.splice(1, 0, columns.map(() => "---"));
      const typed = rows.map((row) => `| ${columns.map((_, at) => row[at] ?? "").join(" | ")} |`).join("\n");
      const lead = gap(start);
      replace(start, end, `${lead}${typed}\n\n`, lead.length + 2, lead.length + 2 + rows[0][0].length);
    },
  };

  toolbar.hidden = false;
  for (const tools of [toolbar, moreTools]) {
    // The box keeps the focus, and so a phone keeps its keyboard.
    tools.addEventListener("mousedown", (event) => event.preventDefault());
    tools.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      actions[button?.dataset.action]?.(button);
    });
    tools.addEventListener("keydown", step);
  }

  function step(event) {
    const buttons = [...event.currentTarget.querySelectorAll("button")].filter((button) => button.offsetParent);
    const at = buttons.indexOf(event.target);
    const to = { ArrowRight: (at + 1) % buttons.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    buttons.at(to).focus();
  }

  text.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
    const action = { b: actions.bold, i: actions.italic, k: actions.link, Enter: () => text.form.requestSubmit() }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });

  return { box, text, words: box.dataset, actions, replace, gap, post, say };
})();
