"""A room in one file: the format, making one, and putting one back."""
