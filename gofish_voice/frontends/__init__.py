"""The ways in and out: each turns keys, sound or taps into input, and presents lines."""
