from floorman.scripted.strength import read_hand


def strength(hole, board=""):
    return read_hand(hole.split(), board.split())[0]


def test_starting_hands_are_in_the_usual_order():
    values = [strength(hole) for hole in ("As Ad", "As Ks", "Ah Tc", "8s 7s", "7d 2c")]
    assert values == sorted(values, reverse=True)


def test_a_hand_is_judged_by_what_it_adds_to_the_board():
    holes = ("9d 9c", "Kd 9h", "As Kd", "Ad 9h", "Ad Qc")
    values = [strength(hole, "Ks 9s 4c") for hole in holes]
    assert values == sorted(values, reverse=True)
    assert strength("3d 2c", "Ks Kh 9s 9c 5d") < strength("Ad Qc", "Ks 9s 4c")


def test_draws_have_outs_until_the_river():
    assert read_hand(["As", "2s"], ["Ks", "9s", "4c"])[1] == 9
    assert read_hand(["8d", "7c"], ["6s", "9s", "Kc"])[1] == 8
    assert read_hand(["As", "2s"], ["Ks", "9s", "4c", "Jd", "7h"])[1] == 0
