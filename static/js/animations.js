// Plays the animations in posts. Without this script each is still, with a link that plays it.
"use strict";

(() => {
  const words = document.currentScript.dataset;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const addresses = new WeakMap();

  // A browser may refuse storage. Then a pause lasts for this page only.
  let isPaused = false;
  try {
    isPaused = "animationsPaused" in sessionStorage;
  } catch {}

  function set(button, plays) {
    const picture = button.previousElementSibling;
    const { still, playing } = addresses.get(button);
    picture.src = plays ? playing : still;
    button.textContent = plays ? words.pause : words.play;
    button.ariaLabel = `${button.textContent}: ${picture.alt}`;
    button.classList.toggle("playing", plays);
  }

  function stopAll() {
    for (const button of document.querySelectorAll(".animation > .playing")) set(button, false);
  }

  function press({ currentTarget: button }) {
    if (!button.classList.contains("playing")) return set(button, true);
    stopAll();
    isPaused = true;
    try {
      sessionStorage.animationsPaused = "";
    } catch {}
  }

  function start() {
    for (const link of document.querySelectorAll(".animation > a")) {
      const button = Object.assign(document.createElement("button"), { type: "button" });
      addresses.set(button, { still: link.previousElementSibling.src, playing: link.href });
      button.addEventListener("click", press);
      link.replaceWith(button);
      set(button, !(isPaused || calm.matches || button.closest("blockquote")));
    }
  }

  calm.addEventListener("change", () => calm.matches && stopAll());
  document.addEventListener("htmx:afterSettle", start);
  start();
})();
