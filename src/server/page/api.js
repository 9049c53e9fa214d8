// How does the page talk to the server?

import { byId } from "./elements.js";
import { say } from "./words.js";

const TOKEN = "keyforest-token";
const PATIENCE_MS = 60_000;

export const setToken = (token) => sessionStorage.setItem(TOKEN, token.trim());

export const get = (path, query = {}) => call(`${path}?${new URLSearchParams(query)}`, { method: "GET" });

// Half an emoji, which a selection can leave, is not valid in JSON.
const whole = (_, value) => (typeof value === "string" ? (value.toWellFormed?.() ?? value) : value);

export const post = (path, body) => call(path, { method: "POST", body: JSON.stringify(body, whole) });

const failure = (code, message) => Object.assign(new Error(message), { code });

/** Fails with an error that has the server's `code` and a message for people. */
async function call(path, request) {
  const token = sessionStorage.getItem(TOKEN);
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  let answer;
  try {
    const response = await fetch(`v1/${path}`, { ...request, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    answer = await response.json();
  } catch {
    throw failure("unreachable", say("unreachable"));
  }
  if (!answer.error) return answer;
  const { code, message } = answer.error;
  if (code === "bad_token") byId("token").hidden = false;
  throw failure(code, code === "bad_token" ? say("wrongToken") : message);
}

/** Saves a decision about a term, and gives the sentence that confirms it. */
export async function decideTerm(term, status, aliases = []) {
  const { live, fault } = await post("dictionary", { term, status, aliases });
  if (!live) throw failure("not_live", say("savedNotLive", { fault }));
  return say(`${status}Live`, { term });
}
