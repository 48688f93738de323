"""Writes the stored scores as one Markdown page."""

from pathlib import Path

from training.detection import tables
from training.detection.stored import Stored

_SECTIONS = {
    "Real bots": tables.real_bots,
    "Small bots": tables.small_bots,
    "Large bots": tables.large_bots,
    "Without the kinds that overlap KUAKE-QIC": tables.unrelated,
    "The papers' methods": tables.baselines,
    "What people would pick instead": tables.peers,
    "What each part gives": tables.ablations,
    "The compact model": tables.compact,
}


def write_report(out: Path, split: str) -> Path:
    stored, page = Stored(out, split), out / f"detection-{split}.md"
    body = "".join(f"\n## {title}\n\n{table(stored)}\n" for title, table in _SECTIONS.items())
    out.mkdir(parents=True, exist_ok=True)
    page.write_text(f"# Detection on {split} rows\n{body}", encoding="utf-8")
    return page
