"""Telling the owner's other systems what has happened, by the Standard Webhooks scheme."""
