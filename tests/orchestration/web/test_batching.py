import asyncio
import threading

from modeling.errors import FactscribeError
from modeling.kg.graph import Graph
from orchestration.web.batching import Batcher


def graphs_of(names, size=1):
    return [Graph.of([(name, "is", n) for n in range(size)]) for name in names]


class Echo:
    def __init__(self):
        self.batches, self.may_finish = [], threading.Event()

    def generate(self, graphs, mark):
        self.batches.append(names := "".join(graph.terms[0] for graph in graphs))
        if "!" in names:
            raise FactscribeError("bad")
        assert mark != "slow" or self.may_finish.wait(60)
        return [name + mark for name in names]


def at_once(*requests):
    async def send():
        batcher = Batcher()
        calls = (batcher.generate(model, graphs_of(names), mark=mark) for names, mark in requests)
        return await asyncio.gather(*calls, return_exceptions=True)

    model = Echo()
    return asyncio.run(send()), sorted(model.batches)


def test_small_requests_with_the_same_options_share_a_batch():
    answers, batches = at_once(("a", "."), ("b", "?"), ("cd", "."), ("x" * 99, "."))
    assert answers == [["a."], ["b?"], ["c.", "d."], ["x."] * 99]
    assert batches == ["acd", "b", "x" * 99]


def test_a_fault_reaches_only_its_own_request():
    (good, bad), _ = at_once(("a", "."), ("!", "."))
    assert good == ["a."] and isinstance(bad, FactscribeError)


def test_large_requests_take_turns_and_hold_up_no_small_one():
    async def send():
        batcher = Batcher()
        large = [graphs_of("abcd", 50), graphs_of("wxyz", 50), graphs_of("m", 1000)]
        waiting = asyncio.gather(*(batcher.generate(model, each, mark="slow") for each in large))
        await asyncio.sleep(0)
        assert await batcher.generate(Echo(), graphs_of("s"), mark=".") == ["s."]
        assert not waiting.done()
        model.may_finish.set()
        return await waiting

    model = Echo()
    assert asyncio.run(send())[1] == ["wslow", "xslow", "yslow", "zslow"]
    assert model.batches == ["ab", "wx", "m", "cd", "yz"]
