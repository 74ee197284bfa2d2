"""The shared record: people, plans, history and accounts. The calculator works without any of it."""
