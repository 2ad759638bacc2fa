// Leads from the plain address to the encrypted one, with the link's seat and this phone's memory.

import { recall, remember } from "./memory.js";

const secure = `https://${location.hostname}:${location.port || 80}`;
const onward = document.getElementById("onward");

function point() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const kept = ["token", "device", "language", "aloud", "theme"].map((key) => [key, recall(key)]).filter(([, value]) => value !== null);
  if (recall("token")) parts.set("kept", JSON.stringify(Object.fromEntries(kept)));
  onward.href = `${secure}/#${parts}`;
}

point();
addEventListener("hashchange", point);
onward.addEventListener("click", () => remember("warned", true));
// The request fails until the browser's own warning has been accepted.
if (recall("warned")) fetch(`${secure}/trusted`, { mode: "no-cors" }).then(() => location.replace(onward.href), () => {});
