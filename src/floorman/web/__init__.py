"""Routes, pages, the socket and the static client."""
