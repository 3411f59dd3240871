#!/usr/bin/env python3
"""Times `ops` beside programs that do the same work, for docs/performance.md.

Needs gcc, g++, PARI/GP and GNU time. Exits with 1 if `ops` and a peer ever print different things.
"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

BENCHES = Path(__file__).resolve().parent
PEERS = BENCHES / "peers"
GP = ("gp", "--quiet", "--fast", "-s", "200M", str(PEERS / "keypad.gp"))


@dataclass(frozen=True)
class Work:
    """`write` gives the input for `ops` and the one for the peer, at a size."""

    size: int
    write: Callable[[int], tuple[str, str]]
    peer: tuple[str, ...]
    rounds: int = 15
    # An exact count is at its limit already, so its growth is measured from a tenth of it.
    can_grow: bool = True


def moves(count: int, side: int = 4) -> list[str]:
    """Four swipes to each `P`."""
    rng = random.Random(2048)

    def put() -> str:
        return f"P {rng.randint(1, side)} {rng.randint(1, side)} {2 ** rng.randint(1, 8)}"

    pool = [put() if index % 5 == 0 else "LRUD"[index % 4] for index in range(100_000)]
    return rng.choices(pool, k=count)


def lines(count: int, end: str = "\n") -> tuple[str, str]:
    script = end.join([*moves(count), ""])
    return script, script


def words(count: int) -> tuple[str, str]:
    """One word, or as few as the limit on a line allows."""
    rng, longest = random.Random(2048), 10**7
    lengths = [min(longest, count - start) for start in range(0, count, longest)]
    script = "".join("".join(rng.choices("LRUD", k=length)) + "\n" for length in lengths)
    return script, script


def spaced(count: int) -> tuple[str, str]:
    """A million to a line."""
    all_moves, per_line = moves(count), 10**6
    starts = range(0, count, per_line)
    script = "".join(" ".join(all_moves[at : at + per_line]) + "\n" for at in starts)
    return script, script


def commented(count: int) -> tuple[str, str]:
    bare = moves(count)
    script = "".join(f"{move} # move {number}\n" for number, move in enumerate(bare))
    return script, "\n".join(bare)


def wide(count: int) -> tuple[str, str]:
    script = "\n".join(moves(count, side=20))
    return f"init 20x20\n{script}", script


def exact(level: int) -> tuple[str, str]:
    return f"keypad {level}\n", f"print(exact({level}))\n"


def modular(count: int) -> tuple[str, str]:
    rng = random.Random(2048)
    levels = [rng.randrange(10**17, 10**18) for _ in range(count)]
    return (
        "".join(f"keypad {level} mod 1e9+7\n" for level in levels),
        "".join(f"print(modular({level}, 10^9+7))\n" for level in levels),
    )


def search(count: int) -> tuple[str, str]:
    """`best 10` of random 20x20 boards, with from 2 to 10 sizes of tile."""
    rng = random.Random(2048)

    def grid(sizes: int) -> str:
        values = ["0", *(str(2**exponent) for exponent in range(1, sizes + 1))]
        return "\n".join(" ".join(rng.choices(values, k=20)) for _ in range(20))

    grids = [grid(2 + index % 5 * 2) for index in range(count)]
    return (
        "".join(f"init [{rows}]\nprint best 10\n" for rows in grids),
        "".join(f"20\n{rows}\n" for rows in grids),
    )


WORK = {
    "lines": Work(10**7, lines, ("./table",)),
    "crlf": Work(10**7, lambda count: lines(count, "\r\n"), ("./table",)),
    "one-line": Work(10**7, words, ("./table",)),
    "spaced": Work(10**6, spaced, ("./table",)),
    "start-up": Work(1000, lines, ("./plain",), rounds=301),
    "distinct": Work(10**6, commented, ("./plain",)),
    "20x20": Work(10**5, wide, ("./plain", "20")),
    "exact": Work(10**6, exact, GP, can_grow=False),
    "modular": Work(10**4, modular, GP),
    "search": Work(20, search, ("./search", "10"), rounds=7),
}


@dataclass(frozen=True)
class Job:
    command: tuple[str, ...]
    input: Path

    def run(self, *wrapper: str) -> subprocess.CompletedProcess[bytes]:
        with self.input.open("rb") as stdin:
            command, folder = [*wrapper, *self.command], self.input.parent
            return subprocess.run(command, stdin=stdin, capture_output=True, cwd=folder, check=True)

    def seconds(self) -> float:
        start = time.perf_counter()
        self.run()
        return time.perf_counter() - start

    def megabytes(self) -> float:
        return int(self.run("time", "--format=%M").stderr) / 1024


def jobs(ops: Path, work: Work, size: int, folder: Path) -> tuple[Job, Job]:
    ours = Job((str(ops), "run", "-"), folder / f"ours-{size}")
    theirs = Job(work.peer, folder / f"theirs-{size}")
    for job, text in zip((ours, theirs), work.write(size), strict=True):
        job.input.write_bytes(text.encode())
    return ours, theirs


def ratio(one: Job, other: Job, rounds: int) -> float:
    """The two take turns, so that a busy moment slows both."""
    return median(one.seconds() / other.seconds() for _ in range(rounds))


def measure(ops: Path, name: str, folder: Path, with_growth: bool) -> str:
    work = WORK[name]
    ours, theirs = jobs(ops, work, work.size, folder)
    if ours.run().stdout.split() != theirs.run().stdout.split():
        sys.exit(f"{name}: `ops` and its peer print different things")
    cells = [name, f"{ratio(ours, theirs, work.rounds):.2f}"]
    cells.append(f"{1000 * median(ours.seconds() for _ in range(work.rounds)):.0f} ms")
    cells.append(f"{ours.megabytes():.0f} MB")
    if with_growth:
        other, _ = jobs(ops, work, work.size * 10 if work.can_grow else work.size // 10, folder)
        small, large = (ours, other) if work.can_grow else (other, ours)
        cells.append(f"{ratio(large, small, work.rounds // 3):.1f}")
        cells.append(f"{large.megabytes() / small.megabytes():.1f}")
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORK", help=f"some of: {' '.join(WORK)}")
    parser.add_argument("--ops", type=Path, default=BENCHES.parent / "target/release/ops")
    parser.add_argument("--growth", action="store_true", help="also run at ten times the size")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(WORK):
        parser.error(f"no such work: {' '.join(sorted(unknown))}")
    if not arguments.ops.is_file():
        parser.error(f"{arguments.ops} is not there; run `cargo build --release`")

    names = arguments.names or list(WORK)
    needed = {"gcc", "g++", "time"} | {"gp" for name in names if WORK[name].peer == GP}
    if absent := sorted(program for program in needed if not shutil.which(program)):
        parser.error(f"install these first: {' '.join(absent)}")

    headings = ["Name", "Time over the peer's", "Time", "Memory"]
    headings += ["Time at 10x", "Memory at 10x"] if arguments.growth else []
    print(f"| {' | '.join(headings)} |\n|{' --- |' * len(headings)}")
    with tempfile.TemporaryDirectory() as scratch:
        for build in (
            ["gcc", "-O3", "-march=native", "-o", "table", str(PEERS / "table.c")],
            ["g++", "-O2", "-o", "plain", str(PEERS / "plain.cpp")],
            ["g++", "-O3", "-march=native", "-o", "search", str(PEERS / "search.cpp")],
        ):
            subprocess.run(build, cwd=scratch, check=True)
        for name in names:
            print(
                measure(arguments.ops.resolve(), name, Path(scratch), arguments.growth), flush=True
            )


if __name__ == "__main__":
    main()
