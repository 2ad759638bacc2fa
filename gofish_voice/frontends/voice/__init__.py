"""Play by voice. `frontend.VoiceFrontend` is the way in, and loads the rest behind the game."""
