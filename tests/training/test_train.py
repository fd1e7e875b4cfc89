import signal
import subprocess
import sys

import numpy as np
import pytest

from skipbo.arena.workers import workers
from skipbo.bots.network import GAIN, SUMS, load_network
from skipbo.training import learn
from skipbo.training.examples import RIVAL_LINES
from skipbo.training.run import Run
from skipbo.training.selfplay import self_play
from tests.players import eventually


def command(out, *words):
    return [sys.executable, "-m", "skipbo", "train", f"--out={out}", *words]


def train(out, *words):
    return subprocess.run(command(out, *words), capture_output=True, text=True, timeout=600)


def test_a_stopped_run_goes_on_to_the_same_weights_on_any_number_of_cores(tmp_path):
    run = Run.start(seed=5, rounds=2)
    with workers(2) as pool:
        errors = list(run.train(pool))
    assert len(errors) == 2

    out, checkpoint = tmp_path / "net.npz", tmp_path / "net.checkpoint.npz"
    words = ["--rounds=2", "--seed=5", "--jobs=1"]
    with subprocess.Popen(command(out, *words), stderr=subprocess.PIPE, text=True) as first:
        eventually(checkpoint.exists, 300)
        first.send_signal(signal.SIGINT)
        assert "The same command goes on" in first.communicate(timeout=300)[1]
    assert Run.resume(checkpoint, 5, 2).done == 1
    assert not out.exists()

    other = train(out, "--rounds=3", "--seed=5")
    assert (other.returncode, "--seed 5 --rounds 2" in other.stderr) == (2, True)

    assert train(out, *words).returncode == 0
    assert not checkpoint.exists()
    saved = load_network(out)
    for layer in saved.dtype.names:
        assert np.array_equal(saved[layer], run.network[layer].astype(np.float16))


@pytest.mark.parametrize("content", [b"", b"not a checkpoint"])
def test_a_broken_checkpoint_is_refused_and_kept(tmp_path, content):
    (checkpoint := tmp_path / "net.checkpoint.npz").write_bytes(content)
    refused = train(tmp_path / "net.npz")
    assert (refused.returncode, "is not a saved run" in refused.stderr) == (2, True)
    assert checkpoint.read_bytes() == content


def test_a_place_that_cannot_be_written_is_refused_before_any_training(tmp_path):
    refused = train(tmp_path / "missing" / "net.npz")
    assert (refused.returncode, "cannot write" in refused.stderr) == (2, True)


def errors_of(learner, examples, comparisons):
    spare, room = learner.copy(), np.zeros(RIVAL_LINES + 1, SUMS)
    return np.array(
        [
            learn.learn_positions(spare, room, examples, np.arange(len(examples))),
            learn.learn_comparisons(spare, room, comparisons, np.arange(len(comparisons))),
        ]
    )


def test_learning_lowers_both_kinds_of_error():
    shipped, learner = load_network(), learn.new_learner(1)
    examples, comparisons = self_play(shipped, 1, 6000, 1500)
    before, chance = errors_of(learner, examples, comparisons), np.random.default_rng(1)
    picks, compared = chance.integers(6000, size=(60, 256)), chance.integers(1500, size=(60, 64))
    learn.learn(learner, examples, picks, comparisons, compared, 1e-3)
    assert (errors_of(learner, examples, comparisons) < 0.9 * before).all()


def test_the_shipped_network_foresees_what_follows():
    learner = learn.new_learner(1)
    learner[learn.WEIGHTS] = load_network()[0]
    examples, comparisons = self_play(load_network(), 3, 4000, 1)
    error = errors_of(learner, examples, comparisons)[0]
    assert error < 0.7 * examples["outputs"][:, GAIN].var()
