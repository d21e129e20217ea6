"""The unit of work that a Beam pipeline runs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from modeling.errors import FactscribeError
from modeling.storage import files


@dataclass(frozen=True)
class Task:
    """A function whose JSON result is kept, so that it runs once for each argument."""

    function: Callable[..., Any]
    folder: str
    failure: str

    def __call__(self, identity: str, *arguments: Any) -> Any:
        if files.exists(self._record(identity)):
            return self.result(identity)
        if files.exists(self.failure):
            return None
        try:
            result = self.function(*arguments)
        except FactscribeError as error:
            # Each runner wraps and retries exceptions in its own way. A file arrives as it is.
            try:
                files.write_json(self.failure, str(error))
            except FactscribeError:
                raise error from None
            return None
        files.write_json(self._record(identity), result)
        return result

    def result(self, identity: str) -> Any:
        return files.read_json(self._record(identity))

    def unfinished(self, identities: Iterable[str]) -> set[str]:
        done = set(files.children(self.folder, ".json"))
        return {identity for identity in identities if self._record(identity) not in done}

    def _record(self, identity: str) -> str:
        return files.join(self.folder, f"{identity}.json")
