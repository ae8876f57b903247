"""What `--faults` adds: a bad disk, a bad clock, a bad network, and crashes."""
