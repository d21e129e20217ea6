"""Settings as a fingerprint sees them."""

import hashlib
import json
from dataclasses import Field, fields, is_dataclass
from typing import Any

from modeling.errors import FactscribeError
from modeling.storage import files


def describe_settings(settings: Any) -> dict[str, Any]:
    """A settings dataclass as flat JSON, with a checksum in place of each file's path."""
    described: dict[str, Any] = {}
    for setting in fields(settings):
        value = getattr(settings, setting.name)
        if is_dataclass(value):
            described |= {f"{setting.name}.{k}": v for k, v in describe_settings(value).items()}
        elif names_file(setting, value):
            described[setting.name] = checksum_of(value, setting.name)
        else:
            described[setting.name] = json.loads(json.dumps(value))
    return described


def names_file(setting: Field[Any], value: Any) -> bool:
    """A field's `file` mark is True, or the suffix that tells a file from its other values."""
    mark = setting.metadata.get("file")
    return bool(value and mark) and (mark is True or str(value).endswith(str(mark)))


def checksum_of(location: str, setting: str) -> str:
    """Of a file, or of the files in a folder."""
    if not files.exists(location):
        raise FactscribeError(f"{setting} names {location}, which does not exist")
    fs, path = files.filesystem(location)
    digest = hashlib.sha256()
    for member in sorted(fs.find(path)):
        with fs.open(member, "rb") as stream:
            while block := stream.read(1 << 20):
                digest.update(block)
    return f"sha256:{digest.hexdigest()[:16]}"
