// Keeps a draft in the browser, where it outlives a closed tab and needs no connection.
//
// It may be a secret. So its name says nothing, and it is encrypted with a key that only its
// author's own page carries: once they are signed out, in whatever way, nobody can open it.
// A browser has no encryption for a site on plain HTTP; there it is only kept out of sight.
"use strict";

function draftStore(name, seal) {
  const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
  const slot = `draft ${name}`;
  const bytes = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
  const hex = (data) => [...new Uint8Array(data)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const key = crypto.subtle?.importKey("raw", bytes(seal), "AES-GCM", false, ["encrypt", "decrypt"]);
  let mine = null; // what this tab last read or wrote
  let turn = 0;

  async function sealed(draft) {
    const plain = new TextEncoder().encode(JSON.stringify(draft));
    const iv = crypto.getRandomValues(new Uint8Array(12));
    const data = key ? await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await key, plain) : plain;
    return `${Date.now()} ${hex(iv)} ${hex(data)}`;
  }

  async function opened(stored) {
    const [iv, data] = stored.split(" ").slice(1).map(bytes);
    const plain = key ? await crypto.subtle.decrypt({ name: "AES-GCM", iv }, await key, data) : data;
    return JSON.parse(new TextDecoder().decode(plain));
  }

  async function load() {
    try {
      for (const [each, stored] of Object.entries(localStorage)) {
        if (each.startsWith("draft ") && Date.now() - parseInt(stored, 10) > KEPT_MS) localStorage.removeItem(each);
      }
      // This tab's own comes first, so that two tabs keep two drafts.
      mine = sessionStorage.getItem(slot) ?? localStorage.getItem(slot);
      return mine && (await opened(mine));
    } catch {
      return null; // Storage is turned off, or the site's key has changed.
    }
  }

  // False if the browser would not keep it.
  async function save(draft) {
    const thisTurn = ++turn;
    try {
      if (!draft.text.trim()) {
        sessionStorage.removeItem(slot);
        if (localStorage.getItem(slot) === mine) localStorage.removeItem(slot);
        return true;
      }
      const stored = await sealed(draft);
      if (thisTurn !== turn) return true;
      mine = stored;
      for (const storage of [sessionStorage, localStorage]) storage.setItem(slot, stored);
      return true;
    } catch {
      return false;
    }
  }

  return { load, save };
}
