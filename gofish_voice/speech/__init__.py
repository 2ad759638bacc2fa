"""Sound in and out. Knows nothing of Go Fish, and loads its heavy libraries only when used."""
