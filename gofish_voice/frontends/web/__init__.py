"""The table in a browser: a small server, and a page that only shows what it is sent."""
