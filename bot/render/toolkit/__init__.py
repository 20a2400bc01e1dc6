"""Drawing tools that know nothing of any one picture: canvas, pen, palette, fonts, cache and encoding."""
