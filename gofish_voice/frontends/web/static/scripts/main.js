// Joins the parts of the page. It holds no rules: it shows each update and sends each tap.

import { keepAwake } from "./awake.js";
import { Connection } from "./connection.js";
import { limits } from "./data.js";
import { byId, isShown, setText, showOnly, whenPressed, whenSubmitted } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { logLines, restartLog, unlogSecrets } from "./history.js";
import { LanguageChoice } from "./language.js";
import { loadFont } from "./lettering.js";
import { followMenu, putMenuAway } from "./menu.js";
import { People } from "./people.js";
import { showWordCounts } from "./practice.js";
import { Setup } from "./setup.js";
import { followSwitch } from "./switch.js";
import { Table } from "./table.js";
import { Talking } from "./talking.js";
import { followTheme } from "./theme.js";
import { label, quoted, useWords } from "./words.js";

const BETWEEN_HUSHES_MS = 250;
// A move that gets no reply at all must not lock the page for good.
const LONGEST_SENDING_MS = 5000;

let view = null; // The last update.
let lostIn = null; // The game that was on when the table went out of reach.
let sending = null;
let setupOpened = false; // By the New game button, while a game is on.
let planShown = null;
let dealtAt = null;
let awaitsReply = false; // To a typed line.
let hushedAt = -Infinity;

useWords();
const table = new Table({ play, clip: (line) => connection.clip(line), speaks });
const hush = () => table.hush();
const connection = new Connection({ update, refused, lost, found, hush, isSpeaking: () => table.isSpeaking });
const talking = new Talking(connection, { hush, isSpeaking: () => table.isSpeaking, note: (text) => table.note(text) });
const people = new People({ attend, renew: (name) => send("renew", { name }) });
const language = new LanguageChoice((code) => (view.role === "stranger" ? connection.hello() : connection.send("language", { code })));
const setup = new Setup({ deal: (plan) => play("deal", plan) && (dealtAt = view.scene.moment), say: (text) => play("say", { text }) });

loadFont().then(() => connection.start());

const plays = () => ["shared", "seat"].includes(view.role);
const deals = () => ["shared", "host"].includes(view.role);

function update(next) {
  const before = view;
  view = next;
  if (next.words) useWords(next.words);
  if (next.lines.length || next.scene?.moment !== before?.scene?.moment) setSending(false);
  keepingFocus(() => {
    if (next.scene?.moment !== dealtAt && dealtAt !== null) [setupOpened, dealtAt] = [false, null];
    if (next.feed !== before?.feed || next.covers !== before?.covers) forgetSecrets();
    showScreen();
    showLines(before);
    tellOfComings(before);
  });
  language.follow(view, before);
  talking.follow(view);
}

function speaks() {
  connection.reportSpeech();
  queueMicrotask(() => talking.reconsider());
}

function showScreen() {
  const { role, name, scene } = view;
  // One switch cannot fill in a form, so it is offered the spoken set-up's choices.
  const needsSetup = scene?.phase === "setup" && !scene.scanning;
  const settingUp = deals() && (setupOpened || needsSetup);
  // A plan that is changed by voice shows in the form.
  const plan = settingUp ? JSON.stringify(scene.plan) : null;
  if (settingUp && plan !== planShown) setup.fill(scene.plan, scene.phase !== "setup");
  else if (settingUp && view.words) setup.reword();
  if (settingUp) setup.ask(needsSetup ? scene : {});
  planShown = plan;
  document.title = name ? label("title_for", { name }) : label("title");
  setText(byId("standing"), standing());
  showOnly({
    join: role === "stranger",
    setup: settingUp,
    "cancel-setup": !needsSetup,
    table: scene && !settingUp,
    standing: standing(),
    "own-language": plays(),
    "own-scanning": plays(),
    "new-game": deals(),
    leave: !deals(),
    say: plays() || deals(),
    pause: plays() || deals(),
    help: plays() || deals(),
    hint: plays() && scene.phase === "playing",
  });
  if (!scene) return;
  followTheme(scene.theme);
  byId("scanning").selectedIndex = scene.scanning ? scene.switches : 0;
  followMenu(scene.plan.kids, role === "host");
  people.show(view);
  showWordCounts(scene);
  keepAwake(!["resting", "closed"].includes(scene.phase));
}

function standing() {
  const { role, name } = view;
  if (role === "seat") return label("seated", { name });
  return role === "watcher" ? label(name ? "unseated" : "watching", { name }) : "";
}

function showLines(before) {
  const { lines, scene, feed, aloud } = view;
  const last = lines.findLast(({ topic }) => topic !== "scan") ?? lines.at(-1);
  const missed = lines.filter((line) => line.missed);
  const latest = missed.length ? [{ text: label("missed") }, ...missed] : lines.filter((line) => line.moment === last.moment);
  // A page that has only now been opened or seated is given the past, which is not news.
  const isNews = missed.length > 0 || (Boolean(before?.scene) && (feed === before.feed || view.name === before.name));
  if (feed !== before?.feed) restartLog(lines.filter((line) => !isNews || !latest.includes(line)));
  if (isNews) logLines(feed === before?.feed && !missed.length ? lines : latest);
  if (lines.some(({ topic }) => topic !== "scan")) showReply(latest.map(quoted).join(" "));
  if (scene) table.show(view, latest, { isNews, speaksByDefault: (scene.plan.kids || scene.scanning) && !aloud && plays() });
}

