"""A profile's dump and pairs, whether it names them or leaves them to be downloaded."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from assets.profile import Profile
from assets.store.versions import Versions
from modeling.errors import FactscribeError
from modeling.storage import files
from pipelines.downloads import webnlg
from pipelines.downloads.choose import NewDump, fix_dump, is_still_in, newest_complete
from pipelines.downloads.settings import DownloadSettings
from pipelines.dumps.listing import read_listing
from pipelines.wikipedia_dump import LISTING


def in_home(profile: Profile, versions: Versions) -> Profile:
    """With the home's cache, and held to the dump that it read last. Needs no network."""
    profile = replace(profile, download=_with_cache(profile.download, versions))
    with suppress(FactscribeError):  # A damaged version is reported where it is needed.
        if not profile.download.date and (last := versions.current("wikipedia_dump")):
            return _held_to(files.join(versions.folder(last.recipe), LISTING), profile, versions)
    return profile


def _held_to(listing: str, profile: Profile, versions: Versions) -> Profile:
    """Where refreshes watch a folder, only they move on: the next dump may be unfit."""
    download, refresh = profile.download, profile.refresh
    if not (last := read_listing(listing)):
        return profile
    if not profile.dump and last.wiki == download.wiki and download.layout in ("", last.layout):
        download = replace(download, date=last.date or "", layout=last.layout or "")
        return replace(profile, download=download)
    is_watched = refresh.sensor or refresh.schedule or versions.unfinished_refreshes()
    if profile.dump and is_watched and is_still_in(profile.dump, last, download):
        return replace(profile, dump=listing)
    return profile


def fetch_sources(profile: Profile, assets: Collection[str]) -> Profile:
    """Ready to build these assets, with a dump that will not change under it.

    WebNLG comes now, as its content is in a fingerprint. A dump's checksums are published, so
    its files wait for `wikipedia_dump`.
    """
    if "text_pairs" in assets and _trains_on_webnlg(profile):
        webnlg.download_webnlg(profile.download)
    if "wikipedia_dump" not in assets:
        return profile
    return replace(profile, dump=fix_dump(profile.dump, profile.download))


def dataset_of(profile: Profile) -> tuple[str, ...]:
    if profile.dataset or _needs_only_gkb(profile):
        return profile.dataset
    if profile.pairs.commercial and not profile.model.start_from:
        raise FactscribeError(
            'pairs.commercial leaves no pairs: set FACTSCRIBE_DATASET, or pairs.gkb = "join"'
        )
    if not _trains_on_webnlg(profile):
        raise FactscribeError("adapting a model needs training pairs: set FACTSCRIBE_DATASET")
    if folder := webnlg.downloaded_webnlg(profile.download):
        return (folder,)
    raise FactscribeError(
        f"WebNLG has not been fetched yet: materialise an asset to download it, or {webnlg.ADVICE}"
    )


def newest_dump(profile: Profile, versions: Versions) -> NewDump | None:
    """What a refresh of the profile, as loaded, would read. None if a folder has nothing whole."""
    return newest_complete(profile.dump, _with_cache(profile.download, versions))


def _trains_on_webnlg(profile: Profile) -> bool:
    has_others = profile.dataset or _needs_only_gkb(profile) or profile.model.start_from
    return not (has_others or profile.pairs.commercial)


def _needs_only_gkb(profile: Profile) -> bool:
    return profile.pairs.gkb == "replace" or (
        profile.pairs.commercial and profile.pairs.gkb == "join"
    )


def _with_cache(download: DownloadSettings, versions: Versions) -> DownloadSettings:
    return replace(download, cache=download.cache or files.join(versions.home, "downloads"))
