"""Answers the requests for lists that wait together in one query, which costs little more."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass, field

import polars as pl
from starlette.concurrency import run_in_threadpool

from aspectra.bundle import Bundle
from aspectra.errors import InputError
from aspectra.serve.schemas import RecommendRequest

# An id is read by its column: "7.0" is 7 only among numbers. These read the same in any company.
PLAIN_ID = re.compile(r"[A-Za-z0-9_-]+")
MAX_USERS = 10  # a request for more goes alone, and keeps nobody waiting


@dataclass(frozen=True)
class _Batch:
    users: list[str]
    lists: asyncio.Task[pl.DataFrame]


@dataclass
class Pool:
    """One query runs at a time, and the requests that come meanwhile make up the next."""

    _open: dict[tuple[int, int], _Batch] = field(default_factory=dict)  # by bundle and length
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def ask(self, bundle: Bundle, request: RecommendRequest) -> pl.DataFrame:
        if users := _plain_users(request):
            key = id(bundle), request.k
            if key not in self._open:
                self._open[key] = _Batch([], asyncio.create_task(self._answer(bundle, request.k)))
            batch = self._open[key]
            batch.users.extend(users)
            with suppress(InputError):  # the fault may be another request's
                lists = await asyncio.shield(batch.lists)
                return pl.concat(lists.filter(user=user) for user in dict.fromkeys(users))
        return await run_in_threadpool(bundle.recommend, **request.model_dump())

    async def _answer(self, bundle: Bundle, k: int) -> pl.DataFrame:
        async with self._turn:
            return await run_in_threadpool(
                bundle.recommend, self._open.pop((id(bundle), k)).users, k
            )


def _plain_users(request: RecommendRequest) -> list[str]:
    """The users of a small request that asks for nothing but their lists, or else none."""
    users = request.users or []
    special = request.model_dump(exclude={"users", "k"}, exclude_none=True)
    plain = not special and len(users) <= MAX_USERS and all(map(PLAIN_ID.fullmatch, users))
    return users if plain else []
