"""The database: schema, migrations, transactions, the log and the ledger's balances."""
