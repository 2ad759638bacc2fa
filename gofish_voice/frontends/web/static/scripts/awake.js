// Keeps the screen on during a game. Browsers allow it only on localhost or over HTTPS.

let isWanted = false;
let lock = null;

export function keepAwake(wanted) {
  isWanted = wanted;
  if (wanted && !document.hidden) lock ??= navigator.wakeLock?.request("screen").catch(() => (lock = null));
  else release();
}

function release() {
  lock?.then((held) => held?.release());
  lock = null;
}

// Hiding the page ends the lock, and Safari grants one only after a tap.
document.addEventListener("visibilitychange", () => keepAwake(isWanted));
addEventListener("click", () => keepAwake(isWanted));
