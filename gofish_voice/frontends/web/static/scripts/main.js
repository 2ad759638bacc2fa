// Joins the parts of the page. It holds no rules: it shows each update and sends each tap.

import { Connection } from "./connection.js";
import { limits, listens, shortcuts } from "./data.js";
import { button, byId, label, setText } from "./dom.js";
import { fly } from "./flights.js";
import { keepingFocus } from "./focus.js";
import { showInvitations } from "./invitations.js";
import { Mat } from "./mat.js";
import { Reader } from "./reader.js";
import { showPond, showSeats } from "./seats.js";
import { Setup } from "./setup.js";
import { forgetSecrets, logLines, showBubbles, spoken } from "./talk.js";
import { followTheme } from "./theme.js";

const BETWEEN_HUSHES_MS = 250;

let view = null; // The last update.
let isLost = false;
let setupOpened = false; // By the New game button, while a game is on.
let planShown = null;
let dealtAt = null;
let hushedAt = -Infinity;

const connection = new Connection({ update, refused, lost });
const reader = new Reader(note);
const setup = new Setup(deal);
const mat = new Mat({
  ask: (rank, suit, target) => play("ask", { rank, suit, target }),
  chose: (text) => reader.read([{ text, private: true }]),
  say,
  note,
});

const plays = () => ["shared", "seat"].includes(view.role);
const deals = () => ["shared", "host"].includes(view.role);

function update(next) {
  const before = view;
  view = next;
  keepingFocus(() => {
    if (next.scene?.moment !== dealtAt && dealtAt !== null) [setupOpened, dealtAt] = [false, null];
    showScreen();
    if (next.scene) showScene(next.scene);
    showLines(next, before);
  });
  if (isLost) logLines([{ text: label("back") }]);
  isLost = false;
}

function showScreen() {
  const { role, name, scene } = view;
  const needsSetup = scene?.phase === "setup";
  const settingUp = deals() && (setupOpened || needsSetup);
  // A plan that is changed by voice shows in the form.
  const plan = settingUp ? JSON.stringify(scene.plan) : null;
  if (settingUp && plan !== planShown) setup.fill(scene.plan);
  planShown = plan;
  document.title = name ? label("title_for", { name }) : label("title");
  setText(byId("unseated"), name ? label("unseated", { name }) : "");
  const shown = {
    connection: false,
    join: role === "stranger",
    setup: settingUp,
    "cancel-setup": !needsSetup,
    "new-game": deals() && !settingUp,
    table: Boolean(scene) && !settingUp,
    unseated: role === "watcher" && name !== null,
    say: plays(),
    talk: listens && scene?.talkKey,
  };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  showInvitations(view, (seat) => send("renew", { name: seat }));
}

function showScene(scene) {
  followTheme(scene.theme);
  reader.follow(scene);
  showSeats(scene);
  showPond(scene);
  mat.show(scene, plays());
}

function showLines({ lines, scene, feed, covers, name, role }, before) {
  const sameFeed = feed === before?.feed;
  if (!sameFeed || covers !== before?.covers) {
    forgetSecrets();
    reader.hush();
    byId("words").value = "";
  }
  const latest = lines.filter((line) => line.batch === lines.at(-1).batch);
  // A page that has only now been opened or seated is given the past, which is not news.
  const isPast = !before?.scene || name !== before.name;
  logLines(isPast || role === before.role ? lines : latest, isPast);
  if (!latest.length) return;
  const news = latest.filter((line) => spoken(line) !== scene.prompt);
  showBubbles(news.length ? news : latest, scene.seats);
  if (isPast) return;
  reader.read(latest);
  fly(latest.map((line) => line.flight).filter(Boolean), scene);
}

/** Tell this page's player something that the rest of the table need not hear. */
function note(text) {
  const lines = [{ text, private: true }];
  logLines(lines);
  showBubbles(lines, []);
  reader.read(lines);
}

function refused(text) {
  dealtAt = null;
  for (const form of ["join", "setup"]) setText(byId(`${form}-fault`), byId(form).hidden ? "" : text);
  note(text);
}

function lost() {
  if (isLost) return;
  isLost = true;
  const text = label(view?.scene?.phase === "closed" ? "closed" : "lost");
  setText(byId("connection"), text);
  byId("connection").hidden = false;
  logLines([{ text }]);
}

function send(type, fields) {
  const sent = connection.send(type, fields);
  if (!sent) note(label("lost"));
  return sent;
}

const play = (type, fields) => send(type, { ...fields, moment: view.scene.moment });

function say(text) {
  return play("say", { text });
}

function deal(plan) {
  if (play("deal", plan)) dealtAt = view.scene.moment;
}

function openSetup(opened, focusOn) {
  setupOpened = opened;
  showScreen();
  byId(focusOn).focus();
}

function onSubmit(id, handle) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}

onSubmit("join", () => send("join", { code: byId("code").value }));
onSubmit("say", () => {
  const words = byId("words");
  // Text that is too long stays in the box, to be shortened.
  if (words.value.trim() && say(words.value) && words.value.length <= limits.text) words.value = "";
});
byId("new-game").addEventListener("click", () => openSetup(true, "setup-title"));
byId("cancel-setup").addEventListener("click", () => openSetup(false, "new-game"));
byId("talk").addEventListener("click", () => send("talk"));
byId("shortcuts").append(...shortcuts.map(({ label, phrase }) => button({}, () => say(phrase), label)));
addEventListener("pointerdown", () => reader.hush());
addEventListener("keydown", (event) => {
  reader.hush();
  if (!view || !deals() || event.timeStamp - hushedAt < BETWEEN_HUSHES_MS) return;
  hushedAt = event.timeStamp;
  connection.send("hush");
});
