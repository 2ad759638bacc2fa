// The host's list of seats. A seat's code folds away once its phone has joined.

import { button, byId, element, label, reconcile, redraw, setText } from "./dom.js";

export function showInvitations({ invitations = [], address }, renew) {
  byId("invitations").hidden = !invitations.length;
  setText(byId("invitation-tip"), label("invitation_tip", { address }));
  reconcile(byId("invitation-list"), invitations, ({ name }) => name, (seat) => create(seat, renew), update);
}

function create(seat, renew) {
  return element(
    "details",
    { open: "" },
    element("summary"),
    element("div", { class: "invitation" }),
    element(
      "div",
      { class: "row" },
      element("a", { class: "button", target: "_blank" }, label("open_seat", seat)),
      button({}, () => renew(seat.name), label("renew", seat)),
    ),
  );
}

function update(node, seat) {
  const [summary, codes] = node.children;
  const state = ["waiting", "joined"][seat.devices] ?? "several";
  setText(summary, label(`invitation_${state}`, { name: seat.name, count: seat.devices }));
  if (seat.devices && !node.joined) node.open = false;
  node.joined = seat.devices > 0;
  node.querySelector("a").href = seat.link;
  redraw(codes, seat.link, () => [
    element("img", { src: seat.picture, alt: label("qr_code", seat) }),
    element("p", { class: "code" }, seat.code),
  ]);
}
