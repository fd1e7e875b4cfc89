"""Fitting the network to examples: back-propagation and Adam."""

import math

import numpy as np

from ..bots.features import SLOTS
from ..bots.network import (
    GAIN,
    HIDDEN,
    NETWORK,
    OUTPUTS,
    SUMS,
    WIDTH,
    Network,
    Sums,
    forget,
    run_network,
)
from ..kernel.jit import copy_record, inline, jit, part, wide
from ..kernel.layout import Array, Table
from .examples import RIVAL_LINES

# The chances' share of the loss. Their errors are small beside the gain's.
CHANCE_WEIGHT = 4.0
_MOMENTUM = np.float32(0.9)
_MEMORY = np.float32(0.998)
_TINY = np.float32(0.01)  # so that a rare row does not leap at its one example
_FLOOR = np.float32(1e-15)  # keeps the averages clear of denormal numbers, which are slow
_ONE = np.float32(1)
WEIGHT_DECAY = 0.06

# The learner's state is four NETWORKs.
WEIGHTS, GRADIENT, MEAN, VARIANCE = range(4)


def new_learner(seed: int) -> Array:
    learner, random = np.zeros(4, NETWORK), np.random.default_rng(seed)
    for layer, spread in (("rows", 0.02), ("middle", WIDTH**-0.5), ("last", 0.3 * HIDDEN**-0.5)):
        learner[layer][WEIGHTS] = random.normal(0, spread, NETWORK[layer].shape)
    learner["rows"][WEIGHTS, 0] = 0
    learner["middle_bias"][WEIGHTS] = 0.1
    learner["middle"][WEIGHTS] = learner["middle"][WEIGHTS, 0]  # situations start alike
    learner["last"][WEIGHTS] = learner["last"][WEIGHTS, 0]
    return learner


@inline
def _answer(network: Network, sums: Sums, example: Table) -> None:
    for slot in range(SLOTS):
        sums.slots[slot] = example.slots[slot]
    run_network(network, sums, SLOTS, wide(example.situation), wide(example.sides))


@part
def _add_gradient(
    network: Network, gradient: Network, sums: Sums, blame: Sums, example: Table
) -> None:
    """Pass the slopes in `blame.outputs` back through the workings in `sums`."""
    situation = wide(example.situation)
    for unit in range(HIDDEN):
        blame.second[unit] = 0
    for output in range(1 + wide(example.sides)):
        error = blame.outputs[output]
        gradient.last_bias[situation, output] += error
        for unit in range(HIDDEN):
            gradient.last[situation, output, unit] += error * sums.second[unit]
            blame.second[unit] += error * network.last[situation, output, unit]

    for unit in range(WIDTH):
        blame.first[unit] = 0
    for at in range(HIDDEN):
        if sums.second[at] > 0:
            error, weights = blame.second[at], network.middle[situation, at]
            slopes = gradient.middle[situation, at]
            gradient.middle_bias[situation, at] += error
            for unit in range(WIDTH):
                slopes[unit] += error * sums.first[unit]
            for unit in range(WIDTH):
                blame.first[unit] += error * weights[unit]

    for unit in range(WIDTH):
        blame.first[unit] *= np.float32(sums.first[unit] > 0)
    for slot in range(SLOTS):
        if sums.slots[slot]:
            slopes = gradient.rows[sums.slots[slot]]
            for unit in range(WIDTH):
                slopes[unit] += blame.first[unit]


@jit
def _adam(weights: Array, gradient: Array, mean: Array, variance: Array, rate: float) -> None:
    pace, kept = np.float32(rate), np.float32(1 - rate * WEIGHT_DECAY)
    for at in range(len(weights)):
        slope = gradient[at] + _FLOOR
        gradient[at] = 0
        mean[at] = _MOMENTUM * mean[at] + (_ONE - _MOMENTUM) * slope
        variance[at] = _MEMORY * variance[at] + (_ONE - _MEMORY) * slope * slope
        weights[at] = kept * weights[at] - pace * mean[at] / (math.sqrt(variance[at]) + _TINY)


@jit
def learn_positions(learner: Array, room: Array, examples: Array, picks: Array) -> float:
    network, sums, blame, loss = learner[WEIGHTS], room[0], room[RIVAL_LINES], 0.0
    for pick in picks:
        example = examples[pick]
        forget(sums)
        _answer(network, sums, example)
        # Squared error for the gain and cross-entropy for the chances have the same slope.
        for output in range(OUTPUTS):
            error = sums.outputs[output] - example.outputs[output]
            blame.outputs[output] = error * (1 if output == GAIN else CHANCE_WEIGHT)
        loss += blame.outputs[GAIN] ** 2
        _add_gradient(network, learner[GRADIENT], sums, blame, example)
    return loss / len(picks)


@inline
def _blame_line(blame: Sums, sums: Sums, gain: float, chance: float) -> None:
    """Only the seat's own chance was tried, so the other sides share the opposite slope."""
    others = max(1 - sums.outputs[1], 1e-6)
    blame.outputs[GAIN], blame.outputs[1] = gain, CHANCE_WEIGHT * chance
    for output in range(2, OUTPUTS):
        blame.outputs[output] = -blame.outputs[1] * min(sums.outputs[output] / others, 1)


@jit
def learn_comparisons(learner: Array, room: Array, comparisons: Array, picks: Array) -> float:
    network, blame, loss = learner[WEIGHTS], room[RIVAL_LINES], 0.0
    for pick in picks:
        lines, trust = comparisons[pick].lines, comparisons[pick].trust
        forget(room[0])
        count = 0
        total = gain_luck = chance_luck = 0.0  # what the lines share
        while count < RIVAL_LINES and trust[count] > 0:
            sums, line = room[count], lines[count]
            if count:
                copy_record(sums, room[count - 1])
            _answer(network, sums, line)
            total += trust[count]
            gain_luck += trust[count] * (line.outputs[GAIN] - sums.outputs[GAIN])
            chance_luck += trust[count] * (line.outputs[1] - sums.outputs[1])
            count += 1
        for at in range(count):
            sums, line = room[at], lines[at]
            gain = sums.outputs[GAIN] - line.outputs[GAIN] + gain_luck / total
            chance = sums.outputs[1] - line.outputs[1] + chance_luck / total
            loss += trust[at] * gain * gain
            _blame_line(blame, sums, trust[at] * gain, trust[at] * chance)
            _add_gradient(network, learner[GRADIENT], sums, blame, line)
    return loss / max(len(picks), 1)


def learn(
    learner: Array, examples: Array, picks: Array, comparisons: Array, compared: Array, rate: float
) -> float:
    """One step for each row of `picks` and `compared`. Returns the gain's mean squared error."""
    flat, room = learner.view(np.float32).reshape(len(learner), -1), np.zeros(RIVAL_LINES + 1, SUMS)
    loss = 0.0
    for batch, pairs in zip(picks, compared, strict=True):
        loss += learn_positions(learner, room, examples, batch)
        learn_comparisons(learner, room, comparisons, pairs)
        _adam(flat[WEIGHTS], flat[GRADIENT], flat[MEAN], flat[VARIANCE], rate)
    return loss / len(picks)
