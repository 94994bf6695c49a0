"""The networks by name. A new one also goes in `neural.NAMES`."""

from collections.abc import Callable

from aspectra.sentiment.deep.networks.aspect_cnn import AspectCnn
from aspectra.sentiment.deep.networks.attention_lstm import AttentionLstm
from aspectra.sentiment.deep.networks.autoencoder import Autoencoder
from aspectra.sentiment.deep.networks.bilstm import BiLstm
from aspectra.sentiment.deep.networks.cnn import Cnn
from aspectra.sentiment.deep.networks.cnn_lstm import CnnLstm
from aspectra.sentiment.deep.networks.combined_lstm import CombinedLstm
from aspectra.sentiment.deep.networks.dbn import Dbn
from aspectra.sentiment.deep.networks.dnn import Dnn
from aspectra.sentiment.deep.networks.hierarchical_lstm import HierarchicalLstm
from aspectra.sentiment.deep.networks.lstm import Lstm
from aspectra.sentiment.deep.networks.network import Network, Plan
from aspectra.sentiment.deep.networks.rae import Rae
from aspectra.sentiment.deep.networks.rntn import Rntn
from aspectra.sentiment.deep.networks.stacked_lstm import StackedLstm

NETWORKS: dict[str, Callable[[Plan], Network]] = {
    "dnn": Dnn,
    "dbn": Dbn,
    "autoencoder": Autoencoder,
    "rae": Rae,
    "rntn": Rntn,
    "cnn": Cnn,
    "lstm": Lstm,
    "stacked_lstm": StackedLstm,
    "bilstm": BiLstm,
    "combined_lstm": CombinedLstm,
    "cnn_lstm": CnnLstm,
    "hierarchical_lstm": HierarchicalLstm,
    "aspect_cnn": AspectCnn,
    "attention_lstm": AttentionLstm,
}
