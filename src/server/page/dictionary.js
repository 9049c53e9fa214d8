// Dictionary: which of the proposed terms are real?

import { decideTerm, get } from "./api.js";
import { markedSentence } from "./article.js";
import { byId, fill, keepFocus, make, setProgress, setStatus, turns, votes } from "./elements.js";
import { say } from "./words.js";

/** A file of proposals can be long, so the list holds this many rows on either side of the cursor. */
const REACH = 500;
const MOST_EXAMPLES = 4;
/** A row has room for little of its example, which must include the term. */
const LEAD_IN_CHARS = 12;

const [view, list, status, typed] = ["dictionary", "term-list", "term-status", "term-typed"].map(byId);
const fetchingExamples = turns();

let proposals = [];
let cursor = 0;
/** The first proposal in the list. */
let first = 0;
/** Decisions go to the server one at a time and in order, while the reader moves on. */
let saving = Promise.resolve();
let unsaved = 0;

export async function show() {
  await saving;
  ({ proposals } = await get("dictionary"));
  view.classList.add("ready");
  byId("term-empty").hidden = proposals.length > 0;
  byId("term-card").hidden = !proposals.length;
  cursor ||= Math.max(0, proposals.findIndex((proposal) => !proposal.status));
  drawList();
  await focus(cursor);
}

export const keys = {
  y: () => decide(cursor, "accepted"),
  n: () => decide(cursor, "rejected"),
  arrowdown: () => focus(cursor + 1),
  arrowup: () => focus(cursor - 1),
  j: () => focus(cursor + 1),
  k: () => focus(cursor - 1),
};

function drawList() {
  first = Math.max(0, cursor - REACH);
  fill(list, proposals.slice(first, cursor + REACH).map((_, offset) => row(first + offset)));
  drawProgress();
}

function drawProgress() {
  const done = proposals.filter((proposal) => proposal.status).length;
  byId("term-count").textContent = say("reviewed", { done, total: proposals.length });
  setProgress(byId("term-progress"), done, proposals.length);
}

function nearTerm(example, term) {
  const before = Array.from(example.slice(0, Math.max(0, example.indexOf(term))));
  return before.length > LEAD_IN_CHARS ? `…${Array.from(example).slice(before.length - LEAD_IN_CHARS).join("")}` : example;
}

function row(index) {
  const { term, aliases, count, example, status: state, fault } = proposals[index];
  const pick = make(
    "button.pick",
    { onclick: () => focus(index) },
    make("span.text", {}, term, aliases.length > 0 && make("small", {}, aliases.join(", "))),
    fault && make("span.status.bad", { title: fault }, say("notSaved", { cause: "" })),
    make("span.note.clipped", {}, example && nearTerm(example, term)),
    make("span.number", { title: say("occurrences") }, count?.toString()),
  );
  return make(`li.${state ?? ""}${index === cursor ? ".current" : ""}`, {}, pick, votes(state, (choice) => decide(index, choice)));
}

const drawRow = (index) => list.children[index - first]?.replaceWith(row(index));

async function focus(index) {
  const [proposal, before] = [proposals[index], cursor];
  if (!proposal) return;
  cursor = index;
  if (!list.children[index - first]) drawList();
  [before, index].forEach(drawRow);
  list.children[index - first].scrollIntoView({ block: "nearest" });
  byId("term-name").textContent = proposal.term;
  fill(byId("term-aliases"), proposal.aliases.map((alias) => aliasChoice(proposal, alias)));
  const isLatest = fetchingExamples();
  drawExamples(proposal, []);
  const { examples } = await get("dictionary/examples", { term: proposal.term });
  if (isLatest()) drawExamples(proposal, examples);
}

/** A mined alias can be wrong where its term is right. */
function aliasChoice(proposal, alias) {
  const unwanted = (proposal.unwanted ??= new Set());
  const onchange = () => unwanted.delete(alias) || unwanted.add(alias);
  const box = make("input", { type: "checkbox", checked: !unwanted.has(alias), onchange });
  return make("label.note", {}, box, say("withAlias", { alias }));
}

function drawExamples({ term, example }, more) {
  // The proposal's own example may be one of the others, cut differently or with its marks normalised.
  const letters = (sentence) => sentence.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");
  const isNew = (sentence) => !example || !letters(sentence).includes(letters(example)) && !letters(example).includes(letters(sentence));
  const sentences = [example, ...more.filter(isNew)].filter(Boolean).slice(0, MOST_EXAMPLES);
  fill(byId("term-examples"), sentences.map((sentence) => make("blockquote", {}, markedSentence(sentence, term))));
}

function decide(index, choice) {
  const proposal = proposals[index];
  if (!proposal) return;
  const aliases = proposal.aliases.filter((alias) => !proposal.unwanted?.has(alias));
  send(proposal.term, choice, aliases, (fault) => {
    // The next decision's message replaces this one's, so a failure also stays in its row.
    Object.assign(proposal, { fault, status: fault ? proposal.status : choice });
    drawRow(index);
    drawProgress();
  });
  return focus(Math.min(index + 1, proposals.length - 1));
}

/** A row changes only once the server has confirmed the decision. */
function send(term, choice, aliases, settled) {
  unsaved++;
  saving = saving.then(async () => {
    try {
      setStatus(status, await decideTerm(term, choice, aliases), "good");
      settled(null);
    } catch (error) {
      setStatus(status, `${term}: ${error.message}`, "bad");
      settled(error.code === "not_live" ? null : error.message);
    }
    unsaved--;
  });
}

byId("term-accept").onclick = keys.y;
byId("term-reject").onclick = keys.n;
byId("term-add").onsubmit = (event) => {
  event.preventDefault();
  const term = typed.value.trim();
  typed.value = "";
  send(term, "accepted", [], (fault) => fault && (typed.value ||= term));
};
keepFocus(view);
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
