"""Types from the DBpedia Lookup API, as the GCP paper gets them."""

import hashlib
from dataclasses import dataclass
from time import sleep
from typing import Any

from modeling.errors import FactscribeError
from modeling.storage import files
from pipelines.catalog.dbpedia import ontology_type, resource_title

RETRY_SECONDS = (1.0, 4.0, 16.0)
_LONGEST_WAIT = 120
_FORMAT_VERSION = 1


@dataclass(frozen=True)
class DbpediaLookup:
    url: str
    """The search endpoint, such as `https://lookup.dbpedia.org/api/search`."""
    cache: str
    """A folder with a file for each title asked about, so that none is asked twice."""

    def types_of(self, title: str) -> list[str]:
        record = files.join(self.cache, f"{hashlib.sha256(title.encode()).hexdigest()}.json")
        if not files.exists(record):
            types = self._search(title)
            files.write_json(record, {"format_version": _FORMAT_VERSION, "types": types})
        return list(files.read_versioned_json(record, _FORMAT_VERSION)["types"])

    def _search(self, title: str) -> list[str]:
        response = self._get({"query": title, "format": "JSON_RAW", "maxResults": "10"})
        try:
            # The search is fuzzy, and a near miss is another entity with other types.
            hits = [d for d in response.json()["docs"] if _title_of(d) == title]
            return [
                name for hit in hits for name in map(ontology_type, hit.get("type", ())) if name
            ]
        except (ValueError, LookupError, TypeError) as error:
            raise FactscribeError(f"{self.url} does not answer as DBpedia Lookup does") from error

    def _get(self, query: dict[str, str]) -> Any:
        import httpx

        headers = {"User-Agent": "Factscribe (entity types)", "Accept": "application/json"}
        for pause in (*RETRY_SECONDS, None):
            asked_pause = ""
            try:
                response = httpx.get(self.url, params=query, headers=headers, timeout=30)
            except httpx.TransportError as error:
                cause = str(error) or type(error).__name__
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                raise FactscribeError(
                    f"cannot ask DBpedia Lookup at {self.url}: {error}"
                ) from error
            else:
                if response.is_success:
                    return response
                cause = f"HTTP {response.status_code}"
                if response.status_code != 429 and not response.is_server_error:
                    break
                asked_pause = response.headers.get("Retry-After", "")
            if pause is not None:
                sleep(min(int(asked_pause), _LONGEST_WAIT) if asked_pause.isdecimal() else pause)
        raise FactscribeError(
            f"DBpedia Lookup at {self.url} failed for {query['query']!r}: {cause}. "
            "The answers so far are kept, so a new run continues from here"
        )


def _title_of(document: dict[str, Any]) -> str | None:
    """DBpedia's own service calls the identifier `resource`, and a self-hosted one `id`."""
    return resource_title((document.get("resource") or document["id"])[0])
