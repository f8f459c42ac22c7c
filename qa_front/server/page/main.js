// Keeps the fields, the address and the result in step with each other, and with the server.

import {FIELDS, addressOf, endEditing, fromAddress, keepInAddress} from "./address.js";
import {EXAMPLES} from "./examples.js";
import {$, make, show} from "./view.js";

// In milliseconds.
const SLOW = 250; // when style.css has hidden the last result
const WATCH_EVERY = 1000;
const GIVE_UP = 10_000;

const SPEAKER = /^(user|human|assistant|ai|bot)\s*:\s*/i;

const typed = () => Object.fromEntries(FIELDS.map(name => [name, $(name).value]));

// Only a change is announced by a screen reader.
function say(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

class Refusal extends Error {} // unlike other failures, not worth another try

function turnsOf(text) {
  if (/^\s*\[\s*["{\]]/.test(text)) {
    try {
      return JSON.parse(text);
    } catch {
      throw new Refusal("The earlier conversation starts like JSON, but is not valid JSON.");
    }
  }
  return text.split("\n").map(line => line.trim()).filter(Boolean).map(line => ({
    role: /^(assistant|ai|bot)$/i.test(line.match(SPEAKER)?.[1]) ? "assistant" : "user",
    content: line.replace(SPEAKER, ""),
  }));
}

async function explanationOf({question, history, today}, signal) {
  const response = await fetch("explain", {
    method: "POST",
    headers: {"Content-Type": "application/json"},
    body: JSON.stringify({question, history: turnsOf(history), today, draw: true}),
    signal: AbortSignal.any([signal, AbortSignal.timeout(GIVE_UP)]),
  });
  const body = await response.json();
  if (response.ok) return body;
  throw body.detail && response.status <= 500 ? new Refusal(`Cannot analyse this: ${body.detail}.`) : new Error();
}

let request = new AbortController();
let retry = false;

async function refresh() {
  request.abort();
  const {signal} = request = new AbortController();
  const asked = typed(), empty = !asked.question.trim();
  retry = false;
  document.title = empty ? "qa-front" : `${asked.question.trim().slice(0, 60)} · qa-front`;
  $("welcome").hidden = !empty;
  $("result").ariaBusy = "true";
  const slow = setTimeout(() => signal.aborted || say("waiting", "Analysing…"), SLOW);
  let result = null, error = "";
  try {
    if (!empty) result = await explanationOf(asked, signal);
  } catch (failure) {
    if (signal.aborted) return;
    retry = !(failure instanceof Refusal);
    error = retry ? "No answer came for this message. Trying again…" : failure.message;
  } finally {
    clearTimeout(slow);
  }
  if (signal.aborted) return;
  say("waiting", "");
  say("error", error);
  $("result").ariaBusy = "false";
  $("result").hidden = true;
  if (result) show(result, asked);
}

let fingerprint;

async function watchServer() {
  const health = await fetch("health", {signal: AbortSignal.timeout(GIVE_UP)})
    .then(response => response.ok ? response.json() : null)
    .catch(() => null);
  say("server-error", health ? "" : "The server is not answering. Is qa-front serve still running?");
  if (health) {
    say("rules-error", health.rules_error ? `${health.rules_error}. The last good rules are still in use.` : "");
    if (retry || (fingerprint && fingerprint !== health.fingerprint)) refresh();
    fingerprint = health.fingerprint;
  }
  keepInAddress(typed());
  setTimeout(watchServer, WATCH_EVERY);
}

function edited() {
  say("error", "");
  keepInAddress(typed());
  refresh();
}

function followAddress() {
  const given = fromAddress();
  for (const name of FIELDS) $(name).value = given[name];
  $("context").open = Boolean(given.history || given.today);
  history.replaceState(null, "", addressOf(typed())); // without what a field refused, such as a date that is none
  endEditing();
  edited();
}

$("examples").append(...EXAMPLES.map(example => make(
  "li", {}, make("a", {href: addressOf(example)}, make("small", {}, example.shows), example.question),
)));
$("now").addEventListener("click", () => {
  const now = new Date();
  $("today").valueAsNumber = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  edited();
});
document.forms[0].addEventListener("input", edited);
document.forms[0].addEventListener("beforeinput", ({target}) => {
  // Typing over the whole text starts another question.
  if (target.value && target.selectionEnd - target.selectionStart === target.value.length) endEditing();
});
document.forms[0].addEventListener("change", endEditing);
document.forms[0].addEventListener("submit", event => event.preventDefault());
addEventListener("popstate", () => {
  // A link that was followed is about to go, and the keyboard's focus with it.
  if (document.activeElement.matches("a")) $("question").focus();
  followAddress();
});
followAddress();
watchServer();
