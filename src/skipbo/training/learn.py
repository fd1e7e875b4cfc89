"""Fitting the network to examples: back-propagation and Adam."""

import math

import numpy as np

from ..bots.features import SLOTS
from ..bots.network import (
    GAIN,
    HIDDEN,
    NETWORK,
    SUMS,
    WIDTH,
    Network,
    Sums,
    forget,
    run_network,
)
from ..kernel.jit import inline, jit, wide
from ..kernel.layout import Array

BATCH = 1024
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
def _add_gradient(
    network: Network, gradient: Network, sums: Sums, blame: Sums, example: Array
) -> float:
    forget(sums)
    for slot in range(SLOTS):
        sums.slots[slot] = example["slots"][slot]
    situation, sides = wide(example["situation"]), wide(example["sides"])
    run_network(network, sums, SLOTS, situation, sides)

    # Squared error for the gain and cross-entropy for the chances have the same slope.
    for unit in range(HIDDEN):
        blame.second[unit] = 0
    for output in range(1 + sides):
        error = sums.outputs[output] - example["outputs"][output]
        error *= np.float32(1 if output == GAIN else CHANCE_WEIGHT)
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
    return float(sums.outputs[GAIN] - example["outputs"][GAIN]) ** 2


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
def _batch_gradient(learner: Array, sums: Array, batch: Array) -> float:
    loss = 0.0
    for at in range(len(batch)):
        loss += _add_gradient(learner[WEIGHTS], learner[GRADIENT], sums[0], sums[1], batch[at])
    return loss / len(batch)


def learn(learner: Array, examples: Array, picks: Array, rate: float) -> float:
    """One step for each row of `picks`. Returns the mean squared error of the gain."""
    flat, sums = learner.view(np.float32).reshape(len(learner), -1), np.zeros(2, SUMS)
    loss = 0.0
    for batch in picks:
        loss += _batch_gradient(learner, sums, examples.take(batch))
        _adam(flat[WEIGHTS], flat[GRADIENT], flat[MEAN], flat[VARIANCE], rate)
    return loss / len(picks)
