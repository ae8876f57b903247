"""A tournament in a `CardRoom`, with hands that end as the test says."""

from floorman.games.tournament.state import TournamentGame
from floorman.money.transfers import MONEY, tab_of
from floorman.rules.loading import amended, preset
from floorman.tournament.plan import Level, Plan
from tests.cardroom import BANKROLL, MINUTE, STAFF

LEVELS = tuple(Level(5 * n, 10 * n, 0, 30) for n in range(1, 9))
# Each beats those after it on this board.
HANDS = ["AsAd", "KsKd", "QsQd", "JsJd", "TsTd", "9s9d"]
BOARD = "2c 3h 7c 8h 4d"


class Tourney:
    def __init__(self, club):
        self.club = club

    def open(self, rules="standard", settings=None, host=0, **plan):
        """100 + 10 for 1,000 chips, starting in a minute, with no hourly break."""
        club = self.club
        usual = {"levels": LEVELS, "starting_stack": 1000, "buy_in": 100, "fee": 0 if host else 10}
        usual |= {"book": tab_of(1) if host else MONEY, "starts_at": club.now + MINUTE}
        house = amended(preset(rules), {"tournament.break_minutes": 0} | (settings or {}))
        club.game_id = club.store.new_game("tournament", club.now)
        answers = []
        plan = Plan(name="Test", rules=house, **usual | plan)
        club.room.open_game(club.game_id, plan, 0, host, answers.append)
        club.commit()
        if answers[0]:
            raise answers[0]
        self.game: TournamentGame = club.game
        return club.game_id

    @property
    def director(self):
        return self.game.director

    def restart(self, **how):
        self.club.restart(**how)
        self.game = self.club.game

    def enter(self, *members, **fields):
        for member in members:
            if member not in self.club.funded:
                self.club.fund(member)
            self.club.screen(member, 0)
            self.club.do(member, "register", at=0, **fields)

    def start(self, players, *rules, **plan):
        """Open it, enter members from 1, and deal at every table."""
        self.open(*rules, **plan)
        self.enter(*range(1, players + 1))
        self.floor("start")
        self.deal()

    def floor(self, kind, **fields):
        self.club.do(self.game.host or STAFF, kind, at=0, **fields)

    def deal(self):
        """Wait until every table that is going to deal has dealt."""
        while clocks := [
            table.clock.ends_at
            for table in self.game.tables.values()
            if table.clock and table.clock.kind in ("clear", "deal")
        ]:
            self.club.wait(min(clocks) - self.club.now)

    def fold_round(self):
        for number in sorted(self.game.in_play):
            self.club.play_out(number)

    def next_hands(self):
        self.fold_round()
        self.deal()

    def pass_time(self, minutes):
        """Playing, by folding every hand after twenty seconds."""
        until = self.club.now + round(minutes * MINUTE)
        while self.club.now < until:
            self.fold_round()
            self.club.wait(min(20_000, until - self.club.now))

    def at(self, member):
        return self.game.table_of(member).number

    def sizes(self):
        return [self.game.tables[number].players() for number in sorted(self.game.open_tables)]

    def by_stack(self, at=1):
        """Those dealt in there, the largest stack first."""
        deal = self.game.tables[at].deal
        return sorted(deal.members, key=lambda m: -deal.hand.setup.stacks[deal.members.index(m)])

    def shove(self, *members):
        """They go all-in, the best hand first, and the rest fold. The board is not run yet."""
        club, at = self.club, self.at(members[0])
        club.rig(dict(zip(members, HANDS, strict=False)), BOARD, at)
        while member := club.to_act(at):
            legal = club.you(member, at)["options"]
            if member not in members:
                club.act("fold", at=at)
            else:
                club.act(legal.get("max_raise_to") or ("call" if legal["call"] else "check"), at=at)

    def bust(self, count=1, at=1):
        """The largest stack there knocks out the smallest. Gives the losers, larger first."""
        winner, *others = self.by_stack(at)
        self.shove(winner, *others[-count:])
        self.club.play_out(at)
        return others[-count:]

    def play_down_to(self, left):
        while self.director.left > left:
            self.bust(at=min(self.game.in_play))
            self.next_hands()

    def places(self):
        return {m: player.place for m, player in self.director.players.items() if player.place}

    def net(self, member):
        return self.club.balance(member) - BANKROLL

    def nets(self):
        return sorted((self.net(member) for member in self.director.players), reverse=True)
