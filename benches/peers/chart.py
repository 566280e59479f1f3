"""Draws docs/performance.svg from the table of ratios in docs/performance.md."""

import math
import re
from html import escape
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
TICKS = [1, 3, 10, 30, 100]
WIDTH, ROW, MARGIN = 860, 24, 32
# Where a ratio of 1 lies, and how far a tenfold ratio reaches.
ORIGIN, DECADE = 330, 185


def ratios(page: str) -> list[tuple[str, str, float]]:
    """The work, peer and ratio of each row."""
    section = page.split("## Against peers")[1].split("\n## ")[0]
    rows = [line.strip("| ").split(" | ") for line in re.findall(r"^\|.*× \|$", section, re.MULTILINE)]
    return [(work, re.split("[ ,]", peer)[0], float(ratio.rstrip("×"))) for work, _, _, peer, _, ratio in rows]


def place(ratio: float) -> int:
    return round(ORIGIN + DECADE * math.log10(ratio))


def label(x: int, y: int, anchor: str, text: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'


def main() -> None:
    rows = ratios((DOCS / "performance.md").read_text(encoding="utf-8"))
    bottom = MARGIN + ROW * len(rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 8}" font-family="sans-serif" '
        'font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        label(ORIGIN - 24, MARGIN - 12, "end", "times as fast as the peer"),
    ]
    for tick in TICKS:
        parts.append(f'<path d="M{place(tick)} {MARGIN - 6}V{bottom}" stroke="#ddd"/>')
        parts.append(label(place(tick), MARGIN - 12, "middle", f"{tick}×"))
    for number, (work, peer, ratio) in enumerate(rows):
        middle, colour = MARGIN + ROW * number + ROW // 2, "#2563eb" if ratio >= 1 else "#c2410c"
        parts.append(f'<path d="M{ORIGIN} {middle}H{place(ratio)}" stroke="{colour}" stroke-width="16"/>')
        parts.append(label(min(ORIGIN, place(ratio)) - 8, middle + 4, "end", work))
        parts.append(label(max(ORIGIN, place(ratio)) + 8, middle + 4, "start", peer))
    (DOCS / "performance.svg").write_text("\n".join([*parts, "</svg>\n"]), encoding="utf-8")


if __name__ == "__main__":
    main()
