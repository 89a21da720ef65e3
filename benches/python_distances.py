"""`tilebase.distances` beside the same work in Rust: `python benches/python_distances.py`."""

import re
import statistics
import subprocess
import timeit
from functools import partial
from pathlib import Path

import numpy as np

import tilebase


def rust_nanoseconds() -> float:
    bench = ["cargo", "bench", "--quiet", "--bench", "tables", "--", "distance"]
    table = subprocess.check_output(bench, cwd=Path(__file__).parents[1], text=True)
    return float(re.findall(r"Unchecked cells to distance \| ([\d.]+) ns", table)[0])


def main() -> None:
    rust = rust_nanoseconds()
    boards = tilebase.generate(count=100_000)
    print("| Array | Python | Rust | Ratio | Target |\n|---|---|---|---|---|")
    for dtype in ("uint8", "int64"):
        times = timeit.repeat(partial(tilebase.distances, np.array(boards, dtype)), number=1, repeat=51)
        ours = statistics.median(times) * 1e9 / len(boards)
        print(f"| `{dtype}` | {ours:.1f} ns | {rust:.1f} ns | {ours / rust:.2f}x | 2x at most |")


if __name__ == "__main__":
    main()
