// How is the server's explanation of a phrase shown?

import { decideTerm } from "./api.js";
import { bar, make, score } from "./elements.js";
import { describeFeature } from "./features.js";
import { say } from "./words.js";

/** The fates that listing the phrase as a term cannot change. */
const BEYOND_DICTIONARY = ["absent", "returned", "duplicate"];

/** With `refresh`, it offers to change the dictionary, and calls that afterwards. */
export function explanation({ verdict, scored }, refresh) {
  const { term, kind, candidate, words, obstacle } = verdict;
  const facts = { words: words.join(" | "), obstacle, rival: candidate?.dropped_for ?? "…" };
  const standing = candidate && { rank: candidate.rank, scored, score: score(candidate.score), count: candidate.count };
  const badge = make(`span.badge.${kind}`, {}, say(kind === "returned" ? "isKeyword" : "isNoKeyword"));
  const features = candidate?.features ?? [];
  const strongest = Math.max(...features.map(({ effect }) => Math.abs(effect)));
  return [
    make("div.toolbar", {}, make("h2.term", {}, term), badge),
    standing && make("p.note", {}, say("standing", standing)),
    kind !== "returned" && make("p", {}, say(`fate.${kind}`, facts, verdict.why)),
    features.map((feature) => effectRow(feature, strongest)),
    refresh && make("div.actions", {}, remedy(verdict, refresh)),
  ];
}

function effectRow(feature, strongest) {
  const { meaning, shown } = describeFeature(feature);
  const isFor = feature.effect >= 0;
  return make(
    `div.effect${isFor ? "" : ".against"}`,
    { title: say(isFor ? "raises" : "lowers") },
    make("span", {}, meaning, make("b", {}, shown)),
    make("span.number", {}, isFor ? "+" : "−"),
    bar(Math.abs(feature.effect) / strongest),
  );
}

function remedy({ term, kind, obstacle }, refresh) {
  const offer = (words, phrase, status) =>
    make("button", { onclick: () => decideTerm(phrase, status).then(refresh) }, say(words));
  if (kind === "returned") return offer("neverKeyword", term, "stop");
  if (kind === "stopped") return offer("liftStop", obstacle, "rejected");
  return !BEYOND_DICTIONARY.includes(kind) && offer("addTerm", term, "accepted");
}
