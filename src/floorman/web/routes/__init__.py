"""The pages and JSON routes, one module for each part of the room."""
