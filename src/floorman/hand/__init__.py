"""One hand: forced bets, betting, pots, showdown, rake, and who may see which card.

Players count from 0 at the button's left. A function that moves a hand on checks first, and then
changes the hand only by recording events.
"""
