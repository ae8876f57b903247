"""A slice of `python -m bench.faults`, on three nodes with their own PostgreSQL and NATS."""

from bench.faults.trial import Trial


def test_nothing_is_lost_to_a_node_frozen_in_a_write_or_to_a_killed_database(tmp_path):
    counts = {"freeze-writing": 1, "postgres-kill": 1}
    trial = Trial(counts, seed=1)
    trial.run(tmp_path)
    assert trial.faults == []
    assert [each.scenario for each in trial.rounds] == list(counts)
