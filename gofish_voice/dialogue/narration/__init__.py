"""Events and views to lines."""
