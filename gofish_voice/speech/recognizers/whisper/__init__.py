"""OpenAI's Whisper, on CTranslate2."""
