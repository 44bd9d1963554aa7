import itertools
import json
import os
import time
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

# As in the template, and before NumPy loads. On a busy machine its threads make a fit three times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from easefit.cli.main import main
from tests import caches
from tests.aws import watching
from tests.shop import Shop

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

_NAMES = (f"shop-{number}" for number in itertools.count())


@pytest.fixture(scope="session")
def stack(tmp_path_factory):
    """The template on moto, in this process, with the demo store."""
    from tests.emulator import EmulatedStack

    data = tmp_path_factory.mktemp("stack")
    with EmulatedStack(data) as running:
        running.skip_the_socket()
        yield running


@pytest.fixture
def aws_calls(stack):
    """Each AWS call that a function makes during the test."""
    with watching() as calls:
        yield calls


@pytest.fixture
def new_shop(stack):
    caches.start_counting()
    return lambda: Shop(stack.url, next(_NAMES))


@pytest.fixture
def shop(new_shop):
    """A store of its own, with both jackets as garments and as products."""
    made = new_shop()
    made.stock_jackets()
    return made


@pytest.fixture
def later(monkeypatch):
    """Moves this process's clocks on by so many seconds."""
    ahead = [0.0]
    for clock in (time.time, time.monotonic):
        monkeypatch.setattr(time, clock.__name__, lambda clock=clock: clock() + ahead[0])

    def move(seconds):
        ahead[0] += seconds

    yield move
    caches.forget()  # what they hold would stay fresh until the clocks had caught up


@pytest.fixture
def forget_caches():
    """As if the 30 seconds that warm functions remember things for had passed."""
    return caches.forget


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def easefit(capfd):
    """Runs the command in this process. The metrics of a stack that shares it are left out."""

    def run(*words):
        capfd.readouterr()
        status = main([str(word) for word in words])
        out, err = capfd.readouterr()
        return Ran(status, "".join(line for line in out.splitlines(True) if '"_aws"' not in line), err)

    return run
