import numpy as np

from snc_search.analysis.themes.assignment import assign
from snc_search.extraction.matrix import Matrix
from snc_search.text.document_vectors import DocumentVectors


def test_a_theme_that_is_nobodys_nearest_keeps_the_documents_that_are_most_about_it():
    # The third phrase is in one document of each subject, so its centroid lies between them.
    rows, columns = np.arange(400), np.arange(400) % 2
    columns[:2] = 2
    matrix = Matrix(["a", "b", "c"], ["a", "b", "c"], 400, rows, columns, np.ones(400))
    points = np.eye(2, dtype=np.float32)[rows % 2]
    found = assign(matrix, np.arange(3), DocumentVectors(points, np.ones(400)), points)
    assert found.theme.tolist() == columns.tolist()
