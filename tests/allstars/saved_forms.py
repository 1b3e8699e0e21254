"""A small invented table, and the ways that people save one."""

import csv
import io
from html import escape

import openpyxl

HEADER = [
    "Rk",
    "Player",
    "Age",
    "Team",
    "Pos",
    "G",
    "GS",
    "MP",
    "FG",
    "FGA",
    "FG%",
    "TRB",
    "PTS",
    "Player-additional",
]
TOTALS = [
    HEADER,
    *(
        line.split(",")
        for line in (
            "1,Zoë Márquez,27,BOS,PG,40,40,1420,400,800,.500,200,1120,marquzo01",
            "2,Ivo Šarić,24,2TM,C,36,10,720,144,360,.400,288,360,sariciv01",
            "2,Ivo Šarić,24,PHO,C,24,10,540,120,270,.444,200,288,sariciv01",
            "2,Ivo Šarić,24,BRK,C,12,0,180,24,90,.267,88,72,sariciv01",
            "3,Sam Reed,22,DEN,SF,10,0,50,0,0,,10,4,reedsa01",
            "4,Sam Reed,31,UTA,SG,20,5,400,60,150,.400,40,170,reedsa02",
        )
    ),
]


def as_csv(rows, separator=",", encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows):
    def typed(cell):
        try:
            return float(cell)
        except ValueError:
            return cell or None

    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(list(map(typed, row)))
    workbook.save(file)
    return file.getvalue()


def as_html(rows):
    body = "".join("<tr>" + "".join(f"<td>{escape(c)}</td>" for c in row) + "</tr>" for row in rows)
    return f"<html><body><table>{body}</table></body></html>".encode()


def edited(rows, column, change):
    """Apply `change` to one column's cells below the header."""
    at = rows[0].index(column)
    return [rows[0], *([*row[:at], change(row[at]), *row[at + 1 :]] for row in rows[1:])]


def without(rows, *columns):
    return [
        [c for c, name in zip(row, rows[0], strict=True) if name not in columns] for row in rows
    ]


def renamed(rows, **headings):
    return [[headings.get(name.replace("-", "_"), name) for name in rows[0]], *rows[1:]]


def decimal_commas(rows):
    return [[cell.replace(".", ",") for cell in row] for row in rows]


def per_game(rows):
    counting = [rows[0].index(name) for name in ("MP", "FG", "FGA", "TRB", "PTS")]
    games = rows[0].index("G")
    return [
        rows[0],
        *(
            [f"{int(c) / int(row[games]):.1f}" if at in counting else c for at, c in enumerate(row)]
            for row in rows[1:]
        ),
    ]
