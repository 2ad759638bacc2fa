// What this browser remembers. Where storage is forbidden, it lasts until the page is closed.

const unstored = new Map();

export function recall(key) {
  try {
    return unstored.get(key) ?? JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    unstored.set(key, value);
  }
}
