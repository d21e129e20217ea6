"""The API's documentation, rendered from its OpenAPI description."""

from typing import Any

from fastapi import APIRouter, Request, Response

from orchestration.web.addresses import own_address
from orchestration.web.site import ThisSite

router = APIRouter()


@router.get("/docs")
def reference(request: Request, site: ThisSite) -> Response:
    return site.page(
        "reference.html",
        spec=request.app.openapi(),
        type_of=_type_of,
        address=own_address(request),
    )


def _type_of(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " or ".join(_type_of(one) for one in schema["anyOf"] if one.get("type") != "null")
    if "prefixItems" in schema:
        return f"[{', '.join(map(_type_of, schema['prefixItems']))}]"
    if "items" in schema:
        return f"[{_type_of(schema['items'])}]"
    return " | ".join(schema.get("enum", ())) or str(schema["type"])
