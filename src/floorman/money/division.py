"""Dividing an amount exactly."""

from collections.abc import Sequence


def apportion(amount: int, weights: Sequence[int]) -> list[int]:
    """Shares in proportion to `weights` that add up to `amount`.

    What rounding leaves goes to the largest remainders, and among equals to the earliest.
    """
    total = sum(weights)
    exact = [divmod(amount * weight, total) for weight in weights]
    shares = [share for share, _ in exact]
    by_remainder = sorted(range(len(exact)), key=lambda index: -exact[index][1])
    for index in by_remainder[: amount - sum(shares)]:
        shares[index] += 1
    return shares
