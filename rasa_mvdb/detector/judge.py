"""MVDB's second stage: decides whether a message is inside the intent it was given."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path

import numpy as np

from rasa_mvdb.boundary.boundary import Boundary
from rasa_mvdb.boundary.evidence import Evidence
from rasa_mvdb.boundary.floor import stretch
from rasa_mvdb.boundary.points import Points
from rasa_mvdb.boundary.settings import BoundarySettings
from rasa_mvdb.detector.classifier import Reading
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.examples.example import Example, listing
from rasa_mvdb.intents import OUT_OF_SCOPE, UNKNOWN_INTENTS, parent_intent, topics_by_intent
from rasa_mvdb.intervals import share_with_interval
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.storage import Bundle, pack, unpack

logger = logging.getLogger(__name__)

BUNDLE = "boundary"
MIN_CALIBRATION_MESSAGES = 20

_PLAUSIBLE_CONFIDENCE = 0.2


@dataclass(frozen=True)
class Candidate:
    """An intent that a rejected message may have meant; `score` is distance / radius."""

    intent: str
    score: float
    description: str | None


@dataclass(frozen=True)
class Verdict:
    unknown: bool
    reason: str | None
    nearest_intent: str | None = None
    distance: float | None = None
    radius: float | None = None
    certainty: float = 1.0
    """For a rejection: the share of valid messages that lie nearer to their intent."""
    candidates: tuple[Candidate, ...] = ()
    out_of_scope: float = 0.0
    """For a rejection: how likely it is to be `out_of_scope`, if the bot has such examples."""
    questions: tuple[Candidate, ...] = ()
    """Of a message that asks several things. An untaught one has a blank intent."""
    new_value: tuple[str, str | None] | None = None
    """Of a correction, with the act of that value alone."""
    clauses: tuple[tuple[str, str | None], ...] = ()
    """Of a message that has several, each with its act."""

    @property
    def score(self) -> float:
        """Distance / radius, or 0 if the message was not measured."""
        return (self.distance or 0) / (self.radius or 1)


@dataclass(frozen=True)
class Judge:
    names: list[str]
    boundary: Boundary
    kind: str
    tie_margin: float
    listed: dict[str, str]
    """The intent of each text that has only one, by hash, so the archive holds no example."""
    descriptions: dict[str, str]
    network: str
    """The hash of the network whose space the boundary is drawn in, if it is one of ours."""
    has_out_of_scope: bool

    @classmethod
    def fit(
        cls,
        evidence: Evidence,
        examples: Sequence[Example],
        settings: BoundarySettings,
        descriptions: dict[str, str],
        network: str,
        real: Sequence[tuple[Reading, str]] | None = None,
    ) -> "Judge":
        """`real` are labelled messages from outside the training data, to calibrate on."""
        intents_of = defaultdict(set)
        for example in examples:
            key = listing(LinkedText.unlinked(example.text))
            intents_of[key].add(example.parent)
        listed = {key: min(names) for key, names in intents_of.items() if key and len(names) == 1}
        fresh = [(r, name) for r, name in real or () if listing(r.text) not in intents_of]
        points = None if real is None else _calibration_points(fresh, evidence.names)
        rates = _rates(settings, evidence.names)
        live, count = _live_examples(evidence, len(points[1]) if points else 0)
        _report_the_basis(settings.rate_of(), count)
        floor = 1.0 if count or settings.boundary == "sphere" else stretch(evidence)
        return cls(
            evidence.names,
            Boundary.fit(evidence.runs, evidence.intents, settings, points, rates, floor, live),
            settings.boundary,
            settings.tie_margin,
            listed if settings.exact_match else {},
            descriptions,
            network,
            any(example.parent == OUT_OF_SCOPE for example in examples),
        )

    def decide(self, reading: Reading) -> Verdict:
        point, listed = reading.point, self.listed.get(listing(reading.text))
        if listed in UNKNOWN_INTENTS:
            return Verdict(True, OUT_OF_SCOPE, out_of_scope=float(listed == OUT_OF_SCOPE))
        if listed:
            measured = self._measure(point, listed) if point and listed in self._topics else ()
            return Verdict(False, "listed_example", listed, *measured)
        if point is None:
            return Verdict(True, reading.problem)

        nearest = reading.ranking[0][0]
        distance, radius = self._measure(point, nearest)
        if reading.contrary:
            return Verdict(True, "contrary", nearest, distance, radius)
        inside = distance <= radius
        if inside and point.margins[0] >= self.tie_margin:
            return Verdict(False, None, nearest, distance, radius)
        rivals = [name for name, c in reading.ranking[1:] if c >= _PLAUSIBLE_CONFIDENCE]
        return Verdict(
            True,
            "ambiguous" if inside else "outside_boundary",
            nearest,
            distance,
            radius,
            self.boundary.share_nearer(max(distance / radius, 1)),
            tuple(self._candidate(point, name) for name in (nearest, *rivals)),
            reading.off_topic if self.has_out_of_scope else 0.0,
        )

    @cached_property
    def _topics(self) -> dict[str, list[int]]:
        return topics_by_intent(self.names)

    @property
    def taught_intents(self) -> set[str]:
        return {*self._topics, *self.listed.values()} - {*UNKNOWN_INTENTS}

    def coordinates(self, readings: Sequence[Reading]) -> np.ndarray:
        """Unit vectors in which to compare messages. Those with no point are left out."""
        points = [reading.point for reading in readings if reading.point]
        return (
            self.boundary.shape.coordinates(Points.joined(points)) if points else np.empty((0, 0))
        )

    def likeliest_topic(self, point: Points, name: str) -> int:
        return max(self._topics[name], key=lambda topic: point.confidences[0, topic])

    def _measure(self, point: Points, name: str) -> tuple[float, float]:
        intent = self.likeliest_topic(point, name)
        distance = self.boundary.shape.distances(point, np.array([intent]))[0]
        return float(distance), float(self.boundary.radii[intent])

    def _candidate(self, point: Points, name: str) -> Candidate:
        distance, radius = self._measure(point, name)
        return Candidate(name, distance / radius, self.descriptions.get(name))

    def save(self, folder: Path) -> None:
        values = {f.name: getattr(self, f.name) for f in fields(self) if f.name != "boundary"}
        Bundle(values, {"safetensors": pack(self.boundary.arrays())}).save(folder, BUNDLE)

    @classmethod
    def load(cls, folder: Path) -> "Judge":
        bundle = Bundle.load(folder, BUNDLE)
        arrays = unpack(bundle.files["safetensors"])
        # Format 3 tells only by its list.
        listed = bundle.values["listed"].values()
        values = {"has_out_of_scope": OUT_OF_SCOPE in listed, **bundle.values}
        return cls(boundary=Boundary.from_arrays(bundle.values["kind"], arrays), **values)


def _live_examples(evidence: Evidence, others: int) -> tuple[np.ndarray | None, int]:
    """With `others`, how many real messages calibrate. Too few are no better than none."""
    live = evidence.live
    count = others + (0 if live is None else int((evidence.held_out & live).sum()))
    return (live, count) if count >= MIN_CALIBRATION_MESSAGES else (None, 0)


def _report_the_basis(rate: float, count: int) -> None:
    if count:
        interval = share_with_interval(round(rate * count), count)
        logger.info(
            "On %d live messages, the share of valid questions rejected is %s.", count, interval
        )
    else:
        logger.info(
            "false_rejection_rate rests on the examples alone, so real questions may be rejected "
            "more often. `rasa-mvdb review` puts it on live messages."
        )


def _rates(settings: BoundarySettings, names: list[str]) -> list[float]:
    if strangers := settings.intents_with_own_rate - {*names, *map(parent_intent, names)}:
        raise MvdbError(f"'false_rejection_rate' lists '{min(strangers)}', which has no examples.")
    return [settings.rate_of(name, parent_intent(name)) for name in names]


def _calibration_points(
    real: Sequence[tuple[Reading, str]], names: list[str]
) -> tuple[Points, np.ndarray]:
    places = {name: topics[0] for name, topics in topics_by_intent(names).items()}
    places |= {name: place for place, name in enumerate(names)}
    usable = [(r.point, places[name]) for r, name in real if r.point and name in places]
    if len(usable) < MIN_CALIBRATION_MESSAGES:
        raise MvdbError(
            f"'calibration_data' has {len(usable)} messages of taught intents that are not also "
            f"training examples. Give at least {MIN_CALIBRATION_MESSAGES}, or remove the setting."
        )
    return Points.joined(point for point, _ in usable), np.array([intent for _, intent in usable])
