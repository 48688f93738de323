"""Reads what a page sends."""

from aiohttp import web


async def fields(request: web.Request, *names: str) -> list[str]:
    """Only JSON is taken, which another site's form cannot send."""
    try:
        body = await request.json() if request.content_type == "application/json" else None
    except ValueError:
        body = None
    if not isinstance(body, dict):
        raise web.HTTPBadRequest(text="Send a JSON object.")
    values = [body.get(name) or "" for name in names]
    if not all(isinstance(value, str) for value in values):
        raise web.HTTPBadRequest(text=f"Give {', '.join(names)} as text.")
    return values
