// What the editor needs of the page around its canvas.

import { receiveDrops } from "./files.js";
import { forgetLastOpened, watch } from "./storage.js";

const KEPT =
  "Your work is kept in this browser, as it was a moment ago. If it stops the editor again, start with a shipped model.";

let asksBeforeLeaving = false;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export function canvas() {
  return element("editor");
}

export function loading() {
  element("remedy").textContent = "";
}

/**
 * Shows the editor, and passes the page's events on to it.
 * @param {() => void} wake asks for a frame
 * @param {string[]} keys the shortcuts that the browser must leave to the editor
 */
export function started(wake, keys) {
  element("notice").hidden = true;
  canvas().focus();
  watch(wake);
  receiveDrops(wake);
  addEventListener("hashchange", wake);
  addEventListener(
    "keydown",
    (event) => {
      // On a French or a Russian keyboard, only a key's place gives its digit or its Latin letter.
      const names = [event.key, event.code.replace(/^(Key|Digit)/, "")];
      const prefix = event.ctrlKey || event.metaKey ? "ctrl+" : "";
      const name = names[/^[a-z]/i.test(event.key) ? 0 : 1] ?? "";
      // Windows reports AltGr as Ctrl+Alt.
      if (!event.altKey && keys.includes(prefix + name.toLowerCase())) event.preventDefault();
    },
    { capture: true },
  );
  // The editor saves in a listener of its own, which has to come first.
  setTimeout(() => {
    addEventListener("beforeunload", (event) => {
      if (asksBeforeLeaving) event.preventDefault();
    });
  });
  // Running out of memory or of stack is no panic, so the editor cannot report it.
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) stopped(String(error), "");
  });
}

/**
 * Says why the editor does not run. Only the first cause is shown, since the others follow from it.
 * @param {string} cause
 * @param {string} remedy is empty if the editor had started
 */
export function stopped(cause, remedy) {
  if (!element("buttons").hidden) return;
  element("heading").textContent = remedy ? "The editor cannot start" : "The editor has stopped";
  element("remedy").textContent = remedy || KEPT;
  element("cause").textContent = cause;
  element("notice").hidden = element("buttons").hidden = false;
  element("afresh").hidden = remedy !== "";
  element("again").onclick = () => location.reload();
  element("afresh").onclick = () => {
    forgetLastOpened();
    location.reload();
  };
}

/**
 * A screen reader cannot see the canvas, so messages are put in the page too.
 * @param {string} text
 */
export function announce(text) {
  if (element("announcer").textContent !== text) element("announcer").textContent = text;
}

/** @param {string} title */
export function setTitle(title) {
  document.title = title;
}

/** @param {boolean} asks */
export function askBeforeLeaving(asks) {
  asksBeforeLeaving = asks;
}

const turns = new MessageChannel();
/** @type {(() => void)[]} */
const waiting = [];
turns.port1.onmessage = () => waiting.shift()?.();

/**
 * Resolves once the browser has had a chance to draw. A timer would be slowed, in a hidden tab to once a second.
 * @returns {Promise<void>}
 */
export function nextTurn() {
  return new Promise((resolve) => {
    waiting.push(resolve);
    turns.port2.postMessage(null);
  });
}

/** The page's address, for a link. */
export function address() {
  return location.origin + location.pathname;
}

/** Takes what follows `#` out of the address, so that a reload shows the work and not the link again. */
export function takeFragment() {
  const fragment = location.hash;
  if (!fragment) return undefined;
  history.replaceState(null, "", location.pathname + location.search);
  return fragment;
}
