"""An intent to what happens next."""
