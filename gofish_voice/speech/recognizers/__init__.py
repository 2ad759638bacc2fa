"""From an utterance to rival wordings and their scores."""
