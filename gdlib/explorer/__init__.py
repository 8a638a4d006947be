"""Live pictures: Python tabulates every slider stop, and the browser draws the chosen one."""
