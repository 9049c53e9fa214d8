// Which task is shown, in which language, and who gets the keys?

import { get, setToken } from "./api.js";
import * as dictionary from "./dictionary.js";
import { byId } from "./elements.js";
import * as label from "./label.js";
import * as trial from "./try.js";
import { language, say, switchLanguage } from "./words.js";

const TASKS = { try: trial, label, dictionary };
const HEALTH_INTERVAL_MS = 10_000;
/** Only these repeat when held down: a held Y would accept terms that nobody has read. */
const REPEATING = ["arrowdown", "arrowup", "j", "k"];

const taskName = () => Object.keys(TASKS).find((name) => location.hash === `#${name}`) ?? "try";

function translate() {
  document.documentElement.lang = language() === "zh" ? "zh-CN" : "en";
  for (const element of document.querySelectorAll("[data-say]")) element.textContent = say(element.dataset.say);
  for (const element of document.querySelectorAll("[data-hint]")) {
    element.placeholder = element.ariaLabel = say(element.dataset.hint);
  }
}

async function checkHealth() {
  const { faults, tasks } = await get("health");
  byId("stale").hidden = !faults.length;
  byId("stale").textContent = say("stale", { faults: faults.join("; ") });
  return tasks;
}

async function route() {
  if (location.hash.startsWith("#token=")) {
    setToken(location.hash.slice("#token=".length));
    history.replaceState(null, "", location.pathname);
  }
  const name = taskName();
  byId("token").hidden = true;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  for (const view of document.querySelectorAll("main")) view.hidden = view.id !== name;
  scrollTo(0, 0);
  byId(name).focus({ preventScroll: true });
  const tasks = await checkHealth();
  byId(name).classList.toggle("off", tasks[name] === false);
  if (tasks[name] !== false) await TASKS[name].show(tasks);
}

function press(event) {
  const key = event.key?.toLowerCase();
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
  if (isTyping && key === "escape" && !event.isComposing) byId(taskName()).focus({ preventScroll: true });
  const isForControl = isTyping || (key === "enter" && event.target.matches("button, a"));
  const act = TASKS[taskName()].keys?.[key];
  if (!act || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat || REPEATING.includes(key)) act();
}

byId("language").onclick = () => {
  switchLanguage();
  translate();
  return route();
};
byId("token").onsubmit = (event) => {
  event.preventDefault();
  setToken(byId("token-text").value);
  return route();
};
addEventListener("hashchange", route);
addEventListener("keydown", press);
// Any request that fails ends up here. The message stays until the reader does something else.
addEventListener("unhandledrejection", (event) => {
  Object.assign(byId("failure"), { hidden: false, textContent: event.reason.message });
  // Only the page's own bugs belong in the console.
  if (event.reason.code) event.preventDefault();
});
for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (byId("failure").hidden = true), true);
// A server that is down is reported when something is asked of it.
setInterval(() => checkHealth().catch(() => {}), HEALTH_INTERVAL_MS);

translate();
route();
