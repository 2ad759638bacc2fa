"""People's own decks: from a list or photos, to entries, to named cards, to the shelf."""
