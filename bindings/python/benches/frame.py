"""Times a frame of 10,000 minds through the bulk calls against the same frame in Rust: `frame.py RUST GRAPH STIMULUS`.

RUST is the program bindings/godot/examples/frame.rs, which describes the frame.
"""

import statistics
import subprocess
import sys
import time
import timeit

import numpy as np
from numpy.typing import NDArray

from affectgraph import Program, World

MINDS, TOUCHED, NEIGHBORS, FRAMES, TURNS = 10_000, 100, 8, 600, 7


def draws(count: int) -> NDArray[np.int64]:
    state, ids = 1, []
    for _ in range(count):
        state = state * 48271 % 2147483647
        ids.append(state % MINDS)
    return np.array(ids)


def in_python(program: Program, stimulus: str, ids: NDArray[np.int64]) -> tuple[float, int]:
    """The median microseconds of a frame, and the digest."""
    labels = [node.name for node in program.nodes() if node.kind == "Label"]
    world, times = World(program, ticks_per_second=60), []
    world.spawn_many(range(MINDS))
    for frame in ids.reshape(FRAMES, -1, TOUCHED):
        movers, neighbors, actors, targets = frame[0], frame[1:-2].reshape(TOUCHED, NEIGHBORS), frame[-2], frame[-1]
        start = time.perf_counter()
        world.set_neighbors_batch(movers, neighbors, 0.5)
        world.send_many(stimulus, actors=actors, targets=targets)
        world.step()
        for label in labels:
            world.get_all(label)
        world.drain_columns()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1e6, world.digest()


def in_rust(*command: str) -> tuple[float, int]:
    microseconds, digest = subprocess.check_output(command, text=True).split()
    return float(microseconds), int(digest, 16)


def main(rust: str, graph: str, stimulus: str) -> None:
    program, ids = Program.load(graph), draws(FRAMES * TOUCHED * (NEIGHBORS + 3))
    # They take turns, and each keeps its best, so that a busy moment counts against neither.
    turns = [(in_python(program, stimulus, ids), in_rust(rust, graph, stimulus)) for _ in range(TURNS)]
    if len({digest for turn in turns for _, digest in turn}) != 1:
        sys.exit("the frames end with different digests")
    ours, theirs = (min(microseconds for microseconds, _ in side) for side in zip(*turns, strict=True))
    print(f"{graph}: {ours:.0f} µs in Python, {theirs:.0f} µs in Rust, {ours / theirs:.2f} times")

    world, node = World(program, ticks_per_second=60), program.nodes()[0].name
    world.spawn(1)
    seconds = min(timeit.repeat("world.get(1, node)", globals=locals(), number=100_000, repeat=TURNS))
    print(f"one `get`: {seconds * 10:.2f} µs")


if __name__ == "__main__":
    main(*sys.argv[1:])
