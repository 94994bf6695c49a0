"""The settings that classifiers are fitted with."""

from aspectra.settings import Section


class ClassifierSettings(Section):
    models: list[str]
