"""The `floorman` command with a planted fault: it answers first, and commits seconds later."""

if __name__ == "__main__":
    import time
    from concurrent.futures import ThreadPoolExecutor

    from floorman.cli import main
    from floorman.store.sql import SqlStore

    commit, afterwards = SqlStore.commit, ThreadPoolExecutor(1)

    def commit_when_due(store, batch, due):
        time.sleep(max(0, due - time.monotonic()))
        commit(store, batch)

    def claim_to_commit(store, batch):
        afterwards.submit(commit_when_due, store, batch, time.monotonic() + 3)
        return [True] * len(batch.holds)

    SqlStore.commit = claim_to_commit
    main()
