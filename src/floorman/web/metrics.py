"""Prometheus metrics, on a port of their own. Most are plain counters, read when asked for."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import get_args

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from floorman.office.open_games import every_game
from floorman.refusal import Code
from floorman.web.addresses import cannot_listen, http_url
from floorman.web.site import Site

log = logging.getLogger(__name__)

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_ENTRIES = (1, 2, 5, 10, 25, 50, 100, 250, 1000)


class Metrics(Collector):
    def __init__(
        self, site: Site, requests: Mapping[tuple[str, int], int], host: str, port: int
    ) -> None:
        self._site = site
        self._requests = requests
        registry = CollectorRegistry()
        registry.register(self)
        ProcessCollector(registry=registry)

        def histogram(name: str, meaning: str, buckets: Sequence[float]) -> Histogram:
            return Histogram(f"floorman_{name}", meaning, buckets=buckets, registry=registry)

        lag = histogram(
            "loop_lag_seconds", "How late a timer ran. Every player waits this long.", _SECONDS
        )
        self._commit_seconds = histogram("commit_seconds", "The time of a commit.", _SECONDS)
        self._commit_entries = histogram("commit_entries", "The entries in a commit.", _ENTRIES)
        site.gate.pulse.on_beat = lag.observe
        site.office.live.vitals.on_commit = self._note_commit
        try:
            self._server, _ = start_http_server(port, host, registry)
        except (OSError, UnicodeError) as error:
            raise cannot_listen(host, port, error, "--metrics-port") from None
        log.info("Metrics are at %s/metrics", http_url(host, self._server.server_port))

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _note_commit(self, seconds: float, entries: int) -> None:
        self._commit_seconds.observe(seconds)
        self._commit_entries.observe(entries)

    def collect(self) -> Iterator[Metric]:
        """On a thread, to answer when the loop is stuck. So it copies all that it goes through."""
        site, room = self._site, self._site.office.live.room
        games = every_game(room)
        tables = [table for game in games for table in list(game.tables.values()) if table.open]
        yield _gauge("ready", "1 while /readyz answers 200.", site.is_ready)
        yield _gauge("tables", "Open online tables.", len(tables))
        yield _gauge("frozen_tables", "Tables that a fault stopped.", sum(t.frozen for t in tables))
        yield _gauge("seated_players", "Seats taken online.", sum(t.players() for t in tables))
        yield _by_kind(
            "sockets",
            "Open sockets: table for players and spectators, screen for live games.",
            table=site.viewers.count(),
            screen=len(site.feeds.screens),
        )
        yield _by_kind(
            "games",
            "Open games: cash, tournament and live.",
            cash=len(room.games),
            tournament=len(room.tournaments),
            live=len(room.venue),
        )
        vitals = site.office.live.vitals
        yield CounterMetricFamily("floorman_hands", "Hands finished and stored.", vitals.hands)
        yield CounterMetricFamily(
            "floorman_failed_commits", "Commits undone.", vitals.failed_commits
        )
        outcomes = site.office.door.outcomes
        yield _counters(
            "commands",
            "People's commands to online games: done, or the refusal's code.",
            ["outcome"],
            (([outcome], outcomes[outcome]) for outcome in ("done", *get_args(Code))),
        )
        yield _counters(
            "http_requests",
            "Requests answered, by the route's pattern; other if it reached none.",
            ["route", "status"],
            (([route, str(status)], n) for (route, status), n in dict(self._requests).items()),
        )


def _gauge(name: str, meaning: str, value: int) -> Metric:
    return GaugeMetricFamily(f"floorman_{name}", meaning, value)


def _by_kind(name: str, meaning: str, **values: int) -> Metric:
    family = GaugeMetricFamily(f"floorman_{name}", meaning, labels=["kind"])
    for kind, value in values.items():
        family.add_metric([kind], value)
    return family


def _counters(
    name: str, meaning: str, labels: list[str], values: Iterable[tuple[list[str], int]]
) -> Metric:
    family = CounterMetricFamily(f"floorman_{name}", meaning, labels=labels)
    for labelled, value in values:
        family.add_metric(labelled, value)
    return family
