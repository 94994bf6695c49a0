"""The HTTP API. Each request is answered whole by the champion that it found on arrival."""

from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import polars as pl
from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from aspectra.errors import InputError
from aspectra.serve import schemas
from aspectra.serve.champion import Champion
from aspectra.serve.pooling import Pool
from aspectra.serve.schemas import Answer

SUGGESTIONS = 20

router = APIRouter()


def create_app(current: Callable[[], Champion | None]) -> FastAPI:
    # FastAPI's documentation pages load their scripts from the web, so only the schema is served.
    app = FastAPI(title="Aspectra", version=version("aspectra"), docs_url=None, redoc_url=None)
    app.state.current, app.state.lists = current, Pool()
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=schemas.MAX_BODY_BYTES)
    app.add_exception_handler(InputError, _refusal)
    app.add_exception_handler(RequestValidationError, _refusal)
    app.include_router(router)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


async def _champion(request: Request) -> Champion:
    champion: Champion | None = request.app.state.current()
    if champion is None:
        raise HTTPException(503, "There is no champion yet. Train one with `aspectra run`.")
    return champion


Current = Annotated[Champion, Depends(_champion)]


@router.get("/health")
async def health(champion: Current) -> schemas.Health:
    """Which version answers, and what it can do."""
    bundle = champion.bundle
    return schemas.Health(
        version=champion.version,
        queries=bundle.queries,
        unanswered=bundle.unanswered,
        synthetic=bundle.synthetic,
    )


@router.post("/recommend", response_model=Answer[schemas.Recommendation])
async def recommend(request: schemas.RecommendRequest, champion: Current, http: Request) -> Any:
    """The best items for each user, with the reasons."""
    return _answer(champion, await http.app.state.lists.ask(champion.bundle, request))


@router.post("/predict", response_model=Answer[schemas.Prediction])
def predict(request: schemas.PredictRequest, champion: Current) -> Any:
    """The rating that each user would give each item."""
    return _answer(champion, champion.bundle.predict(request.model_dump()["pairs"]))


@router.post("/analyze", response_model=Answer[schemas.Analysis])
def analyze(request: schemas.AnalyzeRequest, champion: Current) -> Any:
    """The sentiment and the opinions of each text."""
    rows = [{"text": t} if isinstance(t, str) else t.model_dump() for t in request.texts]
    return _answer(champion, champion.bundle.analyze(rows))


@router.get("/similar", response_model=Answer[schemas.Similar])
def similar(item: schemas.Id, champion: Current, k: schemas.Count = 10) -> Any:
    """The items most like this one."""
    return _answer(champion, champion.bundle.similar([item], k))


@router.get("/profiles/item", response_model=Answer[schemas.ItemAspect])
def item_profile(item: schemas.Id, champion: Current) -> Any:
    """How an item does on each aspect."""
    return _answer(champion, champion.bundle.item_profiles([item]))


@router.get("/profiles/user", response_model=Answer[schemas.UserAspect])
def user_profile(user: schemas.Id, champion: Current) -> Any:
    """What a user cares about, and is demanding on."""
    return _answer(champion, champion.bundle.user_profiles([user]))


@router.get("/users", response_model=Answer[str])
def users(champion: Current, prefix: Annotated[str, Query(max_length=1000)] = "") -> Any:
    """A few known users whose ids start so."""
    known = champion.bundle.users
    found = known.filter(known.str.starts_with(prefix)).head(SUGGESTIONS)
    return {"version": champion.version, "rows": found.to_list()}


def _answer(champion: Champion, rows: pl.DataFrame) -> dict[str, Any]:
    return {"version": champion.version, "rows": rows.to_dicts()}


def _refusal(_: Request, error: Exception) -> JSONResponse:
    """One sentence, which does not send a large input back."""
    detail = str(error)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        detail = f"{ascii('.'.join(map(str, first['loc'])))[1:-1][:200]}: {first['msg']}."
    return JSONResponse({"detail": detail}, 422)