/** On a phone the menu covers the table, so the reply to a typed line is shown above the box too. */
function showReply(text) {
  setText(byId("reply"), awaitsReply && !isShown(byId("table")) ? text : "");
  if (awaitsReply) byId("say").scrollIntoView({ block: "nearest" });
  awaitsReply = false;
}

function tellOfComings(before) {
  const { role, name, present = [], absent = [] } = view;
  if (role !== before?.role || name !== before.name) {
    putMenuAway();
    byId("code").value = "";
    setText(byId("join-fault"), "");
    if (standing()) logLines([{ text: standing() }]);
  } else if (view.feed === before.feed) {
    const came = present.filter((person) => before.absent.includes(person));
    const went = absent.filter((person) => before.present.includes(person));
    logLines([...came.map((name) => label("came", { name })), ...went.map((name) => label("went", { name }))].map((text) => ({ text })));
  }
  if (view.codeTried) refused(label("code_tried"));
  if (view.keyFault) refused(view.keyFault);
}

function forgetSecrets() {
  unlogSecrets();
  table.forgetSecrets();
  setText(byId("reply"), "");
  byId("words").value = "";
}

function refused(text) {
  dealtAt = null;
  setSending(false);
  for (const form of ["join", "setup"]) setText(byId(`${form}-fault`), byId(form).hidden ? "" : text);
  showReply(text);
  table.note(text);
}

function lost() {
  if (lostIn) return;
  talking.stop();
  lostIn = { game: view?.game };
  setSending(false);
  const text = label(view?.scene?.phase === "closed" ? "closed" : "lost");
  setText(byId("connection").lastChild, text);
  byId("connection").hidden = false;
  logLines([{ text }]);
}

function found() {
  if (!view) return;
  byId("connection").hidden = true;
  if (lostIn) logLines([{ text: label(lostIn.game && lostIn.game !== view.game ? "back_anew" : "back") }]);
  lostIn = null;
}

function setSending(isSending) {
  clearTimeout(sending);
  sending = isSending ? setTimeout(setSending, LONGEST_SENDING_MS, false) : null;
  document.body.classList.toggle("sending", isSending);
}

function send(type, fields) {
  return !lostIn && connection.send(type, fields);
}

/** Send a move, unless one is on its way already: the second half of a double tap is dropped. */
function play(type, fields) {
  const { moment, promptId } = view.scene;
  if (sending || !send(type, { ...fields, moment, ...(type === "say" && { promptId }) })) return false;
  setSending(true);
  return true;
}

function command(verb) {
  if (play("command", { verb })) keepingFocus(putMenuAway);
}

function attend(offer) {
  if (play("attend", { offer })) keepingFocus(putMenuAway);
}

function openSetup(opened) {
  setupOpened = opened;
  putMenuAway();
  showScreen();
  ["setup-title", "new-game", "open-menu"].map(byId).find(isShown).focus();
}

whenSubmitted("join", () => send("join", { code: byId("code").value }));
whenSubmitted("say", () => {
  const { value: text } = byId("words");
  // Text that is too long stays in the box, to be shortened.
  awaitsReply = Boolean(text.trim()) && play("say", { text });
  if (awaitsReply && text.length <= limits.text) byId("words").value = "";
});
for (const verb of ["hint", "pause", "help"]) whenPressed(byId(verb), () => command(verb));
whenPressed(byId("repeat"), () => (view.aloud && plays() ? command("repeat") : table.retell()));
whenPressed(byId("new-game"), () => openSetup(true));
whenPressed(byId("cancel-setup"), () => openSetup(false));
whenPressed(byId("leave"), () => connection.leave());
byId("scanning").addEventListener("change", ({ target }) => play("say", { text: target.value }));
followSwitch({
  scene: () => view?.scene,
  // The table ignores a tremor, so a press neither locks the page nor stops its voice.
  press: ({ steps, isBlind }) => send("pick", { steps, offer: isBlind || table.isBehind ? 0 : view.scene.scanId }),
  retell: () => table.retell(),
  backToTable() {
    byId("gate").close();
    openSetup(false);
    byId("mat-title").focus();
  },
});
addEventListener("keydown", (event) => {
  table.hush();
  if (!view || !deals() || event.timeStamp - hushedAt < BETWEEN_HUSHES_MS) return;
  hushedAt = event.timeStamp;
  connection.send("hush");
});
// The browser may keep the page as it stands, and show it to whoever presses Back.
addEventListener("pagehide", () => {
  forgetSecrets();
  connection.suspend();
  view = null;
});
