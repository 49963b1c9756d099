"""The real data sets that ship with lrviz. Their full credits are in resources/datasets/CREDITS.md."""

import csv
from dataclasses import dataclass, replace

from lrviz.data.extract import Extract, extract
from lrviz.data.generators import GENERATORS
from lrviz.data.selection import Selection
from lrviz.data.table import TableBuilder
from lrviz.language import tr, tr_as
from lrviz.paths import RESOURCES
from lrviz.slices import completed

CREDITS = RESOURCES / "datasets" / "CREDITS.md"


@dataclass(frozen=True)
class RealSet:
    title: str
    file: str
    classes: tuple[str, ...]
    credit: str

    def extract(self, selection: Selection) -> Extract:
        with (RESOURCES / "datasets" / self.file).open(encoding="utf-8", newline="") as file:
            header, *rows = csv.reader(file)
        builder = TableBuilder(header)
        builder.add(rows, range(2, len(rows) + 2))
        if selection.label is None and selection.classes is None:
            selection = replace(selection, classes=self.classes)
        table = builder.table()
        return completed(extract(replace(table, label=table.columns[-1], public=True), selection))


REAL_SETS = {
    "penguins": RealSet(
        tr_as("data set", "Penguins"),
        "penguins.csv",
        ("Adelie", "Chinstrap", "Gentoo"),
        tr("Palmer penguins: Horst, Hill and Gorman; Palmer Station LTER (CC0)."),
    ),
    "iris": RealSet(
        tr_as("data set", "Iris"),
        "iris.csv",
        ("setosa", "versicolor", "virginica"),
        tr("Iris flowers: R. A. Fisher (1936)."),
    ),
    "galaxies": RealSet(
        tr_as("data set", "Galaxies"),
        "galaxies.csv",
        ("elliptical", "spiral"),
        tr("Galaxies: derived from OpenNGC, © 2017 Mattia Verga (CC BY-SA 4.0)."),
    ),
    "beaver": RealSet(
        tr_as("data set", "Beaver"),
        "beaver.csv",
        ("active", "resting"),
        tr("A beaver's body temperature: P. S. Reynolds (1994)."),
    ),
    "challenger": RealSet(
        # Translators: the space shuttle.
        tr_as("data set", "Challenger"),
        "challenger.csv",
        ("damage", "no damage"),
        tr("O-rings on 23 shuttle flights before Challenger: Dalal, Fowlkes and Hoadley (1989)."),
    ),
}

SEQUENCES = ("sticky", "beaver")
"""The sets whose order means something."""

TITLES = {name: entry.title for sets in (GENERATORS, REAL_SETS) for name, entry in sets.items()}
"""Every built-in name, with its title in the window."""
