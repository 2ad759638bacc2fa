"""From a microphone's frames to utterances, with the game's own voice taken out."""
