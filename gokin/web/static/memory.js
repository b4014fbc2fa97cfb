// What this tab remembers across a reload. It stays out of the address, and goes when the tab is closed.
const held = new Map();

export function recall(key) {
  if (!held.has(key)) {
    try {
      held.set(key, JSON.parse(sessionStorage.getItem(key)) ?? undefined);
    } catch {
      return undefined; // the browser forbids storage
    }
  }
  return held.get(key);
}

// If the browser has no room for the value, a reload finds `inItsPlace`.
export function remember(key, value, inItsPlace) {
  held.set(key, value);
  for (const stored of [value, inItsPlace]) {
    try {
      sessionStorage.removeItem(key);
      if (stored !== undefined) sessionStorage.setItem(key, JSON.stringify(stored));
      return;
    } catch {
      continue;
    }
  }
}
