// While the game offers its choices one by one, any key or any tap on the table is the switch.
// Of two switches, Enter, the right mouse button and the Pick button pick, and all the rest step.
//
// A switch sends Space or Enter to whatever has the focus, and a helper may have left that
// anywhere. So those keys are a helper's only straight after a key that only a helper would press.

import { byId, isShown } from "./dom.js";

const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];
const SWITCH_KEYS = [" ", "Enter"];
const HELPERS_PLACES = "#open-menu, #menu, #setup, dialog";
const HELPER_PAUSES_MS = 30000;
const RIGHT_BUTTON = 2;

/** `page` has scene(), press({ steps, isBlind }), retell() and backToTable(). */
export function followSwitch(page) {
  let helpedAt = -Infinity;
  let wentDown = false; // Whether the last touch counted as it came down.

  function isHelpersKey({ key, target, timeStamp }) {
    if (!SWITCH_KEYS.includes(key)) {
      const isHelpers = key === "Tab" || Boolean(target.closest(HELPERS_PLACES));
      helpedAt = isHelpers ? timeStamp : -Infinity;
      return isHelpers;
    }
    const isRecent = timeStamp - helpedAt < HELPER_PAUSES_MS;
    const hasText = target.matches("textarea, input:not([type])") && target.value !== "";
    if (!hasText || key === "Enter") helpedAt = -Infinity;
    // A deck in the making is never closed by a key.
    return isRecent || (hasText && key === "Enter") || Boolean(target.closest("dialog:not(#gate)"));
  }

  /** A press picks nothing if the player could not see the table, or the page could not speak. */
  function press(isPick) {
    const [wasCovered, wasMute] = [!isShown(byId("table")) || byId("gate").open, isShown(byId("listen"))];
    if (wasCovered || document.activeElement.closest(HELPERS_PLACES)) page.backToTable();
    if (wasMute) page.retell();
    page.press({ steps: !isPick, isBlind: wasCovered || wasMute });
    byId("listen").hidden = true;
  }

  function takeTap(event) {
    if (!page.scene()?.scanning || !isShown(byId("table")) || event.target.closest(HELPERS_PLACES)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // A browser lets a page speak only after a whole click. A screen reader clicks with no pointer.
    if (event.type === "pointerdown") wentDown = !isShown(byId("listen"));
    const isPress = event.type === "pointerdown" ? wentDown : event.type === "click" && (!wentDown || !event.detail);
    if (isPress) press(event.button === RIGHT_BUTTON || Boolean(event.target.closest("#pick")));
  }

  function takeKey(event) {
    const { key, target } = event;
    const { scanning, scanStopped } = page.scene() ?? {};
    if (event.ctrlKey || event.metaKey || event.altKey || MODIFIERS.includes(key) || isHelpersKey(event)) return;
    const restarts = scanStopped && SWITCH_KEYS.includes(key) && !target.closest("button, a, input, select, textarea, summary");
    if (!scanning && !restarts) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat) press(key === "Enter");
  }

  for (const type of ["pointerdown", "click", "contextmenu"]) addEventListener(type, takeTap, true);
  addEventListener("keydown", takeKey, true);
  byId("scan-again").addEventListener("click", () => press(true));
}
