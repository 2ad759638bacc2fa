// While the game offers its choices one by one, any key or any tap on the table is the switch.

import { byId } from "./dom.js";

const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

export function pickWithAnything(isScanning, pick) {
  // The menu stays a helper's way in, by its button or by Tab.
  const isSwitch = ({ target }) => isScanning() && !byId("table").hidden && !target.closest("#open-menu, #menu, #gate");

  function take(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat && event.type !== "click") pick();
  }

  for (const type of ["pointerdown", "click"]) addEventListener(type, (event) => isSwitch(event) && take(event), true);
  addEventListener(
    "keydown",
    (event) => {
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab" || MODIFIERS.includes(event.key);
      if (!isShortcut && isSwitch(event)) take(event);
    },
    true,
  );
}
