"""The public API. What it has once said it must go on saying: add, and never change or remove."""

PREFIX = "/api/v1"
