// Shows an explanation.

import {addressOf} from "./address.js";

export const $ = id => document.getElementById(id);

// Strings become text nodes, so nothing that is typed is ever read as markup.
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const SMALLEST_PARSE = 0.75; // of its full size; below that it scrolls

const percent = share => `${(100 * share).toFixed(1)}%`;
const named = label => label ?? "no label";
const rows = pairs => pairs.map(([name, value]) => make("tr", {}, make("th", {scope: "row"}, name), make("td", {}, value)));
const orNone = items => items.length ? items : [make("span", {className: "soft"}, "none")];

export function show(result, typed) {
  $("result").hidden = false; // first, as the parse is measured
  showVerdict(result, typed);
  showReading(result);
  showParts(result.parts, typed);
  showHints(result.hints);
  showParse(result.parse_svg);
  showTree(result);
  showEvidence(result);
  showRules(result);
}

function showVerdict(result, typed) {
  $("reason").textContent = result.reason;
  $("label").textContent = named(result.label);
  $("description").textContent = result.label_description ?? "";
  const facts = [
    ["Confidence", percent(result.confidence)],
    ["Form", result.form],
    ["Focus", result.focus],
    ["Decided by", result.decided_by],
  ];
  $("facts").replaceChildren(...facts.filter(([, value]) => value).map(
    ([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value)),
  ));
  const remedy = typed.history.trim() ? "nothing in the one above fills the gap" : "add that above to complete it";
  const incomplete = result.needs_context && result.standalone === result.question;
  $("needs-context").textContent = incomplete ? `This message leans on an earlier conversation; ${remedy}.` : "";
}

function inWords({kind, low, high, inclusive, unit, about}) {
  const [sign, name] = /^\p{Sc}$/u.test(unit) ? [unit, ""] : ["", unit];
  const [from, to] = [low, high].map(end => sign + end?.toLocaleString("en", {maximumSignificantDigits: 15}));
  const [above, below] =
    kind === "date" ? ["on or after", "on or before"] : inclusive ? ["at least", "at most"] : ["more than", "less than"];
  const ends =
    low === null ? `${below} ${to}`
    : high === null ? `${above} ${from}`
    : low === high ? from
    : inclusive ? `${from} to ${to}`
    : `${above} ${from} and ${below} ${to}`;
  return [ends, name, about && `(about “${about}”)`].filter(Boolean).join(" ");
}

function showReading({question, standalone, marked_text, hints, borrowed}) {
  const marked = ({text, range, borrowed}) =>
    make(range ? "mark" : "span", {className: [range && "range", borrowed && "borrowed"].filter(Boolean).join(" ")}, text);
  $("reading-card").hidden = standalone === question && !hints.constraints.length;
  $("reading-title").textContent = standalone === question ? "Ranges" : "Standalone question";
  $("reading").replaceChildren(...marked_text.map(marked));
  $("marks").replaceChildren(
    ...borrowed.map(({words, turn, replaces}) => make(
      "li", {}, marked({text: words, borrowed: true}), ` is from turn ${turn + 1}`,
      replaces && `, in place of “${replaces}”`,
    )),
    ...hints.constraints.map(range => make("li", {}, marked({text: range.text, range: true}), ` means ${inWords(range)}`)),
  );
}

function showParts(parts, typed) {
  $("parts-card").hidden = !parts.length;
  $("parts").replaceChildren(...parts.map(part => make(
    "li", {},
    make("a", {href: addressOf({...typed, question: part.standalone})}, part.standalone),
    make("small", {}, `${part.label ?? part.form}, ${percent(part.confidence)}`),
  )));
}

// The query repeats a word to give it weight.
function counted(query) {
  const counts = new Map();
  for (const word of query.split(" ").filter(Boolean)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].map(([word, count]) => count > 1 ? `${word}\u00a0×${count}` : word);
}

function showHints({constraints, query, ...others}) {
  const texts = Object.entries({...others, query: counted(query)}).map(([name, value]) => [name.replace("_", " "), [value ?? []].flat().join(" · ")]);
  $("hints").replaceChildren(...rows(texts.filter(([, text]) => text)));
}

function showParse(markup) {
  $("parse-card").hidden = !markup;
  $("parse").innerHTML = markup ?? ""; // displaCy has escaped the words, and the page's policy runs no inline script
  const svg = $("parse").firstElementChild;
  if (!svg) return;
  // displaCy leaves room for arcs three times as high as these.
  const {x, y, width, height} = svg.getBBox();
  svg.removeAttribute("width");
  svg.removeAttribute("height");
  svg.setAttribute("viewBox", `${x - 4} ${y - 4} ${width + 8} ${height + 8}`);
  Object.assign(svg.style, {height: "auto", width: "100%", maxWidth: `${width + 8}px`, minWidth: `${SMALLEST_PARSE * width}px`});
}

function showTree({tree, hypernyms}) {
  $("tree-card").hidden = !tree.length;
  $("tree").replaceChildren(...tree.map(line => make(
    "div", {className: line.on_head_path ? "path" : "", style: `padding-left: ${Math.min(line.depth, 12)}em`},
    `${line.label} ${line.words}`,
  )));
  $("hypernyms").replaceChildren(...orNone(hypernyms.map((synset, i) => i ? ` → ${synset}` : synset)));
}

function showEvidence({label, evidence, alternatives}) {
  const role = entry => entry.label === label ? "chosen" : entry.label === alternatives[0]?.label ? "runner-up" : "also weighed";
  const signed = weight => `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(2)}`;
  $("features").replaceChildren(...orNone(evidence.flatMap(entry => [
    make("h4", {}, named(entry.label), make("small", {}, ` ${role(entry)}`)),
    make("table", {}, ...rows(entry.features.map(feature => [signed(feature.weight), feature.name]))),
  ])));
  $("alternatives").replaceChildren(...orNone(rows(alternatives.map(other => [percent(other.probability), named(other.label)]))));
}

function showRules({matched_text, rules, near_misses}) {
  const entry = (title, detail) => make("p", {}, title, make("small", {}, detail));
  $("matched-text").textContent = matched_text;
  $("rules").replaceChildren(...orNone([
    ...rules.map(rule => entry(`${rule.id} → ${rule.outcome}`, `${rule.effect}, at ${rule.where}`)),
    ...Object.entries(near_misses).map(([id, why]) => entry(`${id} nearly fired`, why)),
  ]));
}
