"""The partial metrics' five properties, by experiment: `python -m benchmarks.metric_properties`."""

from pathlib import Path

from corefcore.scoring.properties import POSTER, STARTS, property_curves, property_table
from corefcore.scoring.tables import in_columns


def measure(corpora: Path) -> dict[str, float]:
    findings = property_table()
    return {
        "Partial-metric properties tested (count)": len(findings),
        "Of those, verdicts equal to the poster's (count)": sum(
            finding.verdict == finding.poster for finding in findings
        ),
    }


def main() -> None:
    print("| Metric | Property | Poster | Ours | Measured |\n|---|---|---|---|---|")
    for row in property_table():
        print(f"| {row.metric} | {row.property} | {row.poster} | {row.verdict} | {row.evidence} |")
    for start in STARTS:
        points = [point for point in property_curves() if point.start == start]
        rows = [["Links added", *(str(n) for n in sorted({point.links for point in points}))]]
        rows += [[name, *(f"{p.mean:.1f}" for p in points if p.metric == name)] for name in POSTER]
        print(f"\nMean score, starting from {start}:", *in_columns(rows), sep="\n")


if __name__ == "__main__":
    main()
