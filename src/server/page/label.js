// Label: which of the suggestions are right, and what is missing?

import { get, post } from "./api.js";
import { findSpans, onMarkClick, revealCurrent, selectedPhrase, showArticle, styleMarks } from "./article.js";
import { byId, fill, keepFocus, make, score, setProgress, setStatus, votes } from "./elements.js";
import { say } from "./words.js";

const LISTED = 20;

const [view, shown, typed, status, floating] = ["", "-article", "-typed", "-status", "-selection"].map((name) =>
  byId(`label${name}`),
);

let progress = null;
/** The open article, with `choices`: its suggestions and added phrases, each "open", "accepted" or "rejected". */
let article = null;
let cursor = 0;
/** While a save or a change of article is under way, keys would land on an article that the reader has not seen. */
let isBusy = false;
const skipped = new Set();
/** Articles with unsaved decisions, which outlive skipping and going back. */
const drafts = new Map();

export async function show() {
  await (article ? refresh().then(draw) : whileBusy(openNext));
}

export const keys = {
  ...Object.fromEntries(Array.from("123456789", (digit) => [digit, () => toggle(digit - 1)])),
  y: () => decide(cursor, "accepted", 1),
  n: () => decide(cursor, "rejected", 1),
  arrowdown: () => browse(1),
  arrowup: () => browse(-1),
  j: () => browse(1),
  k: () => browse(-1),
  a: () => addSelected() || typed.focus(),
  enter: () => addSelected() || save(),
  s: skip,
  b: back,
};

async function whileBusy(work) {
  if (isBusy) return;
  isBusy = true;
  await work().finally(() => (isBusy = false));
}

async function refresh() {
  progress = await get("labels", { limit: LISTED + skipped.size });
}

async function openNext() {
  await refresh();
  // When only skipped articles are left, their turn has come again.
  if (progress.next.every(({ key }) => skipped.has(key))) skipped.clear();
  await open(progress.next.find(({ key }) => !skipped.has(key))?.key);
}

async function open(key) {
  article = key ? (drafts.get(key) ?? withChoices(await get("labels/article", { key }))) : null;
  [cursor, typed.value] = [0, ""];
  getSelection().removeAllRanges();
  draw();
  scrollTo(0, 0);
  shown.scrollTo(0, 0);
}

function withChoices(found) {
  const { keywords = [], rejected = [] } = found.label ?? {};
  const statusOf = (text) => (keywords.includes(text) ? "accepted" : rejected.includes(text) ? "rejected" : "open");
  const added = [...new Set([...keywords, ...rejected])].filter((text) => !found.suggestions.some((at) => at.text === text));
  const phrases = [...found.suggestions, ...added.map((text) => ({ text, spans: findSpans(found, text) }))];
  return { ...found, replace: Boolean(found.label), choices: phrases.map((at) => ({ ...at, status: statusOf(at.text) })) };
}

function draw() {
  const { labelled, total, recent } = progress;
  view.classList.add("ready");
  byId("label-count").textContent = say("labelled", { labelled, total });
  setProgress(byId("label-progress"), labelled, total);
  byId("label-done").hidden = Boolean(article);
  shown.hidden = byId("label-work").hidden = byId("label-save").disabled = byId("label-skip").disabled = !article;
  byId("label-history").hidden = byId("label-back").disabled = !recent.length;
  fill(byId("label-recent"), recent.slice(0, LISTED).map(recentRow));
  const certainty = article?.certainty != null && say("certainty", { score: score(article.certainty) });
  const about = [article?.id, certainty, article?.label && say("savedBefore")];
  byId("label-about").textContent = about.filter(Boolean).join("  ·  ");
  if (article) drawChoices();
}

function recentRow({ key, heading }) {
  const pick = make("button.pick", { onclick: () => whileBusy(() => open(key)) }, make("span.clipped", {}, heading));
  return make(key === article?.key ? "li.current" : "li", {}, pick);
}

/** Where phrases overlap, the one under the cursor is marked, or else one that is accepted. */
function drawArticle() {
  const current = article.choices[cursor];
  const having = (state) => article.choices.filter((choice) => choice !== current && choice.status === state);
  const marked = [current ?? [], having("accepted"), having("open")].flat();
  showArticle(shown, article, marked);
  const classes = new Map(marked.map((choice) => [choice.text, `${choice.status}${choice === current ? " current" : ""}`]));
  styleMarks(shown, (phrase) => classes.get(phrase));
}

