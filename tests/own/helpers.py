import numpy as np
import pandas as pd

from core.own.reading.labelled import read_labelled
from core.own.settings import TrainSettings
from core.own.splitting.split import split


def visits(patients=60, each=6, spread=0.3):
    """The label is a coin flip for each patient, who can be recognised by his figures."""
    generator = np.random.default_rng(0)
    patient = np.repeat(np.arange(patients), each)
    figures = generator.normal(size=(patients, 4))[patient]
    figures += generator.normal(0, spread, figures.shape)
    table = pd.DataFrame(figures.round(2), columns=list("abcd"))
    return table.assign(who=patient, sick=generator.integers(2, size=patients)[patient])


def split_of(table, **settings):
    chosen = TrainSettings(**{"label": "sick"} | settings)
    return split(read_labelled(table, chosen), chosen)
