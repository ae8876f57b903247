"""The socket at `/ws`, which speaks `views.wire`."""
