// A card can be carried out of the hand. A small finger slips, so a short drag is still a tap.

import { byId } from "./dom.js";

const SLIP_PX = 12;

/** `dropped` is given the card's rank, and the seat that it was let go over, or null. */
export function allowDragging(hand, dropped) {
  let drag = null;

  function end() {
    drag?.ghost?.remove();
    drag?.group.classList.remove("carried");
    drag = null;
  }

  hand.addEventListener("pointerdown", (event) => {
    const group = event.target.closest(".group");
    if (group && event.isPrimary && !event.button) drag = { group, x: event.clientX, y: event.clientY, id: event.pointerId };
  });

  addEventListener("pointermove", ({ clientX: x, clientY: y, pointerId }) => {
    if (pointerId !== drag?.id || (!drag.ghost && Math.hypot(x - drag.x, y - drag.y) < SLIP_PX)) return;
    drag.ghost ??= byId("sky").appendChild(drag.group.querySelector(".card:last-of-type").cloneNode(true));
    drag.group.classList.add("carried");
    drag.ghost.classList.add("ghost");
    drag.ghost.style.translate = `calc(${x}px - 50%) calc(${y}px - 50%)`;
  });

  addEventListener("pointerup", ({ clientX: x, clientY: y, pointerId, pointerType }) => {
    if (pointerId !== drag?.id) return;
    const { group, ghost } = drag;
    end();
    if (!ghost) return;
    const under = document.elementFromPoint(x, y);
    const seat = under?.closest("[data-seat]")?.dataset.seat;
    if (!hand.parentElement.contains(under)) dropped(Number(group.dataset.rank), seat ? Number(seat) : null, under);
    // A mouse clicks by itself after a slip, and a finger does not.
    else if (pointerType === "touch" && group.contains(under)) clickUnlessClicked(group);
  });

  addEventListener("pointercancel", end);
  // Else Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  hand.addEventListener("touchmove", (event) => drag?.ghost && event.preventDefault(), { passive: false });
}

function clickUnlessClicked(node) {
  const timer = setTimeout(() => node.click(), 80);
  node.addEventListener("click", () => clearTimeout(timer), { once: true });
}
