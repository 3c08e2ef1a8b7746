"""The tour runs, and the README's pictures are what the package draws."""

import runpy
from pathlib import Path

import nbformat
from nbclient import NotebookClient

DOCS = Path(__file__).parents[3] / "docs"


def test_the_pictures_are_current():
    pictures = runpy.run_path(str(DOCS / "images" / "draw.py"))["pictures"]()
    stored = {name: (DOCS / "images" / name).read_text(encoding="utf-8") for name in pictures}
    assert stored == pictures, "run: python docs/images/draw.py"


def test_the_tour_runs_and_shows_boards_players_and_a_plot(tmp_path):
    tour = nbformat.read(DOCS / "tour.ipynb", as_version=4)
    tour.cells.append(nbformat.v4.new_code_cell("gg.sweep(gg.SharkBatch, 9, 1, progress=True);"))
    NotebookClient(tour, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in tour.cells for output in cell.get("outputs", [])]
    shown = [output.data for output in outputs if "data" in output]
    assert sum("image/svg+xml" in forms for forms in shown) == 5
    assert sum(forms.get("text/html", "").startswith("<iframe") for forms in shown) == 2
    (report,) = (forms["text/html"] for forms in shown if "<Report" in forms["text/plain"])
    assert "old-direction-when-blocked" in report
    assert "<iframe" in report
    assert sum("image/png" in forms for forms in shown) == 1
    assert (tmp_path / "hunt.html").exists()
    # Though ipywidgets is installed, the bar is text that the file keeps.
    assert "9/9" in "".join(output.text for output in tour.cells[-1].outputs)
