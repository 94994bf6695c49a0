"""The bundle as an MLflow model."""

from pathlib import Path
from typing import Any

import pandas as pd
from mlflow.models import ModelSignature
from mlflow.pyfunc import PythonModel, PythonModelContext  # type: ignore[attr-defined]
from mlflow.types import ParamSchema, ParamSpec

from aspectra.bundle import Bundle
from aspectra.data.queries import query_fields
from aspectra.errors import InputError, suggest
from aspectra_flows.package import SERVING
from aspectra_flows.tracking.store import PACKAGE

SIGNATURE = ModelSignature(
    params=ParamSchema([ParamSpec("query", "string", "auto"), ParamSpec("k", "long", 10)])
)
# A model from code, so that nothing is pickled. Stored versions import the class by this name.
ENTRY_POINT = f"""\
from mlflow.models import set_model

from {__name__} import AspectraModel

set_model(AspectraModel())
"""


class AspectraModel(PythonModel):
    """Unless `query` says which, a table's columns choose: predict, recommend or analyze."""

    def load_context(self, context: PythonModelContext) -> None:
        self.bundle = Bundle.load(Path(context.artifacts[PACKAGE]) / SERVING)

    def predict(
        self, context: Any, model_input: pd.DataFrame, params: dict[str, Any] | None = None
    ) -> pd.DataFrame:
        return self._answer(model_input, **(params or {}))

    def _answer(self, rows: Any, query: str = "auto", k: int = 10) -> pd.DataFrame:
        answers = {
            "predict": lambda: self.bundle.predict(rows),
            "recommend": lambda: self.bundle.recommend(rows, k),
            "recommend_from_reviews": lambda: self.bundle.recommend(reviews=rows, k=k),
            "analyze": lambda: self.bundle.analyze(rows),
        }
        if query == "auto":
            given = query_fields(rows, self.bundle.columns)
            query = "analyze" if "text" in given else "predict" if "item" in given else "recommend"
        if query not in answers:
            raise InputError(f"{query} is not a query. {suggest(query, answers)}")
        answer = answers[query]()
        return pd.DataFrame(answer.to_dicts(), columns=answer.columns)
