"""Skip-Bo for reinforcement learning: `env` is PettingZoo's kind, `VectorEnv` Gymnasium's."""

from importlib.util import find_spec

from ..errors import missing_extra

if not (find_spec("gymnasium") and find_spec("pettingzoo")):
    raise ModuleNotFoundError(str(missing_extra("skipbo.envs", "envs")))

from .aec import SkipBoEnv, env
from .fields import VERSION, unpack
from .vector import VectorEnv

__all__ = ["VERSION", "SkipBoEnv", "VectorEnv", "env", "unpack"]
