from floorman.runtime.receipts import SPAN_MS, Receipts
from floorman.store.batch import RECEIPT_LIFE_MS, Receipt


def test_a_receipt_is_kept_for_its_whole_life_and_at_most_a_span_more():
    first = SPAN_MS - 1
    receipts = Receipts()
    receipts.recall([Receipt(1, 23, "a", first)], first)
    assert not receipts.has(12, 3, "a")
    receipts.add(Receipt(1, 23, "b", first + RECEIPT_LIFE_MS))
    assert receipts.has(1, 23, "a")
    receipts.add(Receipt(1, 23, "c", first + RECEIPT_LIFE_MS + 1))
    assert [receipts.has(1, 23, command) for command in "abc"] == [False, True, True]
