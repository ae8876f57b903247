"""The office's reports as tables and charts, for a page or a download."""
