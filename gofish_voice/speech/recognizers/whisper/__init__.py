"""Whisper on CTranslate2, made to choose among the phrases of a vocabulary."""
