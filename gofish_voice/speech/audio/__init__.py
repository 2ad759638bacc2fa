"""Sound as samples: devices, files, playing, and effects."""
