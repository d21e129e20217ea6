"""What a check finds in one text."""

from dataclasses import dataclass
from typing import Any, Literal

from modeling.kg.graph import Qualifiers, Triple

Status = Literal["stated", "missing", "reversed", "contradicted"]
FAULTS: tuple[Status, ...] = ("missing", "reversed", "contradicted")


@dataclass(frozen=True)
class Finding:
    triple: Triple
    status: Status
    claim: str
    """The sentence that the text was tested against."""
    qualifiers: Qualifiers = ()
    """If there are any, the text states the triple, and the status is about these."""

    def __str__(self) -> str:
        fact = " | ".join(self.triple)
        qualifiers = ", ".join(f"{key}: {value}" for key, value in self.qualifiers)
        return f"{qualifiers} (of {fact})" if qualifiers else fact

    def to_json(self) -> dict[str, Any]:
        values: dict[str, list[str]] = {}
        for key, value in self.qualifiers:
            values.setdefault(key, []).append(value)
        qualifiers = {key: each if each[1:] else each[0] for key, each in values.items()}
        return {"triple": list(self.triple), "qualifiers": qualifiers, "claim": self.claim}


@dataclass(frozen=True)
class Verdict:
    text: str
    findings: tuple[Finding, ...]
    """In the graph's order. A statement has one, or one for each fault in its qualifiers."""
    extra_names: tuple[str, ...]
    extra_numbers: tuple[str, ...]
    """Numbers and dates, as the text writes them."""

    @property
    def faithful(self) -> bool:
        stated = all(finding.status == "stated" for finding in self.findings)
        return stated and not self.extra_names and not self.extra_numbers

    @property
    def missing(self) -> list[Finding]:
        return self._with("missing")

    @property
    def reversed(self) -> list[Finding]:
        return self._with("reversed")

    @property
    def contradicted(self) -> list[Finding]:
        return self._with("contradicted")

    def problems(self) -> list[str]:
        """A line for each, for a person to read."""
        return [
            *(f"{fault}: {finding}" for fault in FAULTS for finding in self._with(fault)),
            *(f"extra name: {name}" for name in self.extra_names),
            *(f"extra number: {number}" for number in self.extra_numbers),
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "faithful": self.faithful,
            "text": self.text,
            **{fault: [finding.to_json() for finding in self._with(fault)] for fault in FAULTS},
            "extra_names": list(self.extra_names),
            "extra_numbers": list(self.extra_numbers),
        }

    def _with(self, status: Status) -> list[Finding]:
        return [finding for finding in self.findings if finding.status == status]
