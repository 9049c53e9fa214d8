// How is an article shown with phrases marked in it, and what has the reader selected?

import { fill, make } from "./elements.js";

const LONGEST_PHRASE = 200;

/** Each phrase has `text` and `spans`, in code points. Where two overlap, the earlier in the list is marked. */
export function showArticle(element, article, phrases) {
  const part = (tag, field) => article[field].trim() && make(tag, { dir: "auto" }, marked(article[field], field, phrases));
  fill(element, [part("h1", "title"), part("p", "text")]);
}

function marked(text, field, phrases) {
  const characters = Array.from(text);
  const owners = new Int32Array(characters.length).fill(-1);
  phrases.forEach(({ spans = [] }, index) => {
    for (const { start, end } of spans.filter((span) => span.field === field)) {
      if (owners.subarray(start, end).every((owner) => owner < 0)) owners.fill(index, start, end);
    }
  });
  const pieces = [];
  for (let start = 0, end = 1; start < characters.length; end++) {
    if (owners[end] === owners[start]) continue;
    const piece = characters.slice(start, end).join("");
    const mark = owners[start] >= 0 && make("mark", {}, piece);
    if (mark) mark.dataset.phrase = phrases[owners[start]].text;
    pieces.push(mark || piece);
    start = end;
  }
  return pieces;
}

/** Restyles the marks without redrawing them, which would end a selection. */
export function styleMarks(element, classOf) {
  for (const mark of element.querySelectorAll("mark")) mark.className = classOf(mark.dataset.phrase);
}

/** Scrolls to the first of the current marks, unless one of them can be seen already. */
export function revealCurrent(element) {
  const marks = Array.from(element.querySelectorAll("mark.current"));
  const isSeen = (mark) => {
    const { left, top, height } = mark.getClientRects()[0];
    return document.elementFromPoint(left + 2, top + height / 2) === mark;
  };
  if (!marks.some(isSeen)) marks[0]?.scrollIntoView({ block: "nearest", behavior: "smooth" });
}

/** The spans of a phrase that the server has not located, in any letter case, and never inside a Latin word. */
export function findSpans(article, phrase) {
  const edge = (character, guard) => (/\w/.test(character) ? guard : "");
  const literal = phrase.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  const pattern = new RegExp(edge(phrase.at(0), "(?<!\\w)") + literal + edge(phrase.at(-1), "(?!\\w)"), "giu");
  return ["title", "text"].flatMap((field) => {
    let [unit, start] = [0, 0];
    return Array.from(article[field].matchAll(pattern), (match) => {
      start += Array.from(article[field].slice(unit, match.index)).length;
      unit = match.index;
      return { field, start, end: start + Array.from(match[0]).length };
    });
  });
}

export function markedSentence(text, phrase) {
  return marked(text, "text", [{ text: phrase, spans: findSpans({ title: "", text }, phrase) }]);
}

/** The phrase selected inside `element`, without the spaces and stops that a drag picks up, and where it is. */
export function selectedPhrase(element) {
  const selection = getSelection();
  if (selection.isCollapsed || !element.contains(selection.anchorNode) || !element.contains(selection.focusNode)) return null;
  const text = selection.toString().replace(/\s+/g, " ");
  if (text.length > LONGEST_PHRASE) return null;
  const phrase = text.replace(/^[ ,;:!?，。、；：！？]+|[ ,;:!?，。、；：！？]+$/g, "");
  return phrase ? { text: phrase, box: selection.getRangeAt(0).getBoundingClientRect() } : null;
}

export function onMarkClick(element, act) {
  element.addEventListener("click", (event) => {
    const mark = event.target.closest("mark");
    if (mark && getSelection().isCollapsed) act(mark.dataset.phrase);
  });
}
