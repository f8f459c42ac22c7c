// The page's address holds what was typed, after the #, which a browser never sends to a server.

export const FIELDS = ["question", "history", "today"];

export const addressOf = typed =>
  `#${new URLSearchParams(FIELDS.filter(name => typed[name]).map(name => [name, typed[name]]))}`;

export function fromAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(FIELDS.map(name => [name, given.get(name) ?? ""]));
}

let editing = false;

// One spell of typing is one step for Back.
export function keepInAddress(typed) {
  if (addressOf(typed) === addressOf(fromAddress())) return;
  try {
    history[editing ? "replaceState" : "pushState"](null, "", addressOf(typed));
    editing = true;
  } catch {
    // Safari refuses over 100 changes in ten seconds. The page tries again each second.
  }
}

export function endEditing() {
  editing = false;
}
