"""The lesson's and the review's pages."""

from fastapi import APIRouter, Request, Response

from .pages import render

router = APIRouter(include_in_schema=False)


@router.get("/lesson")
async def lesson(request: Request) -> Response:
    return render(request, "lesson.html")


@router.get("/review")
@router.get("/review/{id}")
async def review(request: Request) -> Response:
    """Without a table, it asks for a record."""
    return render(request, "review.html")
