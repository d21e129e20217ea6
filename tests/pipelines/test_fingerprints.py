from dataclasses import dataclass, field

import pytest

from modeling.errors import FactscribeError
from modeling.storage import files
from pipelines.fingerprints import describe_settings


@dataclass(frozen=True)
class Inner:
    sizes: tuple[int, ...] = (2, 3)


@dataclass(frozen=True)
class Settings:
    inner: Inner = field(default_factory=Inner)
    table: str | None = field(default=None, metadata={"file": True})


def test_a_changed_default_changes_the_description():
    @dataclass(frozen=True)
    class Later(Settings):
        inner: Inner = field(default_factory=lambda: Inner((4,)))

    assert describe_settings(Settings()) == {"inner.sizes": [2, 3], "table": None}
    assert describe_settings(Later()) == {"inner.sizes": [4], "table": None}


def test_a_suffix_tells_a_file_from_a_name(tmp_path):
    @dataclass(frozen=True)
    class Model:
        encoder: str = field(default="gcp", metadata={"file": ".py"})

    (tmp_path / "own.py").write_text("class Own: ...")
    assert describe_settings(Model()) == {"encoder": "gcp"}
    assert describe_settings(Model(str(tmp_path / "own.py")))["encoder"].startswith("sha256:")


def test_nested_settings_are_flattened():
    assert describe_settings(Settings()) == {"inner.sizes": [2, 3], "table": None}


@pytest.mark.parametrize("member", ["", "/weights"])
def test_a_file_or_folder_counts_by_content_not_path(tmp_path, member):
    for name, content in {"a": b"same", "b": b"same", "c": b"other"}.items():
        files.write_bytes(f"{tmp_path / name}{member}", content)
    a, b, c = (describe_settings(Settings(table=str(tmp_path / name))) for name in "abc")
    assert a == b != c


def test_a_missing_file_names_its_setting(tmp_path):
    with pytest.raises(FactscribeError, match=r"table names .*gone\.csv, which does not exist"):
        describe_settings(Settings(table=str(tmp_path / "gone.csv")))
