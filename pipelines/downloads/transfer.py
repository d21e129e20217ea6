"""Bringing a dump's files into a folder, whole and checked, or not at all."""

import getpass
import logging
import os
import posixpath
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

from modeling.errors import FactscribeError
from modeling.storage import files
from pipelines.downloads.first_pages import write_first_pages
from pipelines.downloads.room import expected_bytes
from pipelines.downloads.settings import DownloadSettings
from pipelines.downloads.web import Missing, Web, WebError
from pipelines.dumps.checksums import checksum
from pipelines.dumps.listing import Dump, ListedFile, name_for

_log = logging.getLogger(__name__)


def name_of(file: ListedFile, max_pages: int = 0) -> str:
    name = posixpath.basename(urlsplit(file.location).path) or "dump"
    return f"{name.removesuffix('.bz2')}.first-{max_pages}-pages.gz" if max_pages else name


def download_dump(dump: Dump, folder: str, settings: DownloadSettings) -> None:
    """Files that an earlier run finished stay, and one that it began is continued."""
    targets = {file: files.join(folder, name_of(file, dump.max_pages)) for file in dump.files}
    wanted = [file for file, target in targets.items() if not files.exists(target)]
    sites = [f"{site.rstrip('/')}/" for site in settings.sites] if dump.wiki else [""]
    with Web(settings) as web, ThreadPoolExecutor(settings.connections) as pool:
        transfer = _Transfer(web, sites, folder, dump.max_pages)
        transfer.require_room(wanted, settings.connections)
        try:
            tasks = [pool.submit(transfer.fetch, file) for file in wanted]
            for count, task in enumerate(as_completed(tasks), 1):
                _log.info(f"Downloaded {task.result()} ({count} of {len(wanted)})")
        finally:
            web.stop()
            pool.shutdown(cancel_futures=True)


@dataclass
class _Transfer:
    web: Web
    sites: list[str]
    """In the order to try them. One that fails goes last."""
    folder: str
    max_pages: int

    @property
    def staging(self) -> str:
        """An object cannot be continued, so a file for an object store first comes to this disk."""
        if files.is_local(self.folder):
            return files.filesystem(self.folder)[1]
        return f"{tempfile.gettempdir()}/factscribe-{getpass.getuser()}-{name_for(self.folder)}"

    def require_room(self, wanted: list[ListedFile], connections: int) -> None:
        os.makedirs(self.staging, exist_ok=True)
        held = files.sizes(self.staging)
        left = [
            expected_bytes(f, self.max_pages) - held.get(_unfinished_name(f), 0) for f in wanted
        ]
        needed = sum(left if files.is_local(self.folder) else sorted(left)[-connections:])
        if needed > (free := shutil.disk_usage(self.staging).free):
            raise FactscribeError(
                f"the dump needs {needed / 1e9:,.2f} GB in {self.staging}, where {free / 1e9:,.2f} "
                "GB is free. Make room, move FACTSCRIBE_HOME, or lower `parts` under [download]"
            )
        _log.info(f"Downloading {len(wanted)} files, {sum(left) / 1e9:,.2f} GB, to {self.folder}")

    def fetch(self, file: ListedFile) -> str:
        path = files.join(self.staging, _unfinished_name(file))
        errors = []
        for site in self.sites:
            try:
                download = self._first_pages if self.max_pages else self._checked_download
                finished = download(site + file.location, path, file)
            except WebError as error:
                errors.append(error)
                self.sites = sorted(self.sites, key=site.__eq__)
            else:
                name = name_of(file, self.max_pages)
                self._publish(finished, files.join(self.folder, name))
                return name
        gone = self.sites[0] and all(isinstance(error, Missing) for error in errors)
        advice = (
            'Wikimedia deletes old dates: under [download], set date = "newest", '
            "or add a mirror to `sites`"
            if gone
            else "Run again to continue from here, or add a mirror to [download] `sites`"
        )
        raise FactscribeError(f"{'; '.join(map(str, errors))}. {advice}")

    def _first_pages(self, url: str, path: str, file: ListedFile) -> str:
        download_to, pages = partial(self.web.download, url, path, file.size), f"{path}.gz"
        try:
            write_first_pages(path, download_to, self.max_pages, pages)
        except (EOFError, OSError) as error:
            if getattr(error, "errno", None):
                raise FactscribeError(
                    f"cannot write {pages}: {error}. {files.DISK_FULL}"
                ) from error
            os.remove(path)
            raise WebError(f"{url} is damaged: {str(error) or 'it ends early'}") from error
        os.remove(path)
        return pages

    def _checked_download(self, url: str, path: str, file: ListedFile) -> str:
        """The second attempt starts afresh, in case the fault lay in what was continued."""
        for _ in range(2):
            self.web.download(url, path, file.size)
            if file.algorithm:
                found = checksum(path, file.algorithm)
            else:
                found = self.web.head(url).get("ETag", "")
            if found == file.checksum:
                return path
            os.remove(path)
        raise WebError(f"{url} has the checksum {found}, and {file.checksum} was listed")

    @staticmethod
    def _publish(path: str, location: str) -> None:
        fs, target = files.filesystem(location)
        if files.is_local(location):
            files.sync(path)
            os.replace(path, target)
        else:
            fs.put_file(path, target)
            os.remove(path)


def _unfinished_name(file: ListedFile) -> str:
    return f"{name_of(file)}.download"
