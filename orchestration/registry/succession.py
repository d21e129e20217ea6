"""Whether a new model takes the place of the one in use."""

from collections.abc import Callable

from assets.store.versions import Versions
from modeling.errors import FactscribeError
from orchestration.registry import promotion
from orchestration.registry.catalogue import SqlRegistry
from orchestration.registry.home_index import MODEL
from orchestration.registry.tables import Model


def promote_if_no_worse(
    registry: SqlRegistry, live: Versions, fingerprint: str, require_wanted: Callable[[], None]
) -> str:
    """Say what became of it. `require_wanted` raises an error if the caller has been cancelled."""
    require_wanted()
    registry.record_models(live.home)
    with registry.session(write=True) as session:
        new = promotion.find_model(session, fingerprint)
        old = promotion.promoted(session, live.profile)
        if not old and (current := live.current(MODEL)):
            old = promotion.find_model(session, current.recipe.fingerprint)
            promotion.promote(session, live, old, "in use before the first refresh")
    if old is new:
        return f"{new.name} is promoted"
    wins, reason = _judge(live.home, old, new) if old else (True, "the profile's first model")
    require_wanted()  # Scoring takes minutes.
    with registry.session(write=True) as session:
        in_force = promotion.promoted(session, live.profile)
        if (in_force and in_force.id) != (old and old.id):
            wins, reason = False, "the promotion was changed by hand meanwhile"
        if wins:
            promotion.promote(session, live, session.get_one(Model, new.id), reason)
    return f"{new.name} was {'promoted' if wins else 'not promoted'}: {reason}"


def _judge(home: str, old: Model, new: Model) -> tuple[bool, str]:
    from orchestration.registry.dev_scores import score_both

    try:
        graphs, before, after = score_both(home, old, new)
    except FactscribeError as error:
        return False, f"it could not be compared with {old.name}: {error}"
    figures = f"BLEU {after:.2f} against {before:.2f} for {old.name}"
    return after >= before, f"{figures}, on the same {graphs:,} dev graphs"
