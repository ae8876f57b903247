"""The back office: members, sessions, who may go where, the stakes and the cashier."""
