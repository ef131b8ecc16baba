"""Steps and resets a second, beside MiniGrid's in the same run: `python benchmark.py`."""

import platform
import random
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from time import process_time
from typing import Any

import gymnasium

SECONDS, ROUNDS = 0.4, 5
Environment = gymnasium.Env[Any, Any]


def ours(*stages: object, **options: Any) -> Environment:
    config = {"grid": {"width": 9, "height": 9}, "pipeline": ["generate", "entrances", *stages], "count": 100}
    return gymnasium.make("mazepipe_gym:mazepipe/Maze-v0", config=config, **options)


def minigrid(name: str) -> Environment:
    return gymnasium.make(f"minigrid:MiniGrid-{name}-v0")


CASES: dict[str, Callable[[], Environment]] = {
    "MiniGrid `Empty-8x8`": partial(minigrid, "Empty-8x8"),
    "MiniGrid `FourRooms`": partial(minigrid, "FourRooms"),
    "MiniGrid `DoorKey-16x16`": partial(minigrid, "DoorKey-16x16"),
    "Maze, local": partial(ours, observation="local", radius=3),
    "Maze, full": ours,
    "Maze, local, `fresh=False`": partial(ours, observation="local", radius=3, fresh=False),
    "Maze with a key, local": partial(ours, {"keys": 1}, observation="local", radius=3),
}


def play(env: Environment, actions: list[int]) -> None:
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()


def restart(env: Environment, times: int) -> None:
    for _ in range(times):
        env.reset()


def rate(work: Callable[[], None], amount: int) -> float:
    began, done = process_time(), 0
    while (spent := process_time() - began) < SECONDS:
        work()
        done += amount
    return done / spent


def measure(env: Environment) -> tuple[float, float]:
    env.reset(seed=1)
    assert isinstance(env.action_space, gymnasium.spaces.Discrete)
    actions = random.Random(1).choices(range(env.action_space.n), k=1000)
    return rate(partial(play, env, actions), len(actions)), rate(partial(restart, env, 50), 50)


if __name__ == "__main__":
    environments = {name: make() for name, make in CASES.items()}
    # Each round takes them all in turn, so that a busy moment of the machine slows none of them alone.
    rounds = [{name: measure(env) for name, env in environments.items()} for _ in range(ROUNDS)]
    print(f"Python {platform.python_version()}, Gymnasium {version('gymnasium')}, MiniGrid {version('minigrid')}\n")
    print("| Environment | Steps a second | Resets a second |\n|---|--:|--:|")
    for name in CASES:
        steps, resets = map(max, zip(*(each[name] for each in rounds), strict=True))
        print(f"| {name} | {steps:,.0f} | {resets:,.0f} |")
