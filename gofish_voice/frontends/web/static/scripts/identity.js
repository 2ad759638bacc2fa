// Who this browser is to the server. A seat's token opens it only beside the name of its device.

import { recall, remember } from "./memory.js";

// The serving computer's bare address is its own page, whatever seats its other tabs hold.
const isPhone = !["127.0.0.1", "localhost"].includes(location.hostname);
const fragment = () => new URLSearchParams(location.hash.slice(1));

/** The link's token, and then the one that this phone holds already. */
export function seatTokens() {
  adoptPlainMemory();
  return [...new Set([fragment().get("seat"), isPhone && recall("token")])].filter(Boolean);
}

/** Call it with a token that the server has accepted, or with null to give the seat up. */
export function keepSeat(token) {
  if (isPhone) remember("token", token);
  history.replaceState(history.state, "", token ? `#seat=${token}` : location.pathname);
}

/** Also kept with the tab, which lasts through a reload where storage is forbidden. */
export function deviceName() {
  const name = recall("device") ?? history.state?.device ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  remember("device", name);
  history.replaceState({ device: name }, "");
  return name;
}

/** A browser keeps http and https apart, so warning.js hands on what the plain address remembers. */
function adoptPlainMemory() {
  const parts = fragment();
  if (!parts.has("kept")) return;
  history.replaceState(history.state, "", parts.has("seat") ? `#seat=${parts.get("seat")}` : location.pathname);
  if (recall("token")) return;
  try {
    for (const [key, value] of Object.entries(JSON.parse(parts.get("kept")))) remember(key, value);
  } catch {
    // A link that was cut short leads to the joining screen.
  }
}
