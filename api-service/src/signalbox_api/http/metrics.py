"""Prometheus metrics. Workers share theirs through files, and the job figures come from Redis."""

from collections.abc import Iterator
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from .. import clock
from ..problems import Problem
from ..store import outbox
from ..store.queues import Kind
from ..store.store import Store

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)


class Metrics:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._requests = Counter(
            "signalbox_requests", "Requests answered.", ["method", "route", "status"], registry=None
        )
        self._latency = Histogram(
            "signalbox_request_seconds",
            "Time until the reply begins. For a long poll that includes its wait.",
            ["method", "route"],
            buckets=_SECONDS,
            registry=None,
        )
        self.waiters = Gauge(
            "signalbox_waiters",
            "Open long polls and streams.",
            multiprocess_mode="livesum",
            registry=None,
        )
        self._series: dict[tuple[str, str, str], tuple[Any, Any]] = {}

    def observe(self, method: str, route: str, status: str, seconds: float) -> None:
        labels = method, route, status
        if (series := self._series.get(labels)) is None:  # `labels()` costs more than counting.
            series = self._requests.labels(*labels), self._latency.labels(method, route)
            self._series[labels] = series
        series[0].inc()
        series[1].observe(seconds)

    def render(self) -> bytes:
        registry = CollectorRegistry()
        MultiProcessCollector(registry)
        registry.register(_JobMetrics(self._store))
        return generate_latest(registry)


class _JobMetrics(Collector):
    """These are the same on every instance, and stay true while no job process runs."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[Metric]:
        try:
            found = list(self._read())
        except Problem:
            found = []
        yield GaugeMetricFamily("signalbox_redis_up", "Whether Redis answers.", bool(found))
        yield from found

    def _read(self) -> Iterator[Metric]:
        queues, counters = self._store.queues, self._store.counters
        firsts, now = queues.first_due(), clock.now()
        waits = dict.fromkeys(Kind, 0.0)
        for queue, due in firsts.items():
            if due is not None:
                waits[queue.kind] = max(waits[queue.kind], (now - due) / 1000)
        about = "How long the oldest job that is due has waited, running or not."
        lag = GaugeMetricFamily("signalbox_job_lag_seconds", about, labels=["queue"])
        lag.add_metric(["turns"], max(waits[kind] for kind in Kind if kind not in outbox.KINDS))
        lag.add_metric(["webhooks"], max(waits[kind] for kind in outbox.KINDS))
        yield lag
        lanes = GaugeMetricFamily("signalbox_lane_lag_seconds", about, labels=["lane"])
        for kind, seconds in waits.items():
            lanes.add_metric([kind], seconds)
        yield lanes
        waiting = queues.count(queue for queue in firsts if queue.kind in outbox.KINDS)
        yield GaugeMetricFamily("signalbox_webhooks_waiting", "Webhooks to deliver.", waiting)
        for name, about in (
            ("webhook_failures", "Failed attempts to deliver a webhook."),
            ("webhooks_abandoned", "Webhooks given up after three days."),
        ):
            yield CounterMetricFamily(f"signalbox_{name}", about, counters.total(name))
