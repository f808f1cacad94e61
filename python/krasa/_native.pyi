from collections.abc import Iterator
from typing import Literal, TypeAlias, TypedDict, final

_Given: TypeAlias = list[dict[str, str | bytes]]

class _Notice(TypedDict):
    kind: Literal["warning", "faulty", "unanswered"]
    heading: str
    text: str

class _Update(TypedDict):
    output: bytes
    notices: list[_Notice]
    has_ended: bool
    all_failed: bool

VERSION: str

@final
class Run:
    def read(self) -> _Update: ...
    def stop(self) -> None: ...

@final
class Command:
    def __new__(cls, name: str, options: str) -> Command: ...
    @property
    def weights(self) -> str: ...
    def write(self, records: _Given, known: _Given | None = None) -> Run: ...
    def fit(
        self, labelled: _Given | None, liked: _Given | None, disliked: _Given | None, published: _Given | None
    ) -> Run: ...
    def cut(self, records: _Given, size: int) -> Iterator[bytes]: ...
    def write_part(self, part: bytes) -> Run: ...

def option_names(command: str) -> list[str]: ...
def names_file(word: str) -> bool: ...
