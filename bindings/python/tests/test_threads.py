"""Threads, Ctrl+C and forks."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from affectgraph import Scenario, World, Worlds, models
from support import ANN, GRAPHS, bitten, world_of

FOR_EVER = 10**15


def crowd(threads: int) -> World:
    world = World(models.program("mind_module"), 30, threads=threads)
    world.spawn_many(range(5000), values={"Cheerfulness": np.linspace(0, 1, 5000)})
    world.send_many("Joke", targets=world.characters())
    return world


def test_threads_and_slices_change_no_bit() -> None:
    single, shared = crowd(1), crowd(2)
    for _ in range(50):
        single.step()
    shared.step(50)
    assert shared.snapshot() == single.snapshot()


def test_no_call_is_lost_when_threads_share_a_world() -> None:
    world, expected = crowd(1), crowd(1)

    def play(first: int) -> None:
        for who in range(first, first + 5):
            world.spawn_thing(who)
            world.step(2)
            world.get_all("Outer mood")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, range(10_000, 10_020, 5)))
    expected.step(40)
    assert (world.ticks, len(world.things())) == (40, 20)
    assert world.get_all("Outer mood").tolist() == expected.get_all("Outer mood").tolist()


def endless_scenario() -> None:
    text = 'Scenario(format: 1, graph: "guard.ron", tick: 1, duration: 9e8, cast: {"Ann": ()})'
    Scenario.read(text, files={"guard.ron": (GRAPHS / "guard.ron").read_bytes()}).play(every=1e8)


@pytest.mark.parametrize(
    "run", [lambda: bitten().step(FOR_EVER), lambda: Worlds({"a": bitten()}).step(FOR_EVER), endless_scenario]
)
def test_another_thread_runs_during_a_long_call_and_can_interrupt_it(run: Callable[[], object]) -> None:
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    # A shell starts a background job with Ctrl+C ignored.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012 (the signal may come at any moment after the start)
        timer.start()
        run()
    timer.join()
    signal.signal(signal.SIGINT, earlier)


def test_an_argument_may_call_the_world_that_it_is_given_to() -> None:
    world = world_of("guard", ANN)
    world.set_all("Fear", (world.get(who, "Nerves") for who in world.characters()))
    assert world.get(ANN, "Fear") == 0.5


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_world_with_threads_works_after_a_fork() -> None:
    worlds, expected = [crowd(2)], crowd(1)
    expected.step(5)

    def child() -> None:
        # Dropping the world must not wait for threads that only the parent has.
        faults: list[object] = []
        sys.unraisablehook = faults.append
        worlds[0].step(5)
        sys.exit(worlds.pop().digest() != expected.digest() or bool(faults))

    process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
    process.start()
    # The limit only keeps a failure from hanging.
    process.join(60)
    process.kill()
    assert process.exitcode == 0
