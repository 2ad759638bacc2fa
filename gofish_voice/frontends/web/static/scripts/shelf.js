// The decks that the server has. A call that fails throws a sentence for the player.

import { label } from "./words.js";

async function call(method, path, body) {
  // Under the page's own policy, some browsers would send no origin.
  const response = await fetch(`/decks${path}`, { method, body, referrerPolicy: "same-origin" }).catch(() => null);
  if (!response?.ok) throw new Error(response ? await response.text() : label("deck_lost"));
  return response.json();
}

const named = (name) => `?${new URLSearchParams({ name })}`;

// Each of these three gives all the decks.
export const listDecks = () => call("GET", "");
export const saveDeck = (draft) => call("POST", "", JSON.stringify(draft));
export const removeDeck = (name) => call("DELETE", named(name));

/** Gives the draft's cards as they will be, or a question, or a fault. */
export const previewDeck = (draft) => call("POST", "/draft", JSON.stringify(draft));

/** Gives the photo's id. The server keeps it only if a deck is saved with it. */
export const sendPhoto = (file) => call("POST", `/photo${named(file.name)}`, file);
