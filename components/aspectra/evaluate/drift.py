"""Whether today's reviews are so unlike the champion's that something went wrong upstream."""

from dataclasses import dataclass

COLLAPSE = 0.5  # of the champion's reviews
SCALE_SHIFT = 0.25  # of the scale's length, at either end
NEW_LANGUAGE = 0.1  # of the reviews
UNKNOWN_LANGUAGE = 0.01  # the champion had at most this share of it


@dataclass(frozen=True)
class Profile:
    reviews: int
    scale: list[float] | None  # the lowest and highest rating
    languages: dict[str, int]  # reviews in each

    def share(self, language: str) -> float:
        return self.languages.get(language, 0) / self.reviews


def changes(before: Profile, now: Profile) -> list[str]:
    found = []
    if now.reviews < COLLAPSE * before.reviews:
        found.append(f"the reviews fell from {before.reviews:,} to {now.reviews:,}")
    if before.scale and now.scale:
        shift = max(abs(old - new) for old, new in zip(before.scale, now.scale, strict=True))
        if shift > SCALE_SHIFT * (before.scale[1] - before.scale[0]):
            old, new = ("{:g} to {:g}".format(*profile.scale or ()) for profile in (before, now))
            found.append(f"ratings now run from {new}, not {old}")
    for language in now.languages:
        if now.share(language) > NEW_LANGUAGE and before.share(language) <= UNKNOWN_LANGUAGE:
            found.append(f"{now.share(language):.0%} are in a new language ({language})")
    return found
