// Who this browser is to the server. A seat's token opens it only beside the name of its device.

import { recall, remember } from "./memory.js";

// The serving computer's bare address is its own page, whatever seats its other tabs hold.
const isPhone = !["127.0.0.1", "localhost"].includes(location.hostname);
const fragment = () => new URLSearchParams(location.hash.slice(1));

export const watches = () => fragment().has("table");

export function seatToken() {
  const token = fragment().get("seat") ?? (isPhone && !watches() ? recall("token") : null);
  if (token && isPhone) remember("token", token);
  return token;
}

export function forgetSeat() {
  remember("token", null);
  history.replaceState(history.state, "", location.pathname);
}

/** Also kept with the tab, which lasts through a reload where storage is forbidden. */
export function deviceName() {
  const name = recall("device") ?? history.state?.device ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  remember("device", name);
  history.replaceState({ device: name }, "");
  return name;
}
