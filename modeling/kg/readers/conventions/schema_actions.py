"""schema.org's actions, as what their agents did."""

from modeling.kg.readers.claims import DETAIL, UNNAMED, Claim
from modeling.kg.readers.conventions.base import qualifier
from modeling.kg.readers.conventions.schema_values import Values
from modeling.kg.readers.nodes import SCHEMA, literal

_OBJECTS = {
    "AskAction": "recipient",
    "CheckInAction": "location",
    "CommentAction": "about",
    "CommunicateAction": "recipient",
    "ConfirmAction": "event",
    "CreateAction": "result",
    "DonateAction": "price",
    "EndorseAction": "endorsee",
    "ExerciseAction": "exerciseType",
    "FollowAction": "followee",
    "InformAction": "recipient",
    "InteractAction": "participant",
    "InviteAction": "recipient",
    "PayAction": "price",
    "ReplaceAction": "replacee",
    "ReplyAction": "recipient",
    "RsvpAction": "event",
    "SearchAction": "query",
    "TipAction": "recipient",
    "TravelAction": "toLocation",
    "UpdateAction": "targetCollection",
    "VoteAction": "candidate",
    "WriteAction": "result",
}
"""The property that holds an action's object, where that is not `object`."""
_CIRCUMSTANCES = {
    "recipient": "recipient",
    "borrower": "recipient",
    "buyer": "recipient",
    "seller": "provider",
    "lender": "provider",
    "sender": "provider",
    "landlord": "provider",
    "fromLocation": "provider",
    "toLocation": "recipient",
    "opponent": "opponent",
    "winner": "opponent",
    "loser": "opponent",
    "participant": "companion",
    "location": "venue",
    "instrument": "instrument",
    "replacer": "companion",
    "price": "cost",
    "startTime": "time",
}
"""The qualifier that says each of an action's other properties."""
_BY_KIND = {
    ("ShareAction", "recipient"): "companion",
    ("InviteAction", "event"): "recipient",
    ("ReceiveAction", "toLocation"): "location",
    ("InformAction", "event"): "topic",
    ("PerformAction", "event"): "venue",
    ("DeleteAction", "targetCollection"): "provider",
    **{
        (kind, "targetCollection"): "recipient"
        for kind in ("AddAction", "AppendAction", "InsertAction", "PrependAction")
    },
}


def action_claims(
    action: str, kind: str, edges: list[tuple[str, str]], values: Values
) -> list[Claim]:
    own = _OBJECTS.get(kind, "object")
    path = (SCHEMA + "agent",)

    def words(name: str, value: str) -> str:
        return (
            values.amount(action, name)
            if name == "price"
            else values.words(value, name) or values.amount(value)
        )

    said = {(p.removeprefix(SCHEMA), v): words(p.removeprefix(SCHEMA), v) for p, v in edges}
    objects = [
        edge for name in (own, "object", "result", "event") for edge in said if edge[0] == name
    ]
    if not objects or not said[objects[0]]:
        return [Claim(path, action, left_out=UNNAMED)]
    name, value = objects[0]
    claim = Claim(
        path,
        value if values.words(value, name) and name != "price" else literal(said[name, value]),
        words=kind,
        importance=9,
    )
    others, used = [], set[str]()
    for (other, node), text in said.items():
        key = _BY_KIND.get((kind, other)) or _CIRCUMSTANCES.get(other)
        if (other, node) == (name, value) or other in ("agent", "priceCurrency", "actionStatus"):
            continue
        if key and text and "://" not in text and key not in used:
            used.add(key)
            claim = claim._replace(qualifiers=claim.qualifiers + qualifier(key, text))
        else:
            others.append(Claim(path, node, left_out=DETAIL))
    return [claim, *others]
