"""The graphs of the deep surface-realisation task."""

from assets.profile import Profile
from assets.stage import BuildContext, Metadata, Stage
from modeling.errors import FactscribeError
from modeling.extras import is_installed
from pipelines import deep_graphs


def _build(context: BuildContext) -> Metadata:
    deep = context.settings
    if not deep.source:
        raise FactscribeError(
            "the deep task needs graphs: set FACTSCRIBE_DEEP to a folder with SR11's .hfg files, "
            "or with the T2 and UD folders of the 2019 Surface Realisation task"
        )
    return deep_graphs.build(deep.source, context.out, deep.anonymise, deep.recogniser)


def _outside(profile: Profile) -> dict[str, str]:
    """Files' names decide their splits, and graphs are stale once the recogniser is installed."""
    deep = profile.deep
    installed = deep.anonymise and is_installed(deep.recogniser)
    names = deep_graphs.file_names(deep.source) if deep.source else []
    return {"the files": " ".join(names), "the recogniser": deep.recogniser if installed else ""}


STAGES = (
    Stage(
        "deep_graphs",
        "Deep dependency graphs and their sentences, with names compacted and anonymised.",
        deep_graphs.CODE_VERSION,
        _build,
        section="deep",
        table=deep_graphs.TABLE,
        outside=_outside,
    ),
)
