// Try: which keywords does an article get, by each method?

import { get, post } from "./api.js";
import { onMarkClick, revealCurrent, selectedPhrase, showArticle, styleMarks } from "./article.js";
import { bar, byId, fill, make, score, turns } from "./elements.js";
import { explanation } from "./why.js";
import { say } from "./words.js";

const SELECTION_PAUSE_MS = 250;

const [form, title, text, method, count, shown] = ["form", "title", "text", "method", "k", "article"].map((name) =>
  byId(`try-${name}`),
);
const [extracting, explaining] = [turns(), turns()];

let methods = [];
let article = null;
/** For each method, its keywords or its error. */
let results = new Map();
/** The phrase that is being explained. */
let asked = null;
let hasDictionary = false;

export async function show(tasks) {
  hasDictionary = tasks.dictionary;
  const model = await get("model");
  const isFirst = !methods.length;
  const chosen = model.methods.includes(method.value) ? method.value : model.options.method;
  methods = model.methods;
  fill(method, methods.map((name) => make("option", { value: name, selected: name === chosen }, methodName(name))));
  if (isFirst && model.options.k) count.value = Math.min(model.options.k, count.max);
  // The dictionary or the model may have changed since the results were made.
  if (article) return extract();
  draw();
}

const methodName = (name) => say(`method.${name}`, {}, name);
const options = (name) => ({ method: name, k: Number(count.value), threshold: null });
const keywords = () => results.get(method.value)?.keywords ?? [];

async function submit() {
  if (!title.value.trim() && !text.value.trim()) return text.focus();
  [article, asked] = [{ title: title.value, text: text.value }, null];
  await extract();
  byId("try").focus({ preventScroll: true });
}

async function extract() {
  // Until the methods are known, `show` is still at work, and will come back here.
  if (!methods.length || !count.reportValidity()) return;
  const isLatest = extracting();
  const ask = (name) => post("extract", { ...article, options: { ...options(name), spans: true } });
  const answers = await Promise.all(methods.map((name) => ask(name).catch((error) => ({ error }))));
  if (!isLatest()) return;
  results = new Map(methods.map((name, index) => [name, answers[index]]));
  const { error } = results.get(method.value);
  if (error) throw error;
  draw();
  await explain(asked ?? keywords()[0]?.text ?? null);
}

function edit() {
  extracting();
  [article, results] = [null, new Map()];
  draw();
  explain(null);
  text.focus();
}

function draw() {
  form.hidden = Boolean(article);
  byId("try-result").hidden = byId("compare").hidden = !article;
  byId("try-empty").textContent = keywords().length ? "" : say(article ? "noKeywords" : "pasteFirst");
  if (article) showArticle(shown, article, keywords());
  fill(byId("compare-rows"), methods.filter((name) => results.has(name)).map(comparison));
  drawKeywords();
}

function drawKeywords() {
  // Only the forest's scores are probabilities. The others are drawn against their best.
  const full = method.value === "forest" ? 1 : keywords()[0]?.score;
  const row = (keyword) => {
    const name = make("span.text", {}, keyword.text, keyword.name && make("small", {}, keyword.name));
    const parts = [name, bar(keyword.score / full), make("span.number", {}, score(keyword.score))];
    const item = make("li", {}, make("button.pick", { onclick: () => pick(keyword.text) }, parts));
    item.dataset.phrase = keyword.text;
    return item;
  };
  fill(byId("try-keywords"), keywords().map(row));
}

function comparison(name) {
  const { keywords: found, error } = results.get(name);
  const chip = ({ text: phrase, score: value }) => {
    const onclick = () => {
      method.value = name;
      draw();
      return pick(phrase);
    };
    const isShared = keywords().some((keyword) => keyword.text === phrase);
    return make(`button.chip${isShared ? ".shared" : ""}`, { onclick, title: score(value) }, phrase);
  };
  const cell = error ? make("span.note", {}, error.message) : found.map(chip);
  return make("tr", {}, make("th", { scope: "row" }, methodName(name)), make("td", {}, cell));
}

async function pick(term) {
  await explain(term);
  revealCurrent(shown);
}

async function explain(term) {
  const isLatest = explaining();
  asked = term;
  styleMarks(shown, (phrase) => (phrase === term ? "current" : ""));
  for (const item of byId("try-keywords").children) item.classList.toggle("current", item.dataset.phrase === term);
  const answer = term && (await post("explain", { ...article, term, options: options(method.value) }));
  if (!isLatest()) return;
  byId("why").hidden = !answer;
  if (answer) fill(byId("why"), explanation(answer, hasDictionary && extract));
}

form.onsubmit = (event) => {
  event.preventDefault();
  return submit();
};
form.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
};
byId("try-sample").onclick = () => {
  [title.value, text.value] = [say("sampleTitle"), say("sampleText")];
  return submit();
};
byId("try-edit").onclick = edit;
byId("try-new").onclick = () => {
  form.reset();
  edit();
};
method.onchange = count.onchange = () => article && extract();
onMarkClick(shown, explain);

let pause;
document.addEventListener("selectionchange", () => {
  clearTimeout(pause);
  pause = setTimeout(() => {
    const selected = article && selectedPhrase(shown);
    if (selected && selected.text !== asked) explain(selected.text);
  }, SELECTION_PAUSE_MS);
});
