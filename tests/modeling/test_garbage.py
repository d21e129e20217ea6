import gc

import pytest

from modeling.garbage import collector_paused


def test_only_the_outermost_pause_starts_the_collector_again_even_after_an_error():
    with pytest.raises(KeyError), collector_paused():
        with collector_paused():
            pass
        was_running = gc.isenabled()
        raise KeyError
    assert (was_running, gc.isenabled()) == (False, True)