function drawChoices() {
  const row = ({ text, score: value, spans = [], status: state }, index) => {
    const name = make("span.text", {}, text, !spans.length && make("small", {}, say("notInText")));
    const figure = make("span.number", {}, value === undefined ? say("added") : score(value));
    const count = make("span.number", { title: say("occurrences") }, spans.length > 1 && `×${spans.length}`);
    const digit = make("kbd", {}, index < 9 ? `${index + 1}` : "·");
    const pick = make("button.pick", { onclick: () => toggle(index) }, digit, name, count, figure);
    return make(`li.${state}${index === cursor ? ".current" : ""}`, {}, pick, votes(state, (choice) => decide(index, choice)));
  };
  fill(byId("label-choices"), article.choices.map(row));
  drawArticle();
}

function move(step) {
  if (!article) return;
  cursor = Math.max(0, Math.min(article.choices.length - 1, cursor + step));
  drawChoices();
}

/** Only the keys that move also scroll, so that a decision never takes the reader from their place in the text. */
function browse(step) {
  move(step);
  revealCurrent(shown);
}

function decide(index, choice, step = 0) {
  if (isBusy || !article?.choices[index]) return;
  article.choices[index].status = choice;
  drafts.set(article.key, article);
  setStatus(status, say("unsaved"));
  cursor = index;
  move(step);
}

function toggle(index) {
  decide(index, article?.choices[index]?.status === "accepted" ? "open" : "accepted");
}

function add(phrase) {
  const text = phrase.trim().replace(/\s+/g, " ");
  if (isBusy || !article || !text) return;
  const known = article.choices.findIndex((choice) => choice.text.toLowerCase() === text.toLowerCase());
  if (known < 0) article.choices.push({ text, spans: findSpans(article, text) });
  getSelection().removeAllRanges();
  decide(known < 0 ? article.choices.length - 1 : known, "accepted");
}

function addSelected() {
  const selected = selectedPhrase(shown);
  if (selected) add(selected.text);
  return Boolean(selected);
}

function addTyped() {
  add(typed.value);
  typed.value = "";
}

function save() {
  if (isBusy || !article) return;
  addTyped();
  const having = (state) => article.choices.filter((choice) => choice.status === state).map(({ text }) => text);
  const [keywords, rejected] = [having("accepted"), having("rejected")];
  // A second press of Enter must not file the next article as having no keywords.
  if (!keywords.length && having("open").length) return setStatus(status, say("chooseFirst"), "bad");
  return whileBusy(async () => {
    setStatus(status, say("saving"));
    try {
      await post("labels", { key: article.key, keywords, rejected, replace: article.replace });
    } catch (error) {
      const isTaken = error.code === "labelled_already";
      article.replace ||= isTaken;
      return setStatus(status, isTaken ? say("labelledMeanwhile") : say("notSaved", { cause: error.message }), "bad");
    }
    drafts.delete(article.key);
    article.replace = true;
    setStatus(status, say("saved", { keywords: keywords.join(say("listMark")) || say("noKeywords") }), "good");
    await openNext();
  });
}

function skip() {
  if (isBusy || !article) return;
  skipped.add(article.key);
  setStatus(status, "");
  return whileBusy(openNext);
}

function back() {
  const earlier = progress?.recent[progress.recent.findIndex(({ key }) => key === article?.key) + 1];
  return earlier && whileBusy(() => open(earlier.key));
}

byId("label-save").onclick = save;
byId("label-skip").onclick = skip;
byId("label-back").onclick = back;
floating.onclick = addSelected;
byId("label-add").onsubmit = (event) => {
  event.preventDefault();
  if (!addSelected()) addTyped();
  view.focus({ preventScroll: true });
};
keepFocus(view);
onMarkClick(shown, (phrase) => toggle(article.choices.findIndex(({ text }) => text === phrase)));
document.addEventListener("selectionchange", () => {
  const box = selectedPhrase(shown)?.box;
  floating.hidden = !box;
  if (box) Object.assign(floating.style, { left: `${box.left + scrollX}px`, top: `${box.bottom + scrollY + 12}px` });
});
addEventListener("beforeunload", (event) => drafts.size && event.preventDefault());
