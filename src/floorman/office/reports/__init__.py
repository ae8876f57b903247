"""The figures behind the office's reports, read from the day books. Only real money counts."""
