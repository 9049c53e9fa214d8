// How are parts of the page made? Strings only ever become text nodes, so a document's markup stays text.

import { say } from "./words.js";

export const byId = (id) => document.getElementById(id);

/** `make("li.current", { onclick }, child, "text")`. Children that are null or false are left out. */
export function make(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes.filter(Boolean));
  fill(element, children);
  return element;
}

export function fill(element, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat()) if (child) fragment.append(child);
  element.replaceChildren(fragment);
}

export function bar(share) {
  const filled = make("span");
  filled.style.width = `${Math.round(100 * Math.min(1, Math.max(0, share || 0)))}%`;
  return make("span.bar", {}, filled);
}

export const score = (value) => value.toFixed(Math.abs(value) < 0.01 ? 3 : 2);

/** The two buttons that accept and reject a row. */
export function votes(status, decide) {
  const vote = (choice, sign, word) => {
    const labels = { title: say(word), ariaLabel: say(word), ariaPressed: String(status === choice) };
    return make(`button.vote.${choice}`, { ...labels, onclick: () => decide(choice) }, sign);
  };
  return [vote("accepted", "✓", "accept"), vote("rejected", "✕", "reject")];
}

export function setStatus(element, text, tone = "") {
  element.textContent = text;
  element.className = `status ${tone}`;
}

export function setProgress(element, done, total) {
  Object.assign(element, { max: total || 1, value: done });
}

/** A clicked button would keep the focus, and take Enter for itself; it would also end a selection. */
export function keepFocus(view) {
  view.addEventListener("mousedown", (event) => {
    if (!event.target.closest("button")) return;
    event.preventDefault();
    view.focus({ preventScroll: true });
  });
}

/** Gives a function that starts a turn, and gives a test of whether that is still the latest. Answers can overtake. */
export function turns() {
  let latest = 0;
  return () => {
    const own = ++latest;
    return () => own === latest;
  };
}
