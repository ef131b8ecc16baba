"""Shapes that children know, each drawn in the SVG file beside this one. A changed drawing would change mazes."""

from pathlib import Path

from mazepipe import Silhouette

HERE = Path(__file__).parent


class Airplane(Silhouette):
    """An airplane, seen from above."""

    name = "airplane"
    file = HERE / "airplane.svg"


class Apple(Silhouette):
    """An apple with a leaf."""

    name = "apple"
    file = HERE / "apple.svg"


class Boat(Silhouette):
    """A sailboat."""

    name = "boat"
    file = HERE / "boat.svg"


class Butterfly(Silhouette):
    """A butterfly."""

    name = "butterfly"
    file = HERE / "butterfly.svg"


class Cactus(Silhouette):
    """A cactus in a pot."""

    name = "cactus"
    file = HERE / "cactus.svg"


class Car(Silhouette):
    """A car."""

    name = "car"
    file = HERE / "car.svg"


class Castle(Silhouette):
    """A castle with three towers."""

    name = "castle"
    file = HERE / "castle.svg"


class Cat(Silhouette):
    """A sitting cat."""

    name = "cat"
    file = HERE / "cat.svg"


class Crab(Silhouette):
    """A crab."""

    name = "crab"
    file = HERE / "crab.svg"


class Crown(Silhouette):
    """A crown."""

    name = "crown"
    file = HERE / "crown.svg"


class Dinosaur(Silhouette):
    """A dinosaur with a long neck."""

    name = "dinosaur"
    file = HERE / "dinosaur.svg"


class Dog(Silhouette):
    """A dog."""

    name = "dog"
    file = HERE / "dog.svg"


class Duck(Silhouette):
    """A rubber duck."""

    name = "duck"
    file = HERE / "duck.svg"


class Elephant(Silhouette):
    """An elephant."""

    name = "elephant"
    file = HERE / "elephant.svg"


class Fish(Silhouette):
    """A fish."""

    name = "fish"
    file = HERE / "fish.svg"


class Flower(Silhouette):
    """A flower on its stem."""

    name = "flower"
    file = HERE / "flower.svg"


class Ghost(Silhouette):
    """A ghost."""

    name = "ghost"
    file = HERE / "ghost.svg"


class IceCream(Silhouette):
    """An ice cream cone."""

    name = "ice_cream"
    file = HERE / "ice_cream.svg"


class Mushroom(Silhouette):
    """A toadstool."""

    name = "mushroom"
    file = HERE / "mushroom.svg"


class Octopus(Silhouette):
    """An octopus."""

    name = "octopus"
    file = HERE / "octopus.svg"


class Rabbit(Silhouette):
    """A sitting rabbit."""

    name = "rabbit"
    file = HERE / "rabbit.svg"


class Rocket(Silhouette):
    """A rocket."""

    name = "rocket"
    file = HERE / "rocket.svg"


class Snail(Silhouette):
    """A snail."""

    name = "snail"
    file = HERE / "snail.svg"


class Snowman(Silhouette):
    """A snowman in a hat."""

    name = "snowman"
    file = HERE / "snowman.svg"


class Teddy(Silhouette):
    """A teddy bear."""

    name = "teddy"
    file = HERE / "teddy.svg"


class Train(Silhouette):
    """A steam engine."""

    name = "train"
    file = HERE / "train.svg"


class Tree(Silhouette):
    """A fir tree."""

    name = "tree"
    file = HERE / "tree.svg"


class Turtle(Silhouette):
    """A turtle."""

    name = "turtle"
    file = HERE / "turtle.svg"


class Umbrella(Silhouette):
    """An open umbrella."""

    name = "umbrella"
    file = HERE / "umbrella.svg"


class Whale(Silhouette):
    """A spouting whale."""

    name = "whale"
    file = HERE / "whale.svg"
