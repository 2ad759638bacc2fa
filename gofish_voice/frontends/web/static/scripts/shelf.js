// The decks that the server has. Each call gives them all, or fails with a sentence for the player.

import { label } from "./words.js";

async function call(method, { query = "", body } = {}) {
  // Under the page's own policy, some browsers would send no origin.
  const response = await fetch(`/decks${query}`, { method, body, referrerPolicy: "same-origin" }).catch(() => null);
  if (!response?.ok) throw new Error(response ? await response.text() : label("deck_lost"));
  return response.json();
}

export const listDecks = () => call("GET");

export const saveDeck = (form) => call("POST", { body: form });

export const removeDeck = (name) => call("DELETE", { query: `?${new URLSearchParams({ name })}` });
